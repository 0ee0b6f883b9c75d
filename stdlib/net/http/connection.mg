package http

import (
	"bufio"
	"cmp"
	"context"
	"internal/fields"
	"io"
	"net"
	"runtime/debug"
	"strconv"
	"sync/atomic"
	"time"
)

// A connection is a server's side of one client. Its goroutine reads a request, runs the handler and
// writes the response, usually with one system call for each of the two and no other goroutine.
type connection struct {
	server *Server
	conn   net.Conn
	ctx    context.Context
	remote string
	input  *bufio.Reader
	state  atomic.Int32

	hijacked        bool
	hasReadDeadline bool // It spares a server without timeouts the calls to clear them.
}

// An idle connection goes to whoever changes its state first: its goroutine, with a request, or a
// server that wants to close it.
const (
	waiting = iota
	working
	claimed
)

func (c *connection) claim() bool { return c.state.CompareAndSwap(waiting, claimed) }

func (c *connection) report(state ConnState) {
	if c.server.ConnState != nil {
		c.server.ConnState(c.conn, state)
	}
}

// deadlineAfter returns a time from now, or the zero time if there is no timeout.
func deadlineAfter(timeout time.Duration) time.Time {
	if timeout <= 0 {
		return time.Time{}
	}
	return time.Now().Add(timeout)
}

func (c *connection) setReadDeadline(t time.Time) error {
	if t.IsZero() && !c.hasReadDeadline {
		return nil
	}
	c.hasReadDeadline = !t.IsZero()
	return c.conn.SetReadDeadline(t)
}

func (c *connection) limitReads(timeout time.Duration) { c.setReadDeadline(deadlineAfter(timeout)) }

func (c *connection) serve() {
	var current *response
	defer func() {
		if failure := recover(); failure != nil && failure != ErrAbortHandler {
			c.server.logf("http: panic serving %s: %v\n%s", c.remote, failure, debug.Stack())
		}
		if !c.hijacked {
			c.conn.Close()
		}
		if current != nil {
			current.ctx.end()
		}
		if !c.hijacked {
			c.server.forget(c, StateClosed)
		}
	}()
	s := c.server
	if remote := c.conn.RemoteAddr(); remote != nil {
		c.remote = remote.String()
	}
	c.ctx, c.input = context.WithValue(c.ctx, LocalAddrContextKey, c.conn.LocalAddr()), bufio.NewReader(c.conn)
	c.limitReads(cmp.Or(s.ReadHeaderTimeout, s.ReadTimeout))
	for isFirst := true; c.await(); isFirst = false {
		current = &response{connection: c}
		if err := c.readRequest(current, isFirst); err != nil {
			c.refuse(err)
			return
		}
		c.handler(&current.request.Request).ServeHTTP(current, &current.request.Request)
		if !current.finish() {
			return
		}
		current = nil
		c.state.Store(waiting)
		if c.report(StateIdle); s.noKeepAlives.Load() {
			return
		}
		c.limitReads(cmp.Or(s.IdleTimeout, s.ReadTimeout))
	}
}

// await waits for the first byte of a request. Shutdown sets its flag and then claims the idle
// connections, while this comes after going idle, so one of the two sees the other.
func (c *connection) await() bool {
	for blanks := 0; !c.server.stopping.Load(); blanks++ {
		first, err := c.input.Peek(1)
		if err != nil {
			break
		} else if first[0] != '\r' && first[0] != '\n' || blanks == 4 { // Some clients end a body with a line break.
			return c.state.CompareAndSwap(waiting, working)
		}
		c.input.Discard(1)
	}
	return false
}

func (c *connection) readRequest(w *response, isFirst bool) error {
	s, r := c.server, &w.request
	c.report(StateActive)

	bodyDeadline := deadlineAfter(s.ReadTimeout)
	// The first head's time runs from the connection's start. A head that has arrived whole needs none.
	if headTime := cmp.Or(s.ReadHeaderTimeout, s.ReadTimeout); !isFirst && (headTime > 0 || c.hasReadDeadline) && fields.Buffered(c.input) == 0 {
		c.limitReads(headTime)
	}
	const slack = 4096
	h, err := r.read(c.input, cmp.Or(max(s.MaxHeaderBytes, 0), DefaultMaxHeaderBytes)+slack)
	if s.WriteTimeout > 0 {
		c.conn.SetWriteDeadline(deadlineAfter(s.WriteTimeout))
	}
	if err == nil {
		err = checkIncoming(&r.Request, &h)
	}
	if err != nil {
		return err
	}
	r.RemoteAddr, r.ctx, w.ctx.connection = c.remote, &w.ctx, c
	w.closes, w.isHead, w.isOld, w.length = h.closes, r.Method == MethodHead, r.ProtoMinor == 0, -1
	if w.body, _ = r.Body.(*body); w.body != nil {
		c.setReadDeadline(bodyDeadline)
		w.ctx.bodyPending, w.body.onEnd = true, w.ctx.bodyEnded
		if h.expect != "" && !w.isOld {
			w.body.onStart = w.invite
		}
	}
	return nil
}

func checkIncoming(r *Request, h *head) error {
	switch {
	case r.ProtoMajor != 1:
		return &refusal{StatusHTTPVersionNotSupported, "unsupported protocol version", true}
	case h.hosts == 0 && r.ProtoMinor > 0 && r.Method != MethodConnect:
		return &refusal{StatusBadRequest, "missing required Host header", true}
	case !isHost(h.host):
		return &refusal{StatusBadRequest, "malformed Host header", true}
	case h.expect != "" && !hasItem(h.expect, "100-continue"):
		return &refusal{StatusExpectationFailed, "unknown expectation", false}
	}
	return nil
}

func (c *connection) handler(r *Request) Handler {
	if r.RequestURI == "*" && r.Method == MethodOptions && !c.server.DisableGeneralOptionsHandler {
		return HandlerFunc(func(ResponseWriter, *Request) {})
	} else if c.server.Handler == nil {
		return DefaultServeMux
	}
	return c.server.Handler
}

// refuse answers a request that could not be read, unless the connection itself failed.
func (c *connection) refuse(err error) {
	fault, ok := err.(*refusal)
	if err == fields.ErrTooLong {
		fault = &refusal{status: StatusRequestHeaderFieldsTooLarge}
	} else if err == io.ErrUnexpectedEOF {
		fault = &refusal{status: StatusBadRequest}
	} else if !ok {
		return
	}
	text := strconv.Itoa(fault.status) + " " + StatusText(fault.status)
	if fault.shown {
		text += ": " + fault.text
	}
	io.WriteString(c.conn, "HTTP/1.1 "+text+"\r\nContent-Type: text/plain; charset=utf-8\r\nConnection: close\r\n\r\n"+text)
	c.linger()
}

// linger gives the client a moment to read the response. Closing with its data unread would send a
// reset, which can destroy the response on the way; see section 9.6 of RFC 9112.
func (c *connection) linger() {
	if half, ok := c.conn.(interface{ CloseWrite() error }); ok && half.CloseWrite() == nil {
		c.limitReads(500 * time.Millisecond)
		io.Copy(io.Discard, struct{ io.Reader }{c.conn})
	}
}
