package net

import (
	"cmp"
	"context"
	"net/netip"
	"syscall"
	"time"
)

// A Dialer holds options for connecting. The zero value is ready to use.
type Dialer struct {
	Timeout   time.Duration // For the whole attempt, with its lookup.
	Deadline  time.Time
	LocalAddr Addr

	// These have no effect: a host's addresses are tried in turn, with IPv4 first.
	DualStack     bool
	FallbackDelay time.Duration

	KeepAlive       time.Duration   // The idle time before a probe: 15 seconds if zero, never if negative.
	KeepAliveConfig KeepAliveConfig // If enabled, it replaces KeepAlive.
	Resolver        *Resolver

	// Either of these may adjust the socket before it connects.
	Control        func(network, address string, c syscall.RawConn) error
	ControlContext func(ctx context.Context, network, address string, c syscall.RawConn) error
}

// Dial connects to an address. An empty host means this machine.
func Dial(network, address string) (Conn, error) { return new(Dialer).Dial(network, address) }

// DialTimeout is like Dial, but gives up after a time.
func DialTimeout(network, address string, timeout time.Duration) (Conn, error) {
	return (&Dialer{Timeout: timeout}).Dial(network, address)
}

// Dial connects to an address.
func (d *Dialer) Dial(network, address string) (Conn, error) {
	return d.DialContext(context.Background(), network, address)
}

// DialContext is like Dial, but gives up if ctx ends first. It has no effect on the connection later.
func (d *Dialer) DialContext(ctx context.Context, network, address string) (Conn, error) {
	ctx, cancel := d.bound(ctx)
	defer cancel()
	remotes, err := d.Resolver.resolve(ctx, network, address)
	if err == nil && address == "" {
		err = errMissingAddress
	}
	if err != nil {
		return nil, &OpError{Op: "dial", Net: network, Err: err}
	}
	for i, remote := range remotes {
		share, cancel := ctx, func() {}
		if deadline, ok := ctx.Deadline(); ok && i < len(remotes)-1 {
			share, cancel = context.WithTimeout(ctx, max(time.Until(deadline)/time.Duration(len(remotes)-i), 2*time.Second))
		}
		c, failure := d.connect(share, network, d.LocalAddr, remote)
		if cancel(); failure == nil {
			return c, nil
		} else if err == nil {
			err = failure
		}
	}
	return nil, err
}

// bound adds the dialer's own limits to ctx.
func (d *Dialer) bound(ctx context.Context) (context.Context, context.CancelFunc) {
	deadline := d.Deadline
	if d.Timeout != 0 && (deadline.IsZero() || d.Timeout < time.Until(deadline)) {
		deadline = time.Now().Add(d.Timeout)
	}
	if deadline.IsZero() {
		return ctx, func() {}
	}
	return context.WithDeadline(ctx, deadline)
}

func (d *Dialer) connect(ctx context.Context, network string, local, remote Addr) (Conn, error) {
	p := plan{network, local, remote, d.Control, keepAlive(d.KeepAlive, d.KeepAliveConfig)}
	if d.ControlContext != nil {
		p.control = func(network, address string, c syscall.RawConn) error {
			return d.ControlContext(ctx, network, address, c)
		}
	}
	var s *socket
	var err error
	switch {
	case remote == nil:
		err = errMissingAddress
	case protocolOf(network) != protocolOf(cmp.Or(remote.Network(), "unix")):
		err = UnknownNetworkError(network)
	case local != nil && protocolOf(network) != protocolOf(cmp.Or(local.Network(), "unix")):
		err = &AddrError{"mismatched local address type", local.String()}
	case ctx.Err() != nil:
		err = contextError{ctx.Err()}
	default:
		s, err = p.open(ctx)
	}
	if err != nil {
		return nil, &OpError{"dial", network, local, remote, err}
	}
	return s.asConn(), nil
}

// dialAs connects to an address that needs no lookup, and returns the connection with its own type.
func dialAs[C Conn](ctx context.Context, d *Dialer, network string, local, remote Addr) (C, error) {
	ctx, cancel := d.bound(ctx)
	defer cancel()
	c, err := d.connect(ctx, network, local, remote)
	concrete, _ := c.(C)
	return concrete, err
}

func unlessZero(network string, a netip.AddrPort) Addr {
	if a == (netip.AddrPort{}) {
		return nil
	}
	return typed(network, TCPAddrFromAddrPort(a))
}

// DialTCP connects from laddr, unless that is zero, to raddr.
func (d *Dialer) DialTCP(ctx context.Context, network string, laddr netip.AddrPort, raddr netip.AddrPort) (*TCPConn, error) {
	return dialAs[*TCPConn](ctx, d, network, unlessZero("tcp", laddr), unlessZero("tcp", raddr))
}

// DialUDP connects from laddr, unless that is zero, to raddr.
func (d *Dialer) DialUDP(ctx context.Context, network string, laddr netip.AddrPort, raddr netip.AddrPort) (*UDPConn, error) {
	return dialAs[*UDPConn](ctx, d, network, unlessZero("udp", laddr), unlessZero("udp", raddr))
}

// DialUnix connects from laddr, unless that is nil, to raddr.
func (d *Dialer) DialUnix(ctx context.Context, network string, laddr *UnixAddr, raddr *UnixAddr) (*UnixConn, error) {
	return dialAs[*UnixConn](ctx, d, network, laddr.orNil(), raddr.orNil())
}

// DialTCP connects from laddr, unless that is nil, to raddr.
func DialTCP(network string, laddr, raddr *TCPAddr) (*TCPConn, error) {
	return dialAs[*TCPConn](context.Background(), new(Dialer), network, typed("tcp", laddr), typed("tcp", raddr))
}

// DialUDP connects from laddr, unless that is nil, to raddr.
func DialUDP(network string, laddr, raddr *UDPAddr) (*UDPConn, error) {
	return dialAs[*UDPConn](context.Background(), new(Dialer), network, laddr.orNil(), raddr.orNil())
}

// DialUnix connects from laddr, unless that is nil, to raddr.
func DialUnix(network string, laddr, raddr *UnixAddr) (*UnixConn, error) {
	return new(Dialer).DialUnix(context.Background(), network, laddr, raddr)
}
