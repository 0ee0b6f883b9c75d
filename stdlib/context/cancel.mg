package context

import (
	"sync"
	"sync/atomic"
	"time"
)

// A cancelCtx is a node in a tree, down which cancellation spreads. Locks are taken parent first.
type cancelCtx struct {
	Context
	ended   atomic.Bool // Once it is set, err and cause are constant.
	hasDone atomic.Bool // Once it is set, done is constant.

	mu         sync.Mutex
	done       chan struct{} // made on demand
	err, cause error
	firstChild *cancelCtx
	timer      *time.Timer
	after      func() // for AfterFunc

	parent         *cancelCtx  // whose list of children this is in, if any
	previous, next *cancelCtx  // guarded by parent.mu
	unfollow       func() bool // ends the watch on a parent of a foreign type; guarded by mu
}

// nearestCancelKey is the key whose value is the closest cancelCtx.
type nearestCancelKey struct{}

func (c *cancelCtx) Value(key any) any {
	if key == (nearestCancelKey{}) {
		return c
	}
	return c.Context.Value(key)
}

func (c *cancelCtx) Done() <-chan struct{} {
	if !c.hasDone.Load() {
		c.mu.Lock()
		if c.done == nil {
			if c.done = make(chan struct{}); c.err != nil {
				close(c.done)
			}
			c.hasDone.Store(true)
		}
		c.mu.Unlock()
	}
	return c.done
}

func (c *cancelCtx) Err() error {
	if !c.ended.Load() {
		return nil
	}
	// Wait for end to finish, so that whoever sees the error also finds the channel closed.
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.err
}

func (c *cancelCtx) String() string { return describe(c.Context) + ".WithCancel" }

// canceller returns the cancelCtx that decides when ctx ends, if this package made it.
func canceller(ctx Context) *cancelCtx {
	for {
		switch c := ctx.(type) {
		case *cancelCtx:
			return c
		case *timerCtx:
			return &c.cancelCtx
		case *valueCtx:
			ctx = c.Context
		default:
			done := ctx.Done()
			if done == nil {
				return nil
			}
			if inner, ok := ctx.Value(nearestCancelKey{}).(*cancelCtx); ok && inner.Done() == done {
				return inner
			}
			return nil
		}
	}
}

