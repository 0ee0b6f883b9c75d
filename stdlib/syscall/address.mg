package syscall

import "unsafe"

// A Sockaddr is the address of a socket: a *SockaddrInet4, *SockaddrInet6 or *SockaddrUnix.
type Sockaddr interface {
	encode(raw *rawAddress) error
}

// SockaddrInet4 is an IPv4 address and port.
type SockaddrInet4 struct {
	Port int
	Addr [4]byte
}

// SockaddrInet6 is an IPv6 address and port.
type SockaddrInet6 struct {
	Port   int
	ZoneId uint32
	Addr   [16]byte
}

// SockaddrUnix is the path of a Unix socket, or "@" and a name in the abstract namespace.
type SockaddrUnix struct {
	Name string
}

// A rawAddress is an address as the kernel takes and gives it.
type rawAddress struct {
	size   uint32
	family uint16
	data   [SizeofSockaddrAny - 2]byte
}

func emptyAddress() *rawAddress { return &rawAddress{size: SizeofSockaddrAny} }

func encodeAddress(sa Sockaddr) (*rawAddress, error) {
	raw := new(rawAddress)
	if sa == nil {
		return raw, nil
	}
	return raw, sa.encode(raw)
}

// start returns the address of the struct sockaddr, or nil if there is none.
func (raw *rawAddress) start() unsafe.Pointer {
	if raw.size == 0 {
		return nil
	}
	return unsafe.Pointer(&raw.family)
}

func (raw *rawAddress) setPort(port int) error {
	if port < 0 || port > 0xffff {
		return EINVAL
	}
	raw.data[0], raw.data[1] = byte(port>>8), byte(port)
	return nil
}

func (sa *SockaddrInet4) encode(raw *rawAddress) error {
	raw.size, raw.family = SizeofSockaddrInet4, AF_INET
	(*RawSockaddrInet4)(raw.start()).Addr = sa.Addr
	return raw.setPort(sa.Port)
}

func (sa *SockaddrInet6) encode(raw *rawAddress) error {
	raw.size = SizeofSockaddrInet6
	*(*RawSockaddrInet6)(raw.start()) = RawSockaddrInet6{Family: AF_INET6, Addr: sa.Addr, Scope_id: sa.ZoneId}
	return raw.setPort(sa.Port)
}

func (sa *SockaddrUnix) encode(raw *rawAddress) error {
	raw.size, raw.family = uint32(2+copy(raw.data[:], sa.Name)), AF_UNIX
	if raw.data[0] == '@' {
		raw.data[0] = 0
	}
	if raw.data[0] != 0 {
		raw.size++ // A path ends with a zero; an abstract name does not.
	}
	if raw.size > SizeofSockaddrUnix {
		return EINVAL
	}
	return nil
}

// decode returns nil if the kernel gave no address.
func (raw *rawAddress) decode() (Sockaddr, error) {
	port := int(raw.data[0])<<8 | int(raw.data[1])
	switch raw.family {
	case AF_UNSPEC:
		return nil, nil
	case AF_INET:
		return &SockaddrInet4{port, (*RawSockaddrInet4)(raw.start()).Addr}, nil
	case AF_INET6:
		address := (*RawSockaddrInet6)(raw.start())
		return &SockaddrInet6{port, address.Scope_id, address.Addr}, nil
	case AF_UNIX:
		if raw.data[0] == 0 {
			raw.data[0] = '@'
		}
		return &SockaddrUnix{untilZero(raw.data[:])}, nil
	}
	return nil, EAFNOSUPPORT
}
