package net

import (
	"io"
	"os"
	"sync"
	"time"
)

// Pipe returns the two ends of a connection in memory. It has no buffer: a write waits for reads.
func Pipe() (Conn, Conn) {
	a, b := newPipe(), newPipe()
	a.peer, b.peer = b, a
	return a, b
}

// A pipe is one end of a Pipe.
type pipe struct {
	peer      *pipe
	offered   chan []byte // what this end is writing
	taken     chan int    // how much of it the peer read
	writing   sync.Mutex
	closed    chan struct{}
	closeOnce sync.Once

	readAlarm, writeAlarm alarm
}

func newPipe() *pipe {
	p := &pipe{offered: make(chan []byte), taken: make(chan int), closed: make(chan struct{})}
	p.readAlarm.rung, p.writeAlarm.rung = make(chan struct{}), make(chan struct{})
	return p
}

func isClosed(c <-chan struct{}) bool {
	select {
	case <-c:
		return true
	default:
		return false
	}
}

// obstacle returns what stops an operation, if anything does.
func (p *pipe) obstacle(op string, deadline *alarm, peerClosed error) error {
	switch {
	case isClosed(p.closed):
		return io.ErrClosedPipe
	case isClosed(p.peer.closed):
		return peerClosed
	case isClosed(deadline.channel()):
		return &OpError{Op: op, Net: "pipe", Err: os.ErrDeadlineExceeded}
	}
	return nil
}

func (p *pipe) Read(b []byte) (int, error) {
	for {
		if err := p.obstacle("read", &p.readAlarm, io.EOF); err != nil {
			return 0, err
		}
		select {
		case data := <-p.peer.offered:
			n := copy(b, data)
			p.peer.taken <- n
			return n, nil
		case <-p.closed:
		case <-p.peer.closed:
		case <-p.readAlarm.channel():
		}
	}
}

func (p *pipe) Write(b []byte) (n int, err error) {
	p.writing.Lock()
	defer p.writing.Unlock()
	for {
		if err := p.obstacle("write", &p.writeAlarm, io.ErrClosedPipe); err != nil {
			return n, err
		}
		select {
		case p.offered <- b[n:]:
			if n += <-p.taken; n == len(b) {
				return n, nil
			}
		case <-p.closed:
		case <-p.peer.closed:
		case <-p.writeAlarm.channel():
		}
	}
}

func (p *pipe) Close() error {
	p.closeOnce.Do(func() { close(p.closed) })
	return nil
}

func (p *pipe) LocalAddr() Addr                    { return &UnixAddr{"pipe", "pipe"} }
func (p *pipe) RemoteAddr() Addr                   { return p.LocalAddr() }
func (p *pipe) SetReadDeadline(t time.Time) error  { return p.setAlarm(&p.readAlarm, t) }
func (p *pipe) SetWriteDeadline(t time.Time) error { return p.setAlarm(&p.writeAlarm, t) }

func (p *pipe) SetDeadline(t time.Time) error {
	p.SetReadDeadline(t)
	return p.SetWriteDeadline(t)
}

func (p *pipe) setAlarm(a *alarm, t time.Time) error {
	if isClosed(p.closed) || isClosed(p.peer.closed) {
		return io.ErrClosedPipe
	}
	a.set(t)
	return nil
}

// An alarm is a deadline that can be moved while others wait for it.
type alarm struct {
	mu    sync.Mutex
	at    time.Time
	timer *time.Timer
	rung  chan struct{} // closed once the deadline has passed
}

func (a *alarm) channel() <-chan struct{} {
	a.mu.Lock()
	defer a.mu.Unlock()
	return a.rung
}

func (a *alarm) set(t time.Time) {
	a.mu.Lock()
	if a.at = t; isClosed(a.rung) {
		a.rung = make(chan struct{})
	}
	a.mu.Unlock()
	a.check()
}

// check rings if it is time, and otherwise arranges to be called again.
func (a *alarm) check() {
	a.mu.Lock()
	defer a.mu.Unlock()
	switch left := time.Until(a.at); {
	case a.at.IsZero() || isClosed(a.rung):
	case left <= 0:
		close(a.rung)
	case a.timer == nil:
		a.timer = time.AfterFunc(left, a.check)
	default:
		a.timer.Reset(left)
	}
}
