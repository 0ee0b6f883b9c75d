package os

import (
	"errors"
	"internal/poll"
	"io/fs"
	"syscall"
)

// The portable causes of failure, for use with errors.Is.
var (
	ErrInvalid          = fs.ErrInvalid
	ErrPermission       = fs.ErrPermission
	ErrExist            = fs.ErrExist
	ErrNotExist         = fs.ErrNotExist
	ErrClosed           = fs.ErrClosed
	ErrNoDeadline       = poll.ErrNoDeadline
	ErrDeadlineExceeded = poll.ErrDeadlineExceeded
)

// The errors of a Process.
var (
	ErrProcessDone = errors.New("os: process already finished")
	ErrNoHandle    = errors.New("os: process handle unavailable")
)

// A PathError is an error with the operation and the file that caused it.
type PathError = fs.PathError

// pathError wraps err, unless it is nil.
func pathError(op, path string, err error) error {
	if err == nil {
		return nil
	}
	return &PathError{Op: op, Path: path, Err: err}
}

// A LinkError is an error from an operation on two names.
type LinkError struct {
	Op  string
	Old string
	New string
	Err error
}

// Error describes the failure.
func (e *LinkError) Error() string { return e.Op + " " + e.Old + " " + e.New + ": " + e.Err.Error() }

// Unwrap returns the cause.
func (e *LinkError) Unwrap() error { return e.Err }

func linkError(op, oldname, newname string, err error) error {
	if err == nil {
		return nil
	}
	return &LinkError{op, oldname, newname, err}
}

// A SyscallError is an error with the system call that gave it.
type SyscallError struct {
	Syscall string
	Err     error
}

// NewSyscallError wraps err, unless it is nil.
func NewSyscallError(syscall string, err error) error {
	if err == nil {
		return nil
	}
	return &SyscallError{syscall, err}
}

// Error describes the failure.
func (e *SyscallError) Error() string { return e.Syscall + ": " + e.Err.Error() }

// Unwrap returns the cause.
func (e *SyscallError) Unwrap() error { return e.Err }

// Timeout reports whether the cause is a timeout.
func (e *SyscallError) Timeout() bool { return saysTimeout(e.Err) }

func saysTimeout(err error) bool {
	e, ok := err.(interface{ Timeout() bool })
	return ok && e.Timeout()
}

// cause looks through one of this package's wrappers.
func cause(err error) error {
	switch err := err.(type) {
	case *PathError:
		return err.Err
	case *LinkError:
		return err.Err
	case *SyscallError:
		return err.Err
	}
	return err
}

func causeIs(err, target error) bool {
	errno, ok := cause(err).(syscall.Errno)
	return cause(err) == target || ok && errno.Is(target)
}

// IsExist is errors.Is(err, ErrExist), for this package's own errors only.
func IsExist(err error) bool { return causeIs(err, ErrExist) }

// IsNotExist is errors.Is(err, ErrNotExist), for this package's own errors only.
func IsNotExist(err error) bool { return causeIs(err, ErrNotExist) }

// IsPermission is errors.Is(err, ErrPermission), for this package's own errors only.
func IsPermission(err error) bool { return causeIs(err, ErrPermission) }

// IsTimeout reports whether one of this package's errors is a timeout.
func IsTimeout(err error) bool { return saysTimeout(cause(err)) }
