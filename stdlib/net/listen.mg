package net

import (
	"cmp"
	"context"
	"internal/poll"
	"os"
	"runtime"
	"syscall"
	"time"
)

// A ListenConfig holds options for listening. Its fields are like a Dialer's.
type ListenConfig struct {
	Control         func(network, address string, c syscall.RawConn) error
	KeepAlive       time.Duration
	KeepAliveConfig KeepAliveConfig
}

// Listen waits for connections at an address. An empty host means every address of this machine, and
// port 0 any free port.
func Listen(network, address string) (Listener, error) {
	return new(ListenConfig).Listen(context.Background(), network, address)
}

// ListenPacket waits for datagrams at an address.
func ListenPacket(network, address string) (PacketConn, error) {
	return new(ListenConfig).ListenPacket(context.Background(), network, address)
}

// Listen is the function Listen with options. The context bounds only the lookup.
func (lc *ListenConfig) Listen(ctx context.Context, network, address string) (Listener, error) {
	s, err := lc.listenByName(ctx, network, address, false)
	if err != nil {
		return nil, err
	}
	return s.asListener(true), nil
}

// ListenPacket is the function ListenPacket with options. The context bounds only the lookup.
func (lc *ListenConfig) ListenPacket(ctx context.Context, network, address string) (PacketConn, error) {
	s, err := lc.listenByName(ctx, network, address, true)
	if err != nil {
		return nil, err
	}
	return s.asConn().(PacketConn), nil
}

func (lc *ListenConfig) listenByName(ctx context.Context, network, address string, datagrams bool) (*socket, error) {
	locals, err := DefaultResolver.resolve(ctx, network, address)
	if err != nil {
		return nil, &OpError{Op: "listen", Net: network, Err: err}
	}
	return lc.listen(network, locals[0], datagrams)
}

func (lc *ListenConfig) listen(network string, local Addr, datagrams bool) (s *socket, err error) {
	switch _, kind := socketType(network); {
	case local == nil:
		err = errMissingAddress
	case protocolOf(network) != protocolOf(cmp.Or(local.Network(), "unix")):
		err = UnknownNetworkError(network)
	case datagrams != (kind == poll.Datagrams):
		err = &AddrError{"unexpected address type", local.String()}
	default:
		p := plan{network, local, nil, lc.Control, keepAlive(lc.KeepAlive, lc.KeepAliveConfig)}
		s, err = p.open(context.Background())
	}
	if err != nil {
		return nil, &OpError{"listen", network, nil, local, err}
	}
	return s, nil
}

func (s *socket) asListener(ownsFile bool) Listener {
	if s.family != syscall.AF_UNIX {
		return &TCPListener{endpoint{s}}
	}
	l := &UnixListener{endpoint: endpoint{s}}
	l.SetUnlinkOnClose(ownsFile)
	return l
}

// ListenTCP is Listen for an address that needs no lookup; nil means any.
func ListenTCP(network string, laddr *TCPAddr) (*TCPListener, error) {
	s, err := new(ListenConfig).listen(network, cmp.Or(laddr, new(TCPAddr)), false)
	if err != nil {
		return nil, err
	}
	return &TCPListener{endpoint{s}}, nil
}

// ListenUDP is ListenPacket for an address that needs no lookup; nil means any.
func ListenUDP(network string, laddr *UDPAddr) (*UDPConn, error) {
	s, err := new(ListenConfig).listen(network, cmp.Or(laddr, new(UDPAddr)), true)
	if err != nil {
		return nil, err
	}
	return s.asConn().(*UDPConn), nil
}

// ListenUnix is Listen for a Unix socket.
func ListenUnix(network string, laddr *UnixAddr) (*UnixListener, error) {
	s, err := new(ListenConfig).listen(network, laddr.orNil(), false)
	if err != nil {
		return nil, err
	}
	return s.asListener(true).(*UnixListener), nil
}

// ListenUnixgram is ListenPacket for a Unix socket.
func ListenUnixgram(network string, laddr *UnixAddr) (*UnixConn, error) {
	s, err := new(ListenConfig).listen(network, laddr.orNil(), true)
	if err != nil {
		return nil, err
	}
	return s.asConn().(*UnixConn), nil
}

// FileConn returns a connection on a copy of f's descriptor.
func FileConn(f *os.File) (c Conn, err error) {
	s, err := copySocket(f)
	if err != nil {
		return nil, err
	}
	return s.asConn(), nil
}

// FileListener returns a listener on a copy of f's descriptor.
func FileListener(f *os.File) (ln Listener, err error) {
	s, err := copySocket(f)
	if err != nil {
		return nil, err
	}
	return s.asListener(false), nil
}

// FilePacketConn returns a connection for datagrams on a copy of f's descriptor.
func FilePacketConn(f *os.File) (c PacketConn, err error) {
	s, err := copySocket(f)
	if err != nil {
		return nil, err
	} else if s.fd.Kind == poll.TCP {
		s.close()
		return nil, s.wrap("file", syscall.EINVAL)
	}
	return s.asConn().(PacketConn), nil
}

func copySocket(f *os.File) (*socket, error) {
	original := poll.FD{Number: int(f.Fd())}
	family, _ := syscall.GetsockoptInt(original.Number, syscall.SOL_SOCKET, syscall.SO_DOMAIN)
	kernelType, err := syscall.GetsockoptInt(original.Number, syscall.SOL_SOCKET, syscall.SO_TYPE)
	for _, network := range [...]string{"tcp", "udp", "unix", "unixgram", "unixpacket"} {
		if wanted, _ := socketType(network); wanted != kernelType || (family == syscall.AF_UNIX) != (protocolOf(network) == "unix") {
			continue
		}
		var fd int
		if fd, err = original.Dup(); err != nil {
			break
		}
		runtime.KeepAlive(f)
		s := adopt(fd, network, family)
		if s.learnAddresses(); network == "tcp" {
			s.setOptions(syscall.IPPROTO_TCP, syscall.TCP_NODELAY, 1)
			s.setKeepAlive(KeepAliveConfig{Enable: true})
		}
		if err = cmp.Or(syscall.SetNonblock(fd, true), s.fd.Register()); err == nil {
			return s, nil
		}
		s.close()
	}
	return nil, &OpError{"file", "file+net", nil, &UnixAddr{f.Name(), "file+net"}, cmp.Or(err, error(syscall.EPROTONOSUPPORT))}
}
