package net

import (
	"context"
	"errors"
	"internal/poll"
	"os"
	"syscall"
)

// An Error is a failure on the network.
type Error interface {
	error
	Timeout() bool

	// Deprecated: it has no clear meaning. Most temporary errors are timeouts.
	Temporary() bool
}

// ErrClosed is what the errors of a closed connection or listener wrap.
var ErrClosed error = poll.ErrClosed

// ErrWriteToConnected means that a connected socket was told to write to an address.
var ErrWriteToConnected = errors.New("use of WriteTo with pre-connected connection")

var errMissingAddress = errors.New("missing address")

// An OpError is an error with the operation and the connection that caused it.
type OpError struct {
	Op     string
	Net    string
	Source Addr // The local end, if Addr is the remote one.
	Addr   Addr
	Err    error
}

// Error describes the failure.
func (e *OpError) Error() string {
	if e == nil {
		return "<nil>"
	}
	text, arrow := e.Op, " "
	if e.Net != "" {
		text += " " + e.Net
	}
	if e.Source != nil {
		text, arrow = text+" "+e.Source.String(), "->"
	}
	if e.Addr != nil {
		text += arrow + e.Addr.String()
	}
	return text + ": " + e.Err.Error()
}

// Unwrap returns the cause.
func (e *OpError) Unwrap() error { return e.Err }

// Timeout reports whether the cause is a timeout.
func (e *OpError) Timeout() bool { return os.IsTimeout(e.Err) }

// Temporary reports whether the operation may succeed if it is tried again.
func (e *OpError) Temporary() bool {
	cause := e.Err
	if call, ok := cause.(*os.SyscallError); ok {
		cause = call.Err
	}
	temporary, ok := cause.(interface{ Temporary() bool })
	return ok && temporary.Temporary()
}

// fromCall names the system call, if err came from one.
func fromCall(name string, err error) error {
	if _, ok := err.(syscall.Errno); ok {
		return os.NewSyscallError(name, err)
	}
	return err
}

// A contextError words the end of a context as a failure of the network.
type contextError struct{ cause error }

func (e contextError) Error() string {
	if e.Timeout() {
		return "i/o timeout"
	}
	return "operation was canceled"
}

func (e contextError) Timeout() bool   { return e.cause == context.DeadlineExceeded }
func (e contextError) Temporary() bool { return e.Timeout() }
func (e contextError) Unwrap() error   { return e.cause }

func (e contextError) Is(target error) bool { return e.Timeout() && target == os.ErrDeadlineExceeded }

// A ParseError reports text that is not an address of some type.
type ParseError struct {
	Type string
	Text string
}

// Error describes the failure.
func (e *ParseError) Error() string { return "invalid " + e.Type + ": " + e.Text }

// Timeout returns false.
func (e *ParseError) Timeout() bool { return false }

// Temporary returns false.
func (e *ParseError) Temporary() bool { return false }

// An AddrError reports an address that cannot be used.
type AddrError struct {
	Err  string
	Addr string
}

// Error describes the failure.
func (e *AddrError) Error() string {
	if e.Addr == "" {
		return e.Err
	}
	return "address " + e.Addr + ": " + e.Err
}

// Timeout returns false.
func (e *AddrError) Timeout() bool { return false }

// Temporary returns false.
func (e *AddrError) Temporary() bool { return false }

// An UnknownNetworkError is the name of a network that does not exist, or does not suit the call.
type UnknownNetworkError string

// Error describes the failure.
func (e UnknownNetworkError) Error() string { return "unknown network " + string(e) }

// Timeout returns false.
func (e UnknownNetworkError) Timeout() bool { return false }

// Temporary returns false.
func (e UnknownNetworkError) Temporary() bool { return false }

// An InvalidAddrError is a message about a bad address.
type InvalidAddrError string

// Error returns the message.
func (e InvalidAddrError) Error() string { return string(e) }

// Timeout returns false.
func (e InvalidAddrError) Timeout() bool { return false }

// Temporary returns false.
func (e InvalidAddrError) Temporary() bool { return false }

// A DNSError tells why a name could not be looked up.
type DNSError struct {
	UnwrapErr   error // The end of the context, if that was the cause.
	Err         string
	Name        string
	Server      string
	IsTimeout   bool
	IsTemporary bool
	IsNotFound  bool
}

// Error describes the failure.
func (e *DNSError) Error() string {
	if e.Server == "" {
		return "lookup " + e.Name + ": " + e.Err
	}
	return "lookup " + e.Name + " on " + e.Server + ": " + e.Err
}

// Unwrap returns UnwrapErr.
func (e *DNSError) Unwrap() error { return e.UnwrapErr }

// Timeout reports whether time ran out.
func (e *DNSError) Timeout() bool { return e.IsTimeout }

// Temporary reports whether the lookup may succeed later.
func (e *DNSError) Temporary() bool { return e.IsTimeout || e.IsTemporary }
