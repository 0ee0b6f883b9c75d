package net

import (
	"cmp"
	"context"
	"net/netip"
	"strconv"
	"strings"
	"syscall"
)

// SplitHostPort splits "host:port" or "[host]:port".
func SplitHostPort(hostport string) (host, port string, err error) {
	problem, colon := "", strings.LastIndexByte(hostport, ':')
	if colon < 0 {
		return "", "", &AddrError{"missing port in address", hostport}
	}
	host, port = hostport[:colon], hostport[colon+1:]
	if hostport[0] == '[' {
		inside, after, closed := strings.Cut(hostport[1:], "]")
		switch host = inside; {
		case !closed:
			problem = "missing ']' in address"
		case !strings.HasPrefix(after, ":"):
			problem = "missing port in address"
		case after[1:] != port:
			problem = "too many colons in address"
		}
	} else if strings.Contains(host, ":") {
		problem = "too many colons in address"
	}
	for _, bracket := range [...]string{"[", "]"} {
		if problem == "" && (strings.Contains(host, bracket) || strings.Contains(port, bracket)) {
			problem = "unexpected '" + bracket + "' in address"
		}
	}
	if problem != "" {
		return "", "", &AddrError{problem, hostport}
	}
	return host, port, nil
}

// JoinHostPort returns "host:port", with the host in brackets if it holds a colon.
func JoinHostPort(host, port string) string {
	if strings.Contains(host, ":") {
		return "[" + host + "]:" + port
	}
	return host + ":" + port
}

// An IPAddr is an address with its IPv6 zone.
type IPAddr struct {
	IP   IP
	Zone string
}

// Network returns "ip".
func (a *IPAddr) Network() string { return "ip" }

// String writes the address and its zone.
func (a *IPAddr) String() string {
	if a == nil {
		return "<nil>"
	}
	text := ""
	if len(a.IP) > 0 {
		text = a.IP.String()
	}
	if a.Zone != "" {
		text += "%" + a.Zone
	}
	return text
}

// A TCPAddr is one end of a TCP connection.
type TCPAddr struct {
	IP   IP
	Port int
	Zone string
}

// TCPAddrFromAddrPort converts an address.
func TCPAddrFromAddrPort(addr netip.AddrPort) *TCPAddr {
	return &TCPAddr{addr.Addr().AsSlice(), int(addr.Port()), addr.Addr().Zone()}
}

// AddrPort converts the address.
func (a *TCPAddr) AddrPort() netip.AddrPort {
	if a == nil {
		return netip.AddrPort{}
	}
	ip, _ := netip.AddrFromSlice(a.IP)
	return netip.AddrPortFrom(ip.WithZone(a.Zone), uint16(a.Port))
}

// Network returns "tcp".
func (a *TCPAddr) Network() string { return "tcp" }

// String writes "host:port".
func (a *TCPAddr) String() string {
	if a == nil {
		return "<nil>"
	}
	return JoinHostPort((&IPAddr{a.IP, a.Zone}).String(), strconv.Itoa(a.Port))
}

// A UDPAddr is the address of a UDP socket.
type UDPAddr struct {
	IP   IP
	Port int
	Zone string
}

// UDPAddrFromAddrPort converts an address.
func UDPAddrFromAddrPort(addr netip.AddrPort) *UDPAddr { return (*UDPAddr)(TCPAddrFromAddrPort(addr)) }

// AddrPort converts the address.
func (a *UDPAddr) AddrPort() netip.AddrPort { return (*TCPAddr)(a).AddrPort() }

// Network returns "udp".
func (a *UDPAddr) Network() string { return "udp" }

// String writes "host:port".
func (a *UDPAddr) String() string { return (*TCPAddr)(a).String() }

// A UnixAddr is the address of a Unix socket.
type UnixAddr struct {
	Name string
	Net  string
}

// Network returns Net.
func (a *UnixAddr) Network() string { return a.Net }

// String returns Name.
func (a *UnixAddr) String() string {
	if a == nil {
		return "<nil>"
	}
	return a.Name
}

// protocolOf returns "tcp", "udp", "ip" or "unix", or "" if there is no such network.
func protocolOf(network string) string {
	switch network {
	case "tcp", "tcp4", "tcp6", "udp", "udp4", "udp6", "ip", "ip4", "ip6":
		return strings.TrimRight(network, "46")
	case "unix", "unixgram", "unixpacket":
		return "unix"
	}
	return ""
}

// suits reports whether a network, which may end in 4 or 6, can reach ip.
func suits(network string, ip IP) bool {
	if ip.To4() != nil {
		return !strings.HasSuffix(network, "6")
	}
	return !strings.HasSuffix(network, "4")
}

// inet views a TCP or UDP address as the former. It returns nil for any other.
func inet(a Addr) *TCPAddr {
	switch a := a.(type) {
	case *TCPAddr:
		return a
	case *UDPAddr:
		return (*TCPAddr)(a)
	}
	return nil
}

