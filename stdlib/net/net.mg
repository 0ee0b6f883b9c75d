// Package net connects over TCP, UDP and Unix sockets, and looks up names.
//
// A network is "tcp", "udp", either with "4" or "6" after it, "unix", "unixgram" or "unixpacket". An
// address is "host:port", with an IPv6 host in brackets, or else the path of a Unix socket.
package net

import (
	"io"
	"slices"
	"time"
)

// An Addr is one end of a connection.
type Addr interface {
	Network() string
	String() string
}

// A Conn is a connection, safe for concurrent use. After a deadline, calls fail with an error that
// wraps os.ErrDeadlineExceeded, until it is moved; the zero time means none. Close wakes blocked calls.
type Conn interface {
	Read(b []byte) (n int, err error)
	Write(b []byte) (n int, err error)
	Close() error
	LocalAddr() Addr
	RemoteAddr() Addr
	SetDeadline(t time.Time) error
	SetReadDeadline(t time.Time) error
	SetWriteDeadline(t time.Time) error
}

// A PacketConn exchanges datagrams with any number of peers.
type PacketConn interface {
	ReadFrom(p []byte) (n int, addr Addr, err error)
	WriteTo(p []byte, addr Addr) (n int, err error)
	Close() error
	LocalAddr() Addr
	SetDeadline(t time.Time) error
	SetReadDeadline(t time.Time) error
	SetWriteDeadline(t time.Time) error
}

// A Listener waits for connections.
type Listener interface {
	Accept() (Conn, error)
	Close() error
	Addr() Addr
}

// Buffers is a sequence of slices, which reading or writing it uses up.
type Buffers [][]byte

// Read moves bytes from the front of the buffers to p.
func (v *Buffers) Read(p []byte) (n int, err error) {
	for n < len(p) && len(*v) > 0 {
		n += v.consume(copy(p[n:], (*v)[0]))
	}
	if len(*v) == 0 {
		err = io.EOF
	}
	return n, err
}

// WriteTo moves all the bytes to w.
func (v *Buffers) WriteTo(w io.Writer) (n int64, err error) {
	if c, ok := w.(interface{ keepsBoundaries() bool }); ok && len(*v) > 1 && c.keepsBoundaries() {
		*v = Buffers{slices.Concat(*v...)}
	}
	for len(*v) > 0 && err == nil {
		var written int
		written, err = w.Write((*v)[0])
		n += int64(v.consume(written))
	}
	return n, err
}

// consume drops n bytes of the first buffer.
func (v *Buffers) consume(n int) int {
	if (*v)[0] = (*v)[0][n:]; len((*v)[0]) == 0 {
		(*v)[0], *v = nil, (*v)[1:]
	}
	return n
}
