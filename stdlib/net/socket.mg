package net

import (
	"context"
	"internal/poll"
	"io"
	"os"
	"runtime"
	"syscall"
	"time"
)

// A socket lies under every connection and listener. The collector closes one that is unreachable.
type socket struct {
	fd            poll.FD
	network       string
	family        int
	local, remote Addr // remote is nil unless it is connected
}

const socketFlags = syscall.SOCK_NONBLOCK | syscall.SOCK_CLOEXEC

func socketType(network string) (kernel int, kind poll.Kind) {
	switch {
	case protocolOf(network) == "tcp":
		return syscall.SOCK_STREAM, poll.TCP
	case network == "unix":
		return syscall.SOCK_STREAM, poll.Stream
	case network == "unixpacket":
		return syscall.SOCK_SEQPACKET, poll.Stream
	}
	return syscall.SOCK_DGRAM, poll.Datagrams
}

func adopt(fd int, network string, family int) *socket {
	_, kind := socketType(network)
	s := &socket{fd: poll.FD{Number: fd, Kind: kind}, network: network, family: family}
	runtime.SetFinalizer(s, func(s *socket) { s.fd.Close() })
	return s
}

func (s *socket) close() error {
	runtime.SetFinalizer(s, nil)
	return s.fd.Close()
}

// wrap describes the failure of an operation on the socket. It passes nil and io.EOF through.
func (s *socket) wrap(op string, err error) error {
	switch {
	case err == nil || err == io.EOF:
		return err
	case s.remote == nil || op == "set":
		return &OpError{op, s.network, nil, s.local, err}
	}
	return &OpError{op, s.network, s.local, s.remote, err}
}

// setOptions sets options of one level, given as pairs of a name and a value.
func (s *socket) setOptions(level int, pairs ...int) error {
	return s.wrap("set", fromCall("setsockopt", s.fd.Control(func(fd int) (err error) {
		for ; len(pairs) > 0 && err == nil; pairs = pairs[2:] {
			err = syscall.SetsockoptInt(fd, level, pairs[0], pairs[1])
		}
		return err
	})))
}

func flag(on bool) int {
	if on {
		return 1
	}
	return 0
}

// A control function may adjust a socket before it is bound or connected.
type control = func(network, address string, c syscall.RawConn) error

// A plan describes a socket to be made.
type plan struct {
	network       string
	local, remote Addr // With no remote, the socket listens.
	control       control
	keepAlive     KeepAliveConfig
}

// family chooses an address family. Listening everywhere takes both, through one IPv6 socket.
func (p *plan) family() int {
	local, remote := inet(p.local), inet(p.remote)
	is4 := func(a *TCPAddr) bool { return a == nil || len(a.IP) == 0 || a.IP.To4() != nil }
	switch version := p.network[len(p.network)-1]; {
	case protocolOf(p.network) == "unix":
		return syscall.AF_UNIX
	case version == '4':
		return syscall.AF_INET
	case version == '6', !is4(local), !is4(remote), remote == nil && local.isEverywhere():
		return syscall.AF_INET6
	}
	return syscall.AF_INET
}

func (a *TCPAddr) isEverywhere() bool { return len(a.IP) == 0 || a.IP.IsUnspecified() }

func (p *plan) open(ctx context.Context) (*socket, error) {
	family, only6 := p.family(), p.network[len(p.network)-1] == '6'
	kernelType, _ := socketType(p.network)
	fd, err := syscall.Socket(family, kernelType|socketFlags, 0)
	if err == syscall.EAFNOSUPPORT && p.remote == nil && !only6 { // This system has no IPv6.
		family = syscall.AF_INET
		fd, err = syscall.Socket(family, kernelType|socketFlags, 0)
	}
	if err != nil {
		return nil, fromCall("socket", err)
	}
	s := adopt(fd, p.network, family)
	if family == syscall.AF_INET6 {
		s.setOptions(syscall.IPPROTO_IPV6, syscall.IPV6_V6ONLY, flag(only6))
	}
	switch protocolOf(p.network) {
	case "udp":
		s.setOptions(syscall.SOL_SOCKET, syscall.SO_BROADCAST, 1)
	case "tcp": // Connections inherit these from their listener, so accepting one needs no more calls.
		s.setOptions(syscall.SOL_SOCKET, syscall.SO_REUSEADDR, flag(p.remote == nil))
		s.setOptions(syscall.IPPROTO_TCP, syscall.TCP_NODELAY, 1)
		s.setKeepAlive(p.keepAlive)
	}
	if err := p.start(ctx, s); err != nil {
		s.close()
		return nil, err
	}
	return s, nil
}

