package http

import (
	"context"
	"errors"
	"strconv"
)

// A ProtocolError reports a message that breaks the rules of HTTP.
type ProtocolError struct {
	ErrorString string
}

// Error returns the message.
func (pe *ProtocolError) Error() string { return pe.ErrorString }

// Is makes ErrNotSupported match errors.ErrUnsupported.
func (pe *ProtocolError) Is(err error) bool {
	return pe == ErrNotSupported && err == errors.ErrUnsupported
}

// Errors of requests and responses.
var (
	ErrNotSupported       = &ProtocolError{"feature not supported"}
	ErrMissingBoundary    = &ProtocolError{"no multipart boundary param in Content-Type"}
	ErrNotMultipart       = &ProtocolError{"request Content-Type isn't multipart/form-data"}
	ErrBodyReadAfterClose = errors.New("http: invalid Read on closed Body")
	ErrLineTooLong        = errors.New("header line too long")
	ErrMissingFile        = errors.New("http: no such file")
	ErrNoCookie           = errors.New("http: named cookie not present")
	ErrNoLocation         = errors.New("http: no Location header in response")
)

// Errors of the server.
var (
	ErrBodyNotAllowed = errors.New("http: request method or response status code does not allow body")
	ErrHijacked       = errors.New("http: connection has been hijacked")
	ErrContentLength  = errors.New("http: wrote more than the declared Content-Length")
	ErrHandlerTimeout = errors.New("http: Handler timeout")
	ErrServerClosed   = errors.New("http: Server closed")
)

// ErrAbortHandler is a value with which a handler may panic to drop its connection with nothing logged.
var ErrAbortHandler = errors.New("net/http: abort Handler")

// ErrUseLastResponse, returned by Client.CheckRedirect, makes the client return the redirect itself.
var ErrUseLastResponse = errors.New("net/http: use last response")

// ErrSkipAltProtocol, returned by a protocol registered with a Transport, hands the request back to it.
var ErrSkipAltProtocol = errors.New("net/http: skip alternate protocol")

var errNoTLS = errors.New("net/http: https is not supported, because mgo's library has no TLS")

// A refusal is a fault in a message, with the status that a server answers it with.
type refusal struct {
	status int
	text   string
	shown  bool // The text is safe to send back, since it quotes nothing.
}

func (r *refusal) Error() string { return r.text }

func malformed(problem, text string) error {
	return &refusal{StatusBadRequest, problem + " " + strconv.Quote(text[:min(len(text), 200)]), false}
}

type timeoutError string

func (e timeoutError) Error() string      { return string(e) }
func (timeoutError) Timeout() bool        { return true }
func (timeoutError) Temporary() bool      { return true }
func (timeoutError) Is(target error) bool { return target == context.DeadlineExceeded }