// follow arranges for c to end when parent does.
func (c *cancelCtx) follow(parent Context) {
	checkParent(parent)
	c.Context = parent
	p := canceller(parent)
	if p == nil {
		c.followForeign(parent)
		return
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.err != nil {
		c.end(p.err, p.cause)
		return
	}
	if c.parent, c.next = p, p.firstChild; c.next != nil {
		c.next.previous = c
	}
	p.firstChild = c
}

func (c *cancelCtx) followForeign(parent Context) {
	done := parent.Done()
	if done == nil {
		return
	}
	propagate := func() { c.end(parent.Err(), Cause(parent)) }
	select {
	case <-done:
		propagate()
		return
	default:
	}
	if parent, ok := parent.(interface{ AfterFunc(func()) func() bool }); ok {
		unfollow := parent.AfterFunc(propagate)
		c.mu.Lock()
		c.unfollow = unfollow
		c.mu.Unlock()
		return
	}
	go func() {
		select {
		case <-done:
			propagate()
		case <-c.Done():
		}
	}()
}

// end ends c and all below it, unless it has ended already.
func (c *cancelCtx) end(err, cause error) (first bool) {
	if err == nil {
		panic("context: internal error: missing cancel error")
	}
	if cause == nil {
		cause = err
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.err != nil {
		return false
	}
	c.err, c.cause = err, cause
	c.ended.Store(true)
	if c.done != nil {
		close(c.done)
	}
	for child := c.firstChild; child != nil; child = c.firstChild {
		c.remove(child)
		child.end(err, cause)
	}
	if c.timer != nil {
		c.timer.Stop()
	}
	if c.after != nil {
		go c.after()
	}
	return true
}

// remove takes child off c's list, if it is on it. The caller holds c.mu.
func (c *cancelCtx) remove(child *cancelCtx) {
	if child.previous != nil {
		child.previous.next = child.next
	} else if c.firstChild == child {
		c.firstChild = child.next
	}
	if child.next != nil {
		child.next.previous = child.previous
	}
	child.previous, child.next = nil, nil
}

// cancel ends c of its own accord, and lets its parent forget it.
func (c *cancelCtx) cancel(err, cause error) (first bool) {
	if !c.end(err, cause) {
		return false
	}
	if p := c.parent; p != nil {
		p.mu.Lock()
		p.remove(c)
		p.mu.Unlock()
	} else if c.unfollow != nil {
		c.unfollow()
	}
	return true
}

// A CancelFunc ends a context. It does not wait for the work to stop, and only the first call counts.
type CancelFunc func()

// A CancelCauseFunc is like a CancelFunc, and also sets what Cause returns; nil means Canceled.
type CancelCauseFunc func(cause error)

// WithCancel returns a context that ends with parent, or when cancel is called.
func WithCancel(parent Context) (ctx Context, cancel CancelFunc) {
	c := new(cancelCtx)
	c.follow(parent)
	return c, func() { c.cancel(Canceled, nil) }
}

// WithCancelCause is like WithCancel, but lets the canceller say why.
func WithCancelCause(parent Context) (ctx Context, cancel CancelCauseFunc) {
	c := new(cancelCtx)
	c.follow(parent)
	return c, func(cause error) { c.cancel(Canceled, cause) }
}

// Cause returns why c ended: the cause that was given, or else c.Err().
func Cause(c Context) error {
	err := c.Err()
	if inner, ok := c.Value(nearestCancelKey{}).(*cancelCtx); ok && err != nil && inner.ended.Load() {
		return inner.cause
	}
	return err
}

// AfterFunc runs f in a goroutine of its own once ctx ends. Calling stop prevents that, and reports
// whether it came in time.
func AfterFunc(ctx Context, f func()) (stop func() bool) {
	c := &cancelCtx{after: f}
	c.follow(ctx)
	return func() bool {
		c.mu.Lock()
		inTime := c.err == nil && c.after != nil
		c.after = nil
		c.mu.Unlock()
		c.cancel(Canceled, nil)
		return inTime
	}
}

type timerCtx struct {
	cancelCtx
	deadline time.Time
}

func (c *timerCtx) Deadline() (deadline time.Time, ok bool) { return c.deadline, true }

func (c *timerCtx) String() string {
	return describe(c.Context) + ".WithDeadline(" + c.deadline.String() + " [" + time.Until(c.deadline).String() + "])"
}

// WithDeadline is like WithCancel, but the context also ends at d.
func WithDeadline(parent Context, d time.Time) (Context, CancelFunc) {
	return WithDeadlineCause(parent, d, nil)
}

// WithDeadlineCause is like WithDeadline, with what Cause returns if the deadline passes.
func WithDeadlineCause(parent Context, d time.Time, cause error) (Context, CancelFunc) {
	checkParent(parent)
	if inherited, ok := parent.Deadline(); ok && inherited.Before(d) {
		return WithCancel(parent)
	}
	c := &timerCtx{deadline: d}
	c.follow(parent)
	if wait := time.Until(d); wait <= 0 {
		c.cancel(DeadlineExceeded, cause)
	} else {
		c.mu.Lock()
		if c.err == nil {
			c.timer = time.AfterFunc(wait, func() { c.cancel(DeadlineExceeded, cause) })
		}
		c.mu.Unlock()
	}
	return c, func() { c.cancel(Canceled, nil) }
}

// WithTimeout is WithDeadline(parent, time.Now().Add(timeout)).
func WithTimeout(parent Context, timeout time.Duration) (Context, CancelFunc) {
	return WithDeadlineCause(parent, time.Now().Add(timeout), nil)
}

// WithTimeoutCause is like WithTimeout, with what Cause returns if the time runs out.
func WithTimeoutCause(parent Context, timeout time.Duration, cause error) (Context, CancelFunc) {
	return WithDeadlineCause(parent, time.Now().Add(timeout), cause)
}