func (p *plan) start(ctx context.Context, s *socket) error {
	if p.control != nil {
		network, address := p.network, p.remote
		if network == "tcp" || network == "udp" {
			network += string(rune('4' + 2*flag(s.family == syscall.AF_INET6)))
		}
		if address == nil {
			address = p.local
		}
		if err := p.control(network, address.String(), poll.RawConn{FD: &s.fd, Wrap: s.wrap}); err != nil {
			return err
		}
	}
	if p.local != nil {
		if err := s.giveAddress(syscall.Bind, p.local); err != nil {
			return fromCall("bind", err)
		}
	}
	if p.remote != nil {
		return fromCall("connect", s.connect(ctx, p.remote))
	}
	if s.fd.Kind != poll.Datagrams {
		const backlog = 1<<16 - 1 // The kernel lowers it to net.core.somaxconn.
		if err := syscall.Listen(s.fd.Number, backlog); err != nil {
			return fromCall("listen", err)
		}
	}
	s.learnAddresses()
	return s.fd.Register()
}

func (s *socket) giveAddress(call func(int, syscall.Sockaddr) error, a Addr) error {
	address, err := kernelAddress(s.family, a)
	if err != nil {
		return err
	}
	return call(s.fd.Number, address)
}

func (s *socket) learnAddresses() {
	local, _ := syscall.Getsockname(s.fd.Number)
	remote, _ := syscall.Getpeername(s.fd.Number)
	s.local, s.remote = fromKernel(s.network, local), fromKernel(s.network, remote)
}

// longAgo is a deadline that interrupts a call.
var longAgo = time.Unix(1, 0)

func (s *socket) connect(ctx context.Context, remote Addr) error {
	if err := s.giveAddress(syscall.Connect, remote); err != nil && err != syscall.EINPROGRESS {
		return err
	}
	// Only now may the poller see the socket: before, it would have been reported as hung up.
	if err := s.fd.Register(); err != nil {
		return err
	}
	stop := context.AfterFunc(ctx, func() { s.fd.SetDeadline(longAgo, poll.Writing, poll.Writing) })
	err := s.fd.Retry(poll.Writing, func(fd int) error {
		if s.learnAddresses(); s.remote != nil {
			return nil
		}
		if errno, _ := syscall.GetsockoptInt(fd, syscall.SOL_SOCKET, syscall.SO_ERROR); errno != 0 {
			return syscall.Errno(errno)
		}
		return syscall.EAGAIN
	})
	if !stop() {
		return contextError{ctx.Err()}
	}
	// If nobody listens on a local port, the kernel may pick that very port for our own end.
	if err == nil && s.fd.Kind == poll.TCP && inet(s.local).AddrPort() == inet(s.remote).AddrPort() {
		return syscall.ECONNREFUSED
	}
	return err
}

func (s *socket) accept() (accepted *socket, err error) {
	err = s.fd.Retry(poll.Reading, func(listener int) error {
		fd, peer, err := syscall.Accept4(listener, socketFlags)
		for err == syscall.ECONNABORTED { // The client gave up while it was in the queue.
			fd, peer, err = syscall.Accept4(listener, socketFlags)
		}
		if err != nil {
			return err
		}
		local, _ := syscall.Getsockname(fd)
		accepted = adopt(fd, s.network, s.family)
		accepted.local, accepted.remote = fromKernel(s.network, local), fromKernel(s.network, peer)
		if err = accepted.fd.Register(); err != nil {
			accepted.close()
		}
		return err
	})
	return accepted, s.wrap("accept", fromCall("accept4", err))
}

// A message is what one call to recvmsg tells.
type message struct {
	n, oobn, flags int
	from           Addr
}

func (s *socket) receive(b, oob []byte) (m message, err error) {
	err = s.fd.Retry(poll.Reading, func(fd int) error {
		n, oobn, flags, from, err := syscall.Recvmsg(fd, b, oob, syscall.MSG_CMSG_CLOEXEC)
		if err == nil {
			m = message{n, oobn, flags &^ syscall.MSG_CMSG_CLOEXEC, fromKernel(s.network, from)}
		}
		if err == nil && n == 0 && len(b) > 0 && s.fd.Kind != poll.Datagrams {
			return io.EOF
		}
		return err
	})
	return m, s.wrap("read", fromCall("recvfrom", err))
}

