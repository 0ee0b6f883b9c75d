// Package oserror holds the errors that syscall, io/fs and os share.
package oserror

import "errors"

// The portable causes of failure; see package io/fs.
var (
	ErrInvalid    = errors.New("invalid argument")
	ErrPermission = errors.New("permission denied")
	ErrExist      = errors.New("file already exists")
	ErrNotExist   = errors.New("file does not exist")
	ErrClosed     = errors.New("file already closed")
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
