package net

import (
	"net/netip"
	"syscall"
)

// A UDPConn is a UDP socket. Each read takes one datagram, and drops what does not fit.
type UDPConn struct{ conn }

func (a *UDPAddr) orNil() Addr { return typed("udp", (*TCPAddr)(a)) }

// ReadFrom waits for a datagram, and returns its sender.
func (c *UDPConn) ReadFrom(b []byte) (int, Addr, error) {
	m, err := c.s.receive(b, nil)
	return m.n, m.from, err
}

// ReadFromUDP is ReadFrom with a more exact type.
func (c *UDPConn) ReadFromUDP(b []byte) (n int, addr *UDPAddr, err error) {
	n, _, _, addr, err = c.ReadMsgUDP(b, nil)
	return n, addr, err
}

// ReadFromUDPAddrPort is ReadFrom with a more exact type.
func (c *UDPConn) ReadFromUDPAddrPort(b []byte) (n int, addr netip.AddrPort, err error) {
	n, _, _, addr, err = c.ReadMsgUDPAddrPort(b, nil)
	return n, addr, err
}

// ReadMsgUDP is like ReadFromUDP, and also reads control data into oob.
func (c *UDPConn) ReadMsgUDP(b, oob []byte) (n, oobn, flags int, addr *UDPAddr, err error) {
	m, err := c.s.receive(b, oob)
	return m.n, m.oobn, m.flags, (*UDPAddr)(inet(m.from)), err
}

// ReadMsgUDPAddrPort is ReadMsgUDP with another type of address.
func (c *UDPConn) ReadMsgUDPAddrPort(b, oob []byte) (n, oobn, flags int, addr netip.AddrPort, err error) {
	m, err := c.s.receive(b, oob)
	return m.n, m.oobn, m.flags, inet(m.from).AddrPort(), err
}

// WriteTo sends a datagram to a *UDPAddr.
func (c *UDPConn) WriteTo(b []byte, addr Addr) (int, error) {
	if addr, ok := addr.(*UDPAddr); ok {
		return c.WriteToUDP(b, addr)
	}
	return 0, &OpError{"write", c.s.network, c.s.local, addr, syscall.EINVAL}
}

// WriteToUDP is WriteTo with a more exact type.
func (c *UDPConn) WriteToUDP(b []byte, addr *UDPAddr) (int, error) {
	n, _, err := c.WriteMsgUDP(b, nil, addr)
	return n, err
}

// WriteToUDPAddrPort is WriteTo with another type of address.
func (c *UDPConn) WriteToUDPAddrPort(b []byte, addr netip.AddrPort) (int, error) {
	n, _, err := c.WriteMsgUDPAddrPort(b, nil, addr)
	return n, err
}

// WriteMsgUDP sends a datagram with control data. The address is nil if c is connected.
func (c *UDPConn) WriteMsgUDP(b, oob []byte, addr *UDPAddr) (n, oobn int, err error) {
	return c.s.send(b, oob, addr.orNil())
}

// WriteMsgUDPAddrPort is WriteMsgUDP with another type of address.
func (c *UDPConn) WriteMsgUDPAddrPort(b, oob []byte, addr netip.AddrPort) (n, oobn int, err error) {
	return c.s.send(b, oob, unlessZero("udp", addr))
}
