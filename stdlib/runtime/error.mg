package runtime

import "internal/abi"

// Error is a panic that the language itself raises, such as an index out of range.
type Error interface {
	error

	// RuntimeError does nothing. It sets these errors apart from others.
	RuntimeError()
}

type errorString string

func (e errorString) Error() string { return "runtime error: " + string(e) }
func (e errorString) RuntimeError() {}

// plainError is an Error whose message has no prefix.
type plainError string

func (e plainError) Error() string { return string(e) }
func (e plainError) RuntimeError() {}

// PanicNilError is what recover returns after panic(nil).
type PanicNilError struct {
	_ [0]*PanicNilError
}

// Error returns the message.
func (*PanicNilError) Error() string { return "panic called with nil argument" }

// RuntimeError makes this an Error.
func (*PanicNilError) RuntimeError() {}

// TypeAssertionError is the panic of a failed type assertion.
type TypeAssertionError struct {
	have, want, static *abi.Type
}

// RuntimeError makes this an Error.
func (*TypeAssertionError) RuntimeError() {}

// Error returns the message.
func (e *TypeAssertionError) Error() string {
	const prefix = "interface conversion: "
	static := "interface"
	if e.static != nil && e.want.Kind != abi.Interface {
		static = e.static.String
	}
	if e.have == nil {
		return prefix + static + " is nil, not " + e.want.String
	}
	if e.want.Kind == abi.Interface {
		missing := matchMethods(e.want.Interface(), e.have, nil)
		return prefix + e.have.String + " is not " + e.want.String + ": missing method " + missing.Name
	}
	message := prefix + static + " is " + e.have.String + ", not " + e.want.String
	switch {
	case e.have.String != e.want.String:
		return message
	case packageOf(e.have) != packageOf(e.want):
		return message + " (types from different packages)"
	}
	return message + " (types from different scopes)"
}

func packageOf(t *abi.Type) string {
	if t.Extra == nil {
		return ""
	}
	return t.Extra.PkgPath
}

// A boundsError is a failed check of x against y. Its text is made only if somebody asks for it.
type boundsError struct {
	kind, x, y int
}

// The kinds of bounds check.
//
//mgo:export
const (
	boundsIndex = iota
	boundsHighOverLength
	boundsHighOverCapacity
	boundsLowOverHigh
	boundsMaxOverLength
	boundsMaxOverCapacity
	boundsHighOverMax
	boundsLowOverHighOfThree
	boundsConversion

	boundsUnsigned = 16 // Is added to the kind if x has an unsigned type.
)

// boundsMessages gives the text for each kind of check, with X and Y standing for the numbers. The
// second is for a negative x, which is wrong whatever y is.
var boundsMessages = [...][2]string{
	boundsIndex:              {"index out of range [X] with length Y", "index out of range [X]"},
	boundsHighOverLength:     {"slice bounds out of range [:X] with length Y", "slice bounds out of range [:X]"},
	boundsHighOverCapacity:   {"slice bounds out of range [:X] with capacity Y", "slice bounds out of range [:X]"},
	boundsLowOverHigh:        {"slice bounds out of range [X:Y]", "slice bounds out of range [X:]"},
	boundsMaxOverLength:      {"slice bounds out of range [::X] with length Y", "slice bounds out of range [::X]"},
	boundsMaxOverCapacity:    {"slice bounds out of range [::X] with capacity Y", "slice bounds out of range [::X]"},
	boundsHighOverMax:        {"slice bounds out of range [:X:Y]", "slice bounds out of range [:X:]"},
	boundsLowOverHighOfThree: {"slice bounds out of range [X:Y:]", "slice bounds out of range [X::]"},
	boundsConversion:         {"cannot convert slice with length Y to array or pointer to array with length X"},
}

func (e boundsError) RuntimeError() {}

func (e boundsError) Error() string {
	messages := &boundsMessages[e.kind%boundsUnsigned]
	pattern, x := messages[0], formatUint(uint64(e.x), 10)
	if e.kind < boundsUnsigned && e.x < 0 {
		pattern, x = messages[1], formatInt(int64(e.x))
	}
	text := []byte("runtime error: ")
	for i := range len(pattern) {
		switch c := pattern[i]; c {
		case 'X':
			text = append(text, x...)
		case 'Y':
			text = append(text, formatInt(int64(e.y))...)
		default:
			text = append(text, c)
		}
	}
	return string(text)
}

// The compiler calls the functions below when one of its checks fails. Code that reports a panic skips a
// fixed number of frames, or looks for their names, so those are Go's.

//mgo:export
//mgo:noreturn
func panicBounds(kind, x, y int) { panicBounds64(kind, x, y) }

func panicBounds64(kind, x, y int) { panic(boundsError{kind, x, y}) }

//mgo:export
//mgo:noreturn
func panicdivide() { panic(divideError) }

// Package math/bits borrows these.
var divideError, overflowError error = errorString("integer divide by zero"), errorString("integer overflow")

//mgo:export
//mgo:noreturn
func panicshift() { panic(errorString("negative shift amount")) }

//mgo:export
//mgo:noreturn
func panicdottypeE(have, want, static *abi.Type) { panic(&TypeAssertionError{have, want, static}) }

//mgo:export
//mgo:noreturn
func panicMakeSlice(length int, elemSize uintptr) {
	if length < 0 || !fitsInMemory(uintptr(length), elemSize) {
		panic(errorString("makeslice: len out of range"))
	}
	panic(errorString("makeslice: cap out of range"))
}

//mgo:export
//mgo:noreturn
func panicUnsafeSlice(isString, nilPointer bool) {
	function, problem := "unsafe.Slice: ", "len out of range"
	if isString {
		function = "unsafe.String: "
	}
	if nilPointer {
		problem = "ptr is nil and len is not zero"
	}
	panic(errorString(function + problem))
}

// The states of a loop over a function. The compiler numbers its own after these.
//
//mgo:export
const (
	rangeReady = iota - 1
	rangeStopped
	rangeInBody
	rangeFinished
	rangeIteratorRecovered
)

//mgo:export
//mgo:noreturn
func panicRangeFunc(state int) {
	panic(errorString("range function " + [...]string{
		rangeStopped:           "continued iteration after function for loop body returned false",
		rangeInBody:            "continued iteration after loop body panic",
		rangeFinished:          "continued iteration after whole loop exit",
		rangeIteratorRecovered: "recovered a loop body panic and did not resume panicking",
	}[state]))
}

// panicwrap takes a type name such as "main.T".
//
//mgo:export
//mgo:noreturn
func panicwrap(typeName, method string) {
	start := 0
	for i := 0; i < len(typeName) && typeName[i] != '['; i++ {
		if typeName[i] == '.' {
			start = i + 1
		}
	}
	panic(plainError("value method " + typeName + "." + method + " called using nil *" + typeName[start:] + " pointer"))
}

//mgo:export
//mgo:noreturn
func panicGoNil() { fatal("go of nil func value") }