// typed gives an address the type that its network uses.
func typed(network string, a *TCPAddr) Addr {
	if a == nil {
		return nil
	} else if protocolOf(network) == "udp" {
		return (*UDPAddr)(a)
	}
	return a
}

// resolve returns every address that a name stands for, with IPv4 first.
func (r *Resolver) resolve(ctx context.Context, network, address string) (found []Addr, err error) {
	switch protocolOf(network) {
	case "unix":
		return []Addr{&UnixAddr{address, network}}, nil
	case "", "ip":
		return nil, UnknownNetworkError(network)
	}
	host, service, err := SplitHostPort(cmp.Or(address, ":"))
	if err != nil {
		return nil, err
	}
	port, err := r.LookupPort(ctx, network, service)
	if err != nil {
		return nil, err
	}
	hosts, err := r.suitableHosts(ctx, network, host)
	for _, host := range hosts {
		found = append(found, typed(network, &TCPAddr{host.IP, port, host.Zone}))
	}
	return found, err
}

func (r *Resolver) suitableHosts(ctx context.Context, network, host string) (found []IPAddr, err error) {
	if host == "" {
		return []IPAddr{{}}, nil
	}
	all, err := r.lookupHost(ctx, network, host)
	for _, a := range all {
		if suits(network, a.IP) || a.IP.IsUnspecified() {
			found = append(found, a)
		}
	}
	if err == nil && found == nil {
		err = &AddrError{"no suitable address found", host}
	}
	return found, err
}

func resolveOne(protocol, network, address string) (*TCPAddr, error) {
	if network = cmp.Or(network, protocol); protocolOf(network) != protocol {
		return nil, UnknownNetworkError(network)
	}
	found, err := DefaultResolver.resolve(context.Background(), network, address)
	if err != nil {
		return nil, err
	}
	return inet(found[0]), nil
}

// ResolveTCPAddr looks up "host:port", and returns one of its addresses.
func ResolveTCPAddr(network, address string) (*TCPAddr, error) {
	return resolveOne("tcp", network, address)
}

// ResolveUDPAddr looks up "host:port", and returns one of its addresses.
func ResolveUDPAddr(network, address string) (*UDPAddr, error) {
	a, err := resolveOne("udp", network, address)
	return (*UDPAddr)(a), err
}

// ResolveIPAddr looks up a host for the network "ip", "ip4" or "ip6", and returns one of its addresses.
func ResolveIPAddr(network, address string) (*IPAddr, error) {
	if network, _, _ = strings.Cut(cmp.Or(network, "ip"), ":"); protocolOf(network) != "ip" {
		return nil, UnknownNetworkError(network)
	}
	found, err := DefaultResolver.suitableHosts(context.Background(), network, address)
	if err != nil {
		return nil, err
	}
	return &found[0], nil
}

// ResolveUnixAddr returns the address of a Unix socket.
func ResolveUnixAddr(network, address string) (*UnixAddr, error) {
	if protocolOf(network) != "unix" {
		return nil, UnknownNetworkError(network)
	}
	return &UnixAddr{address, network}, nil
}

// kernelAddress converts an address for a socket of the given family.
func kernelAddress(family int, a Addr) (syscall.Sockaddr, error) {
	if a, ok := a.(*UnixAddr); ok {
		return &syscall.SockaddrUnix{Name: a.Name}, nil
	}
	end := inet(a)
	ip := end.IP.value()
	switch anywhere := len(end.IP) == 0 || ip.IsUnspecified(); {
	case family == syscall.AF_INET && anywhere:
		return &syscall.SockaddrInet4{Port: end.Port}, nil
	case family == syscall.AF_INET && ip.Is4():
		return &syscall.SockaddrInet4{Port: end.Port, Addr: ip.As4()}, nil
	case family == syscall.AF_INET:
		return nil, &AddrError{"non-IPv4 address", end.IP.String()}
	case anywhere:
		return &syscall.SockaddrInet6{Port: end.Port}, nil
	case ip.IsValid():
		return &syscall.SockaddrInet6{Port: end.Port, ZoneId: zoneIndex(end.Zone), Addr: ip.As16()}, nil
	}
	return nil, &AddrError{"non-IPv6 address", end.IP.String()}
}

// fromKernel converts an address of a socket on the given network. It may return nil.
func fromKernel(network string, a syscall.Sockaddr) Addr {
	switch a := a.(type) {
	case *syscall.SockaddrInet4:
		return typed(network, &TCPAddr{a.Addr[:], a.Port, ""})
	case *syscall.SockaddrInet6:
		return typed(network, &TCPAddr{a.Addr[:], a.Port, zoneName(a.ZoneId)})
	case *syscall.SockaddrUnix:
		return &UnixAddr{a.Name, network}
	}
	return nil
}
