// Package strconv converts numbers, booleans and quoted strings to and from text.
package strconv

import (
	"errors"
	"unsafe"
)

// IntSize is the number of bits in an int.
const IntSize = 64

var (
	// ErrRange says that a value does not fit its type.
	ErrRange = errors.New("value out of range")
	// ErrSyntax says that text is not a value of the type.
	ErrSyntax = errors.New("invalid syntax")
)

// NumError is the error of every Parse function.
type NumError struct {
	Func string // The function that failed.
	Num  string // Its input.
	Err  error  // Why.
}

func (e *NumError) Error() string {
	return "strconv." + e.Func + ": parsing " + Quote(e.Num) + ": " + e.Err.Error()
}

// Unwrap returns e.Err.
func (e *NumError) Unwrap() error { return e.Err }

// explain wraps err, unless it is nil.
func explain(function, input string, err error) error {
	if err == nil {
		return nil
	}
	return newNumError(function, input, err)
}

// newNumError copies the input, so that the caller's string need not be on the heap.
//
//go:noinline
func newNumError(function, input string, err error) *NumError {
	return &NumError{function, freeze(append([]byte(nil), input...)), err}
}

// freeze makes a string of bytes that will not change again.
func freeze(b []byte) string { return unsafe.String(unsafe.SliceData(b), len(b)) }

// ParseBool accepts 1, t, T, true, True and TRUE, and the like for false.
func ParseBool(str string) (bool, error) {
	switch str {
	case "true", "True", "TRUE", "t", "T", "1":
		return true, nil
	case "false", "False", "FALSE", "f", "F", "0":
		return false, nil
	}
	return false, explain("ParseBool", str, ErrSyntax)
}

// FormatBool returns "true" or "false".
func FormatBool(b bool) string {
	if b {
		return "true"
	}
	return "false"
}

// AppendBool appends the result of FormatBool.
func AppendBool(dst []byte, b bool) []byte { return append(dst, FormatBool(b)...) }
