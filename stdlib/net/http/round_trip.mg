package http

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"internal/fields"
	"io"
	"net"
	"sync"
	"sync/atomic"
	"time"
)

// A roundTrip is one request and its response on a link. The caller's goroutine does all the work,
// unless the request's body might block; then another writes it, since the server may answer early.
type roundTrip struct {
	link    *link
	ctx     context.Context
	head    []byte
	content outgoing
	closes  bool
	sent    chan struct{} // closed when the other goroutine, if any, is done

	mu        sync.Mutex
	unwatch   func() bool // stops watching ctx
	timer     *time.Timer // for ResponseHeaderTimeout
	answered  bool        // The response has begun.
	headed    bool        // The wait for its head is over.
	ended     bool        // The link has been given back.
	sendErr   error
	interrupt error // why the connection was closed under us
}

// abort closes the connection, so that whoever waits on it finds reason.
func (x *roundTrip) abort(reason error) {
	x.mu.Lock()
	defer x.mu.Unlock()
	if !x.ended && x.interrupt == nil {
		x.interrupt = reason
		x.link.conn.Close()
	}
}

// explain replaces an error that abort caused.
func (x *roundTrip) explain(err error) error {
	x.mu.Lock()
	defer x.mu.Unlock()
	return cmp.Or(x.interrupt, err)
}

// wasStale reports whether the trip failed because the server had given up on an idle connection.
func (x *roundTrip) wasStale() bool { return x.link.used && !x.answered && x.explain(nil) == nil }

func (x *roundTrip) send(inMemory bool) {
	err := x.content.write(x.link.conn, x.head, inMemory)
	if failure, ok := err.(bodyError); ok {
		x.abort(failure.error)
	}
	x.mu.Lock()
	defer x.mu.Unlock()
	if x.sendErr = err; x.link.transport.ResponseHeaderTimeout > 0 && !x.headed {
		x.timer = time.AfterFunc(x.link.transport.ResponseHeaderTimeout, func() {
			x.abort(timeoutError("net/http: timeout awaiting response headers"))
		})
	}
}

func (x *roundTrip) run(req *Request) (*Response, error) {
	const fitsInSocket = 16 << 10
	if x.ctx.Done() != nil {
		x.unwatch = context.AfterFunc(x.ctx, func() { x.abort(context.Cause(x.ctx)) })
	}
	if _, inMemory := x.content.body.(memoryBody); x.content.body == nil || inMemory && 0 < x.content.length && x.content.length <= fitsInSocket {
		x.send(true)
	} else {
		x.sent = make(chan struct{})
		go func() {
			defer close(x.sent)
			x.send(inMemory)
		}()
	}
	resp, err := x.receive(req)
	if err != nil {
		x.end(false)
		return nil, x.explain(err)
	}
	x.closes = x.closes || resp.Close
	switch content, hasBody := resp.Body.(*body); {
	case resp.StatusCode == StatusSwitchingProtocols:
		x.settle()
		x.link.vacate()
		resp.Body = switchedBody{x.link.conn, x.link.input}
	case hasBody:
		content.onEnd = func(err error) { x.end(err == io.EOF) }
		resp.Body = &responseBody{trip: x, content: content}
	default:
		x.end(true)
	}
	return resp, nil
}

// receive reads the final response's head, past any interim ones.
func (x *roundTrip) receive(req *Request) (resp *Response, err error) {
	const mostInterim = 100_000
	defer func() {
		x.mu.Lock()
		defer x.mu.Unlock()
		if x.headed = true; x.timer != nil {
			x.timer.Stop()
		}
	}()
	if err := x.link.await(); err != nil {
		return nil, err
	}
	x.mu.Lock()
	x.answered = true
	x.mu.Unlock()
	limit := int(cmp.Or(x.link.transport.MaxResponseHeaderBytes, defaultMaxResponseHeader))
	for range mostInterim {
		if resp, err = readResponse(x.link.input, req, limit); err == fields.ErrTooLong {
			err = fmt.Errorf("net/http: server response headers exceeded %d bytes; aborted", limit)
		}
		if err != nil {
			return nil, fmt.Errorf("net/http: HTTP/1.x transport connection broken: %w", err)
		} else if resp.StatusCode/100 != 1 || resp.StatusCode == StatusSwitchingProtocols {
			return resp, nil
		}
	}
	return nil, errors.New("net/http: too many 1xx informational responses")
}

// settle ends the trip's hold on the link. It reports whether this was the first call, and all went well.
func (x *roundTrip) settle() (first, sound bool) {
	if x.unwatch != nil {
		x.unwatch()
	}
	x.mu.Lock()
	defer x.mu.Unlock()
	first, x.ended = !x.ended, true
	return first, x.interrupt == nil && x.sendErr == nil
}

// end gives the link back. complete says that the whole response has been read.
func (x *roundTrip) end(complete bool) {
	if complete && x.sent != nil {
		select {
		case <-x.sent:
		case <-time.After(50 * time.Millisecond): // The server did not wait for the whole request.
			complete = false
		}
	}
	if first, sound := x.settle(); first && sound && complete && !x.closes {
		x.link.release()
	} else if first {
		x.link.discard()
	}
}

// A responseBody may be closed while it is being read.
type responseBody struct {
	trip    *roundTrip
	content *body
	closed  atomic.Bool
}

var errResponseClosed = errors.New("http: read on closed response body")

func (b *responseBody) Read(p []byte) (int, error) {
	if b.closed.Load() {
		return 0, errResponseClosed
	}
	n, err := b.content.Read(p)
	if err != nil && err != io.EOF {
		err = b.trip.explain(err)
	}
	return n, err
}

func (b *responseBody) Close() error {
	b.closed.Store(true)
	b.trip.abort(errResponseClosed)
	b.trip.end(false)
	return nil
}

// A switchedBody is the connection after status 101, when it carries another protocol.
type switchedBody struct {
	net.Conn
	buffered io.Reader
}

func (s switchedBody) CloseWrite() error {
	if half, ok := s.Conn.(interface{ CloseWrite() error }); ok {
		return half.CloseWrite()
	}
	return ErrNotSupported
}

func (s switchedBody) Read(p []byte) (int, error) { return s.buffered.Read(p) }