// send sends a message to an address, which must be nil exactly if the socket is connected.
func (s *socket) send(b, oob []byte, to Addr) (n, oobn int, err error) {
	var address syscall.Sockaddr
	switch {
	case to != nil && s.remote != nil:
		err = ErrWriteToConnected
	case to != nil:
		address, err = kernelAddress(s.family, to)
	case s.remote == nil:
		err = errMissingAddress
	}
	if err == nil {
		err = s.fd.Retry(poll.Writing, func(fd int) (err error) {
			n, err = syscall.SendmsgN(fd, b, oob, address, syscall.MSG_NOSIGNAL)
			return err
		})
	}
	if err != nil {
		return 0, 0, &OpError{"write", s.network, s.local, to, fromCall("sendto", err)}
	}
	return n, len(oob), nil
}

// An endpoint has the methods that connections and listeners share.
type endpoint struct{ s *socket }

// Close closes the socket, and wakes calls that are blocked on it.
func (e *endpoint) Close() error { return e.s.wrap("close", e.s.close()) }

// SetDeadline makes calls fail after t, or never if it is zero.
func (e *endpoint) SetDeadline(t time.Time) error {
	return e.s.wrap("set", e.s.fd.SetDeadline(t, poll.Reading, poll.Writing))
}

// SyscallConn gives access to the descriptor.
func (e *endpoint) SyscallConn() (syscall.RawConn, error) {
	return poll.RawConn{FD: &e.s.fd, Wrap: e.s.wrap}, nil
}

// File returns a second descriptor for the socket, which the caller must close.
func (e *endpoint) File() (f *os.File, err error) {
	fd, err := e.s.fd.Dup()
	if err != nil {
		return nil, e.s.wrap("file", fromCall("fcntl", err))
	}
	return socketFile(fd, e.s.network+":"+e.s.local.String()), nil
}

//mgo:link os.socketFile
func socketFile(fd int, name string) *os.File

// A conn has the methods that every connection has.
type conn struct{ endpoint }

// Read reads what has arrived, waiting if nothing has.
func (c *conn) Read(b []byte) (int, error) {
	n, err := c.s.fd.Read(b)
	if err != nil {
		err = c.s.wrap("read", fromCall("read", err))
	}
	return n, err
}

// Write writes all of b, or returns an error.
func (c *conn) Write(b []byte) (int, error) {
	n, err := c.s.fd.Write(b)
	if err != nil {
		err = c.s.wrap("write", fromCall("write", err))
	}
	return n, err
}

func (c *conn) keepsBoundaries() bool {
	return c.s.fd.Kind == poll.Datagrams || c.s.network == "unixpacket"
}

// LocalAddr returns this end's address.
func (c *conn) LocalAddr() Addr { return c.s.local }

// RemoteAddr returns the other end's address.
func (c *conn) RemoteAddr() Addr { return c.s.remote }

// SetReadDeadline is SetDeadline for reads alone.
func (c *conn) SetReadDeadline(t time.Time) error {
	return c.s.wrap("set", c.s.fd.SetDeadline(t, poll.Reading, poll.Reading))
}

// SetWriteDeadline is SetDeadline for writes alone.
func (c *conn) SetWriteDeadline(t time.Time) error {
	return c.s.wrap("set", c.s.fd.SetDeadline(t, poll.Writing, poll.Writing))
}

// SetReadBuffer sets the size of the kernel's buffer for what arrives.
func (c *conn) SetReadBuffer(bytes int) error {
	return c.s.setOptions(syscall.SOL_SOCKET, syscall.SO_RCVBUF, bytes)
}

// SetWriteBuffer sets the size of the kernel's buffer for what is sent.
func (c *conn) SetWriteBuffer(bytes int) error {
	return c.s.setOptions(syscall.SOL_SOCKET, syscall.SO_SNDBUF, bytes)
}

func (s *socket) shutdown(how int) error {
	return s.wrap("close", fromCall("shutdown", s.fd.Control(func(fd int) error { return syscall.Shutdown(fd, how) })))
}

// asConn gives a socket the type that its network has.
func (s *socket) asConn() Conn {
	switch c := (conn{endpoint{s}}); protocolOf(s.network) {
	case "tcp":
		return &TCPConn{c}
	case "udp":
		return &UDPConn{c}
	default:
		return &UnixConn{c}
	}
}
