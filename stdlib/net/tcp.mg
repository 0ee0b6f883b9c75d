package net

import (
	"cmp"
	"io"
	"syscall"
	"time"
)

// A TCPConn is a TCP connection.
type TCPConn struct{ conn }

// CloseRead stops reading.
func (c *TCPConn) CloseRead() error { return c.s.shutdown(syscall.SHUT_RD) }

// CloseWrite tells the other end that nothing more will be written.
func (c *TCPConn) CloseWrite() error { return c.s.shutdown(syscall.SHUT_WR) }

// ReadFrom copies all of r to the connection.
func (c *TCPConn) ReadFrom(r io.Reader) (int64, error) { return io.Copy(&c.conn, r) }

// WriteTo copies the rest of the connection to w.
func (c *TCPConn) WriteTo(w io.Writer) (int64, error) { return io.Copy(w, &c.conn) }

// SetNoDelay says whether data is sent at once, as it is by default, or gathered into fewer packets.
func (c *TCPConn) SetNoDelay(noDelay bool) error {
	return c.s.setOptions(syscall.IPPROTO_TCP, syscall.TCP_NODELAY, flag(noDelay))
}

// SetLinger says what Close does with unsent data: if sec is negative it is sent in the background,
// if zero it is dropped, and otherwise Close waits that many seconds for it.
func (c *TCPConn) SetLinger(sec int) error {
	linger := syscall.Linger{Onoff: int32(flag(sec >= 0)), Linger: int32(max(sec, 0))}
	return c.s.wrap("set", fromCall("setsockopt", c.s.fd.Control(func(fd int) error {
		return syscall.SetsockoptLinger(fd, syscall.SOL_SOCKET, syscall.SO_LINGER, &linger)
	})))
}

// A KeepAliveConfig says how an idle connection is probed. A field that is zero means 15 seconds or 9
// probes, and one that is negative leaves the setting as it is.
type KeepAliveConfig struct {
	Enable   bool
	Idle     time.Duration
	Interval time.Duration
	Count    int
}

// keepAlive combines the two ways in which a Dialer or a ListenConfig can ask for probes.
func keepAlive(idle time.Duration, config KeepAliveConfig) KeepAliveConfig {
	if config.Enable {
		return config
	}
	return KeepAliveConfig{Enable: idle >= 0, Idle: idle}
}

func (s *socket) setKeepAlive(config KeepAliveConfig) error {
	return cmp.Or(
		s.setOptions(syscall.SOL_SOCKET, syscall.SO_KEEPALIVE, flag(config.Enable)),
		s.setProbes(syscall.TCP_KEEPIDLE, probeSeconds(config.Idle)),
		s.setProbes(syscall.TCP_KEEPINTVL, probeSeconds(config.Interval)),
		s.setProbes(syscall.TCP_KEEPCNT, cmp.Or(config.Count, 9)))
}

func probeSeconds(d time.Duration) int {
	if d < 0 {
		return -1
	}
	return cmp.Or(int((d+time.Second-1)/time.Second), 15)
}

func (s *socket) setProbes(option, value int) error {
	if value < 0 {
		return nil
	}
	return s.setOptions(syscall.IPPROTO_TCP, option, value)
}

// SetKeepAlive turns probes of an idle connection on or off.
func (c *TCPConn) SetKeepAlive(keepalive bool) error {
	return c.s.setKeepAlive(KeepAliveConfig{keepalive, -1, -1, -1})
}

// SetKeepAlivePeriod sets the idle time before the first probe.
func (c *TCPConn) SetKeepAlivePeriod(d time.Duration) error {
	return c.s.setProbes(syscall.TCP_KEEPIDLE, probeSeconds(d))
}

// SetKeepAliveConfig sets everything about probes.
func (c *TCPConn) SetKeepAliveConfig(config KeepAliveConfig) error { return c.s.setKeepAlive(config) }

// A TCPListener waits for TCP connections.
type TCPListener struct{ endpoint }

// Addr returns the address that it listens at.
func (l *TCPListener) Addr() Addr { return l.s.local }

// Accept waits for the next connection.
func (l *TCPListener) Accept() (Conn, error) { return l.accept() }

// AcceptTCP is Accept with a more exact type.
func (l *TCPListener) AcceptTCP() (*TCPConn, error) {
	c, err := l.accept()
	tcp, _ := c.(*TCPConn)
	return tcp, err
}

func (e *endpoint) accept() (Conn, error) {
	s, err := e.s.accept()
	if err != nil {
		return nil, err
	}
	return s.asConn(), nil
}
