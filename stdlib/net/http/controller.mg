package http

import (
	"bufio"
	"context"
	"net"
	"time"
)

// A ResponseController reaches the further methods of a ResponseWriter, through any wrappers that have
// an Unwrap method. Each call returns ErrNotSupported if none of them has its method.
type ResponseController struct {
	writer ResponseWriter
}

// NewResponseController returns a controller that is valid until the handler returns.
func NewResponseController(rw ResponseWriter) *ResponseController { return &ResponseController{rw} }

// withMethod calls use on the outermost writer that is a T.
func withMethod[T any](w ResponseWriter, use func(T) error) error {
	for {
		if able, ok := w.(T); ok {
			return use(able)
		}
		wrapper, ok := w.(interface{ Unwrap() ResponseWriter })
		if !ok {
			return ErrNotSupported
		}
		w = wrapper.Unwrap()
	}
}

type errorFlusher interface{ FlushError() error }

// Flush sends what has been written so far.
func (c *ResponseController) Flush() error {
	err := withMethod(c.writer, func(w Flusher) error {
		if w, ok := w.(errorFlusher); ok {
			return w.FlushError()
		}
		w.Flush()
		return nil
	})
	if err == error(ErrNotSupported) {
		return withMethod(c.writer, errorFlusher.FlushError)
	}
	return err
}

// Hijack hands the connection over to the caller.
func (c *ResponseController) Hijack() (conn net.Conn, buffered *bufio.ReadWriter, err error) {
	err = withMethod(c.writer, func(w Hijacker) (err error) {
		conn, buffered, err = w.Hijack()
		return err
	})
	return conn, buffered, err
}

// SetReadDeadline sets the deadline for reading the rest of the request.
func (c *ResponseController) SetReadDeadline(deadline time.Time) error {
	return withMethod(c.writer, func(w interface{ SetReadDeadline(time.Time) error }) error { return w.SetReadDeadline(deadline) })
}

// SetWriteDeadline sets the deadline for writing the response.
func (c *ResponseController) SetWriteDeadline(deadline time.Time) error {
	return withMethod(c.writer, func(w interface{ SetWriteDeadline(time.Time) error }) error { return w.SetWriteDeadline(deadline) })
}

// EnableFullDuplex says that the handler will read the request while it writes the response.
func (c *ResponseController) EnableFullDuplex() error {
	return withMethod(c.writer, func(w interface{ EnableFullDuplex() error }) error { return w.EnableFullDuplex() })
}

// A CloseNotifier tells when the client has gone.
//
// Deprecated: use Request.Context.
type CloseNotifier interface {
	CloseNotify() <-chan bool
}

func (w *response) CloseNotify() <-chan bool {
	gone := make(chan bool, 1)
	context.AfterFunc(&w.ctx, func() { gone <- true })
	return gone
}

// A Pusher can send responses that were not asked for. That needs HTTP/2, so no writer here is one.
type Pusher interface {
	Push(target string, opts *PushOptions) error
}

// PushOptions describes the request that a pushed response answers.
type PushOptions struct {
	Method string
	Header Header
}
