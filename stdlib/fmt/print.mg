// Package fmt formats and scans values, with the verbs and flags of Go's package of that name.
//
// It reads type descriptors directly and does not import reflect, so a program that only prints
// stays small.
package fmt

import (
	"errors"
	"internal/abi"
	"io"
	"os"
	"slices"
	"unsafe"
)

// Stringer is a value that can describe itself, for %v and the verbs of strings.
type Stringer interface {
	String() string
}

// GoStringer is a value that can describe itself in Go's syntax, for %#v.
type GoStringer interface {
	GoString() string
}

// Printf formats to standard output. It returns the number of bytes written, and any error.
func Printf(format string, a ...any) (n int, err error) { return Fprintf(stdout{}, format, a...) }

// Print writes its operands to standard output, with a space between two that are not strings.
func Print(a ...any) (n int, err error) { return Fprint(stdout{}, a...) }

// Println writes its operands to standard output, with spaces between them and a newline after.
func Println(a ...any) (n int, err error) { return Fprintln(stdout{}, a...) }

// stdout stands in for os.Stdout, which as an interface would link every method of a file.
type stdout struct{}

func (stdout) Write(b []byte) (int, error) { return os.Stdout.Write(b) }

// Fprintf is like Printf, but writes to w.
func Fprintf(w io.Writer, format string, a ...any) (n int, err error) {
	buffer := borrowBuffer()
	return flush(w, buffer, Appendf(*buffer, format, a...))
}

// Fprint is like Print, but writes to w.
func Fprint(w io.Writer, a ...any) (n int, err error) {
	buffer := borrowBuffer()
	return flush(w, buffer, Append(*buffer, a...))
}

// Fprintln is like Println, but writes to w.
func Fprintln(w io.Writer, a ...any) (n int, err error) {
	buffer := borrowBuffer()
	return flush(w, buffer, Appendln(*buffer, a...))
}

// spareBuffers holds a buffer for each P, a cache line apart. Writers might keep what they are
// given, so it cannot be on the stack.
var spareBuffers [16]struct {
	buffer *[]byte
	_      [56]byte
}

func mgo_processor_id() uint

func spareBuffer() **[]byte { return &spareBuffers[mgo_processor_id()%uint(len(spareBuffers))].buffer }

func borrowBuffer() *[]byte {
	if buffer := abi.AtomicSwap(spareBuffer(), nil); buffer != nil {
		return buffer
	}
	buffer := make([]byte, 0, 128)
	return &buffer
}

func flush(w io.Writer, buffer *[]byte, text []byte) (n int, err error) {
	n, err = w.Write(text)
	if cap(text) <= 64<<10 {
		*buffer = text[:0]
		abi.AtomicSwap(spareBuffer(), buffer)
	}
	return n, err
}

// scratch is stack space in which most strings are built without any garbage.
type scratch [256]byte

func (s *scratch) empty() []byte { return (*scratch)(abi.NoEscape(unsafe.Pointer(s)))[:0] }

func (s *scratch) finish(text []byte) string {
	result := string(text)
	abi.KeepAlive(unsafe.Pointer(s))
	return result
}

// Sprintf is like Printf, but returns the text.
func Sprintf(format string, a ...any) string {
	var s scratch
	return s.finish(Appendf(s.empty(), format, a...))
}

// Sprint is like Print, but returns the text.
func Sprint(a ...any) string {
	var s scratch
	return s.finish(Append(s.empty(), a...))
}

// Sprintln is like Println, but returns the text.
func Sprintln(a ...any) string {
	var s scratch
	return s.finish(Appendln(s.empty(), a...))
}

// Appendf is like Printf, but appends the text to b.
func Appendf(b []byte, format string, a ...any) []byte {
	p := printer{text: b}
	p.printf(format, a)
	return p.text
}

// Append is like Print, but appends the text to b.
func Append(b []byte, a ...any) []byte {
	p := printer{text: b}
	afterString := true
	for _, arg := range a {
		v := operandOf(arg)
		isString := v.t != nil && v.t.Kind == abi.String
		if !isString && !afterString {
			p.writeByte(' ')
		}
		p.argument(v, 'v')
		afterString = isString
	}
	return p.text
}

// Appendln is like Println, but appends the text to b.
func Appendln(b []byte, a ...any) []byte {
	p := printer{text: b}
	for i, arg := range a {
		if i > 0 {
			p.writeByte(' ')
		}
		p.argument(operandOf(arg), 'v')
	}
	return append(p.text, '\n')
}

// Errorf returns an error whose text is formatted as by Sprintf. It wraps each operand of a %w,
// which is otherwise like %v.
func Errorf(format string, a ...any) error {
	var s scratch
	var room [2]int
	p := printer{text: s.empty(), wrapped: room[:0]}
	p.printf(format, a)
	message := s.finish(p.text)
	switch len(p.wrapped) {
	case 0:
		return errors.New(message)
	case 1:
		cause, _ := a[p.wrapped[0]].(error)
		return &wrapError{message, cause}
	}
	var causes []error
	for i, arg := range a {
		if cause, ok := arg.(error); ok && slices.Contains(p.wrapped, i) {
			causes = append(causes, cause)
		}
	}
	return &wrapErrors{message, causes}
}

type wrapError struct {
	msg string
	err error
}

func (e *wrapError) Error() string { return e.msg }
func (e *wrapError) Unwrap() error { return e.err }

type wrapErrors struct {
	msg  string
	errs []error
}

func (e *wrapErrors) Error() string   { return e.msg }
func (e *wrapErrors) Unwrap() []error { return e.errs }
