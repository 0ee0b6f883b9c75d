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
