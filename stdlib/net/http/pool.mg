package http

import (
	"bufio"
	"cmp"
	"context"
	"net"
	"slices"
	"syscall"
	"time"
	"unsafe"
)

// A link is a client's connection. No goroutine reads an idle one, so the transport looks at it before
// using it again.
type link struct {
	transport *Transport
	pool      *hostPool
	conn      net.Conn // nil while it only holds a place under MaxConnsPerHost
	input     *bufio.Reader
	used      bool
	expiry    *time.Timer
}

// A hostPool has a transport's links to one address. Transport.mu guards it.
type hostPool struct {
	address string
	links   int // in use or idle
	idle    []*link
	waiters []chan *link
}

// connect returns an idle link or a new one.
func (t *Transport) connect(ctx context.Context, address string) (*link, error) {
	l, err := t.reserve(ctx, address)
	if err != nil {
		return nil, err
	} else if l.conn != nil && l.isQuiet() {
		return l, nil
	} else if l.conn != nil {
		l.discard()
		return t.connect(ctx, address)
	}
	switch {
	case t.DialContext != nil:
		l.conn, err = t.DialContext(ctx, "tcp", address)
	case t.Dial != nil:
		l.conn, err = t.Dial("tcp", address)
	default:
		l.conn, err = new(net.Dialer).DialContext(ctx, "tcp", address)
	}
	if err != nil {
		l.vacate()
		return nil, cmp.Or(context.Cause(ctx), err)
	}
	l.input = bufio.NewReader(l.conn)
	return l, nil
}

// reserve returns an idle link, or the place for a new one.
func (t *Transport) reserve(ctx context.Context, address string) (*link, error) {
	if ctx.Err() != nil {
		return nil, context.Cause(ctx)
	}
	t.mu.Lock()
	if t.hosts == nil {
		t.hosts = map[string]*hostPool{}
	}
	pool := t.hosts[address]
	if pool == nil {
		pool = &hostPool{address: address}
		t.hosts[address] = pool
	}
	handed := make(chan *link, 1)
	if n := len(pool.idle); n > 0 {
		handed <- pool.idle[n-1]
		pool.idle[n-1].wake()
	} else if t.MaxConnsPerHost <= 0 || pool.links < t.MaxConnsPerHost {
		pool.links++
		handed <- &link{transport: t, pool: pool}
	} else {
		pool.waiters = append(pool.waiters, handed)
	}
	t.mu.Unlock()
	select {
	case l := <-handed:
		return l, nil
	case <-ctx.Done():
		go func() { (<-handed).release() }() // Pass the turn on when it comes.
		return nil, context.Cause(ctx)
	}
}

// isQuiet reports whether the server has neither closed an idle link nor sent anything on it.
func (l *link) isQuiet() bool {
	quiet := true
	if c, ok := l.conn.(syscall.Conn); ok {
		if raw, err := c.SyscallConn(); err == nil {
			raw.Control(func(fd uintptr) {
				_, _, errno := syscall.RawSyscall6(syscall.SYS_RECVFROM, fd, uintptr(unsafe.Pointer(new(byte))), 1, syscall.MSG_PEEK|syscall.MSG_DONTWAIT, 0, 0)
				quiet = errno == syscall.EAGAIN
			})
		}
	}
	return quiet && l.input.Buffered() == 0
}

// wake takes l off the idle list, and reports whether it was there. The caller holds Transport.mu.
func (l *link) wake() bool {
	for i := len(l.pool.idle) - 1; i >= 0; i-- {
		if l.pool.idle[i] == l {
			l.pool.idle = slices.Delete(l.pool.idle, i, i+1)
			if l.transport.idleCount--; l.expiry != nil {
				l.expiry.Stop()
			}
			return true
		}
	}
	return false
}

// serveWaiter gives l to the request that has waited longest, if any. The caller holds Transport.mu.
func (p *hostPool) serveWaiter(l *link) bool {
	if len(p.waiters) == 0 {
		return false
	}
	p.waiters[0] <- l
	p.waiters = p.waiters[1:]
	return true
}

// release offers a link for another request.
func (l *link) release() {
	if l.conn == nil || !l.park() {
		l.discard()
	}
}

func (l *link) park() bool {
	t := l.transport
	t.mu.Lock()
	defer t.mu.Unlock()
	if l.used = true; l.pool.serveWaiter(l) {
		return true
	} else if len(l.pool.idle) >= cmp.Or(t.MaxIdleConnsPerHost, DefaultMaxIdleConnsPerHost) || t.MaxIdleConns > 0 && t.idleCount >= t.MaxIdleConns {
		return false
	}
	l.pool.idle, t.idleCount = append(l.pool.idle, l), t.idleCount+1
	if l.expiry != nil {
		l.expiry.Reset(t.IdleConnTimeout)
	} else if t.IdleConnTimeout > 0 {
		l.expiry = time.AfterFunc(t.IdleConnTimeout, l.discardIfIdle)
	}
	return true
}

func (l *link) discardIfIdle() {
	l.transport.mu.Lock()
	wasIdle := l.wake()
	l.transport.mu.Unlock()
	if wasIdle {
		l.discard()
	}
}

func (l *link) discard() {
	if l.conn != nil {
		l.conn.Close()
	}
	l.vacate()
}

// vacate gives up the link's place.
func (l *link) vacate() {
	t := l.transport
	t.mu.Lock()
	defer t.mu.Unlock()
	if l.pool.serveWaiter(&link{transport: t, pool: l.pool}) {
		return
	} else if l.pool.links--; l.pool.links == 0 {
		delete(t.hosts, l.pool.address)
	}
}

// CloseIdleConnections closes the connections that are kept for later requests.
func (t *Transport) CloseIdleConnections() {
	var idle []*link
	t.mu.Lock()
	for _, pool := range t.hosts {
		idle = append(idle, pool.idle...)
	}
	t.mu.Unlock()
	for _, l := range idle {
		l.discardIfIdle()
	}
}
