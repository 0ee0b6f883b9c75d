package net

import (
	"strings"
	"sync/atomic"
	"syscall"
)

// A UnixConn is a Unix socket, for a stream or for datagrams.
type UnixConn struct{ conn }

func (a *UnixAddr) orNil() Addr {
	if a == nil {
		return nil
	}
	return a
}

// CloseRead stops reading.
func (c *UnixConn) CloseRead() error { return c.s.shutdown(syscall.SHUT_RD) }

// CloseWrite tells the other end that nothing more will be written.
func (c *UnixConn) CloseWrite() error { return c.s.shutdown(syscall.SHUT_WR) }

// ReadFrom waits for a datagram, and returns its sender, or nil if that has no name.
func (c *UnixConn) ReadFrom(b []byte) (int, Addr, error) {
	m, err := c.s.receive(b, nil)
	return m.n, m.from, err
}

// ReadFromUnix is ReadFrom with a more exact type.
func (c *UnixConn) ReadFromUnix(b []byte) (int, *UnixAddr, error) {
	n, _, _, addr, err := c.ReadMsgUnix(b, nil)
	return n, addr, err
}

// ReadMsgUnix is like ReadFromUnix, and also reads control data into oob.
func (c *UnixConn) ReadMsgUnix(b, oob []byte) (n, oobn, flags int, addr *UnixAddr, err error) {
	m, err := c.s.receive(b, oob)
	addr, _ = m.from.(*UnixAddr)
	return m.n, m.oobn, m.flags, addr, err
}

// WriteTo sends a datagram to a *UnixAddr.
func (c *UnixConn) WriteTo(b []byte, addr Addr) (int, error) {
	if addr, ok := addr.(*UnixAddr); ok {
		return c.WriteToUnix(b, addr)
	}
	return 0, &OpError{"write", c.s.network, c.s.local, addr, syscall.EINVAL}
}

// WriteToUnix is WriteTo with a more exact type.
func (c *UnixConn) WriteToUnix(b []byte, addr *UnixAddr) (int, error) {
	n, _, err := c.WriteMsgUnix(b, nil, addr)
	return n, err
}

// WriteMsgUnix sends b with control data. The address is nil if c is connected.
func (c *UnixConn) WriteMsgUnix(b, oob []byte, addr *UnixAddr) (n, oobn int, err error) {
	return c.s.send(b, oob, addr.orNil())
}

// A UnixListener waits for connections on a Unix socket.
type UnixListener struct {
	endpoint
	unlink atomic.Bool
}

// Addr returns the address that it listens at.
func (l *UnixListener) Addr() Addr { return l.s.local }

// Accept waits for the next connection.
func (l *UnixListener) Accept() (Conn, error) { return l.accept() }

// AcceptUnix is Accept with a more exact type.
func (l *UnixListener) AcceptUnix() (*UnixConn, error) {
	c, err := l.accept()
	unix, _ := c.(*UnixConn)
	return unix, err
}

// SetUnlinkOnClose says whether Close removes the socket's file. It does if Listen made the file.
func (l *UnixListener) SetUnlinkOnClose(unlink bool) { l.unlink.Store(unlink) }

// Close stops listening.
func (l *UnixListener) Close() error {
	if name := l.s.local.String(); l.unlink.Swap(false) && !strings.HasPrefix(name, "@") {
		syscall.Unlink(name)
	}
	return l.endpoint.Close()
}
