// Package oserror holds the errors that syscall, io/fs and os share.
package oserror

// An Error is like those of errors.New, but the linker can lay it out, so it costs nothing at start-up.
type Error struct{ Text string }

// Error returns the text.
func (e *Error) Error() string { return e.Text }

// The portable causes of failure; see package io/fs.
var (
	ErrInvalid    error = &Error{"invalid argument"}
	ErrPermission error = &Error{"permission denied"}
	ErrExist      error = &Error{"file already exists"}
	ErrNotExist   error = &Error{"file does not exist"}
	ErrClosed     error = &Error{"file already closed"}
)

// Decimal writes a number for a message. It spares the smallest programs package strconv.
func Decimal(n int) string {
	var text [20]byte
	start, size := len(text), uint(max(n, -n))
	for ; size > 0 || start == len(text); size /= 10 {
		start--
		text[start] = byte('0' + size%10)
	}
	if n < 0 {
		return "-" + string(text[start:])
	}
	return string(text[start:])
}
