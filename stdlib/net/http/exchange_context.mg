package http

import (
	"context"
	"io"
	"mime/multipart"
	"sync"
	"time"
)

// An exchangeContext is the context of a request on a server. It ends when the client goes away,
// which only a goroutine that keeps reading the connection can notice. Most handlers never ask, so
// the real context and that watcher are made by the first call of Done or Err.
type exchangeContext struct {
	connection *connection

	mu          sync.Mutex
	real        context.Context
	cancel      context.CancelFunc
	ended       bool
	bodyPending bool          // The handler may still read the connection, so nobody else may.
	detached    bool          // The connection is no longer ours to watch.
	watching    chan struct{} // closed when the watcher has returned
	forms       []*multipart.Form
}

// exchangeKey is the key whose value is the exchangeContext.
type exchangeKey struct{}

func (x *exchangeContext) Deadline() (time.Time, bool) { return x.connection.ctx.Deadline() }
func (x *exchangeContext) Done() <-chan struct{}       { return x.realised().Done() }
func (x *exchangeContext) Err() error                  { return x.realised().Err() }
func (x *exchangeContext) String() string              { return "net/http request context" }

func (x *exchangeContext) Value(key any) any {
	if key == (exchangeKey{}) {
		return x
	}
	x.mu.Lock()
	ctx := x.real
	x.mu.Unlock()
	if ctx == nil {
		ctx = x.connection.ctx
	}
	return ctx.Value(key)
}

func (x *exchangeContext) realised() context.Context {
	x.mu.Lock()
	defer x.mu.Unlock()
	if x.real == nil {
		if x.real, x.cancel = context.WithCancel(x.connection.ctx); x.ended {
			x.cancel()
		}
		x.watch()
	}
	return x.real
}

// watch starts the watcher if it is both wanted and safe. The caller holds x.mu.
func (x *exchangeContext) watch() {
	if x.real == nil || x.ended || x.bodyPending || x.detached {
		return
	}
	c, returned := x.connection, make(chan struct{})
	if _, ended := probe(c.conn); ended && c.input.Buffered() == 0 { // The watcher would be too late for this caller.
		x.cancel()
		return
	}
	c.conn.SetReadDeadline(time.Time{})
	x.watching = returned
	go func() {
		defer close(returned)
		_, err := c.input.Peek(1) // A byte belongs to the next request, and stays in the buffer.
		x.mu.Lock()
		defer x.mu.Unlock()
		if err != nil && !x.detached {
			x.cancel()
		}
	}()
}

func (x *exchangeContext) bodyEnded(err error) {
	if err != io.EOF {
		x.abort()
		return
	}
	x.mu.Lock()
	defer x.mu.Unlock()
	x.bodyPending = false
	x.watch()
}

// abort ends the context.
func (x *exchangeContext) abort() {
	x.mu.Lock()
	defer x.mu.Unlock()
	if x.ended = true; x.cancel != nil {
		x.cancel()
	}
}

// detach takes the connection back from the watcher.
func (x *exchangeContext) detach() {
	x.mu.Lock()
	returned := x.watching
	x.detached, x.watching = true, nil
	x.mu.Unlock()
	if returned != nil {
		x.connection.conn.SetReadDeadline(time.Unix(1, 0))
		<-returned
		x.connection.conn.SetReadDeadline(time.Time{})
	}
}

// own has end remove a form's temporary files, whichever copy of the request parsed it.
func (x *exchangeContext) own(form *multipart.Form) {
	x.mu.Lock()
	defer x.mu.Unlock()
	x.forms = append(x.forms, form)
}

// end comes after the handler.
func (x *exchangeContext) end() {
	x.mu.Lock()
	used, forms := x.real != nil, x.forms
	x.ended, x.forms = true, nil
	x.mu.Unlock()
	if used {
		x.abort()
		x.detach()
	}
	for _, form := range forms {
		form.RemoveAll()
	}
}
