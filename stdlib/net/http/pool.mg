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

// A link is a client's connection. No goroutine reads one that has been idle only briefly, so the
// transport looks at it before using it again.
type link struct {
	transport *Transport
	pool      *hostPool
	conn      net.Conn // nil while it only holds a place under MaxConnsPerHost
	input     *bufio.Reader
	used      bool
	expiry    *time.Timer
	parkedAt  int        // Transport.parks, when it last went idle
	armed     bool       // A call of watch is due.
	peeked    chan error // gets the result of watch's read, if that was started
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
	l.conn, err = t.dialUntilDone(ctx, address)
	if err != nil {
		l.vacate()
		return nil, cmp.Or(context.Cause(ctx), err)
	}
	l.input = bufio.NewReader(l.conn)
	return l, nil
}

func (t *Transport) dial(ctx context.Context, address string) (net.Conn, error) {
	switch {
	case t.DialContext != nil:
		return t.DialContext(ctx, "tcp", address)
	case t.Dial != nil:
		return t.Dial("tcp", address)
	}
	return new(net.Dialer).DialContext(ctx, "tcp", address)
}

// dialUntilDone does not wait for a dialer that ignores ctx.
func (t *Transport) dialUntilDone(ctx context.Context, address string) (net.Conn, error) {
	if ctx.Done() == nil {
		return t.dial(ctx, address)
	}
	var conn net.Conn
	dialed := make(chan error)
	go func() {
		var err error
		conn, err = t.dial(ctx, address)
		select {
		case dialed <- err:
		case <-ctx.Done():
			if err == nil {
				conn.Close()
			}
		}
	}()
	select {
	case err := <-dialed:
		return conn, err
	case <-ctx.Done():
		return nil, ctx.Err()
	}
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
		t.mu.Lock()
		pool.waiters = slices.DeleteFunc(pool.waiters, func(c chan *link) bool { return c == handed })
		t.mu.Unlock()
		if len(handed) > 0 {
			(<-handed).release()
		}
		return nil, context.Cause(ctx)
	}
}

// isQuiet reports whether the server has neither closed an idle link nor sent anything on it.
func (l *link) isQuiet() bool {
	hasData, ended := probe(l.conn)
	return !hasData && !ended && len(l.peeked) == 0 && (l.peeked != nil || l.input.Buffered() == 0)
}

// probe tells what a read would find, if conn has a descriptor. It never waits.
func probe(conn net.Conn) (hasData, ended bool) {
	if c, ok := conn.(syscall.Conn); ok {
		if raw, err := c.SyscallConn(); err == nil {
			ended = true // Control fails if conn is closed.
			raw.Control(func(fd uintptr) {
				n, _, errno := syscall.RawSyscall6(syscall.SYS_RECVFROM, fd, uintptr(unsafe.Pointer(new(byte))), 1, syscall.MSG_PEEK|syscall.MSG_DONTWAIT, 0, 0)
				hasData = errno == 0 && n > 0
				ended = !hasData && errno != syscall.EAGAIN && errno != syscall.ENOTSOCK
			})
		}
	}
	return hasData, ended
}

// watch drops an idle link when the server ends it. If a request comes first, this read is its response's.
func (l *link) watch() {
	peeked := make(chan error, 1)
	l.transport.mu.Lock()
	wanted := slices.Contains(l.pool.idle, l) && l.peeked == nil
	if l.armed = false; wanted {
		l.peeked = peeked
	}
	l.transport.mu.Unlock()
	if wanted {
		_, err := l.input.Peek(1)
		l.discardIfIdle()
		peeked <- err
	}
}

// await waits for the first byte of a response.
func (l *link) await() (err error) {
	if l.peeked != nil {
		err, l.peeked = <-l.peeked, nil
	} else {
		_, err = l.input.Peek(1)
	}
	return err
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
	} else if len(l.pool.idle) >= cmp.Or(t.MaxIdleConnsPerHost, DefaultMaxIdleConnsPerHost) {
		return false
	} else if t.MaxIdleConns > 0 && t.idleCount >= t.MaxIdleConns {
		var oldest *link
		for _, pool := range t.hosts {
			if len(pool.idle) > 0 && (oldest == nil || pool.idle[0].parkedAt < oldest.parkedAt) {
				oldest = pool.idle[0]
			}
		}
		oldest.wake()
		go oldest.discard()
	}
	if l.parkedAt, t.parks = t.parks, t.parks+1; !l.armed {
		delay := 50 * time.Millisecond
		if _, canProbe := l.conn.(syscall.Conn); !canProbe {
			delay = 0
		}
		l.armed = true
		time.AfterFunc(delay, l.watch)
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
