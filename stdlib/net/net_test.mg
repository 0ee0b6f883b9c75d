package net_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/netip"
	"os"
	"strings"
	"syscall"
	"testing"
	"time"
)

func results(values ...any) string { return strings.TrimSuffix(fmt.Sprintln(values...), "\n") }

func expect(t *testing.T, got any, want string) {
	t.Helper()
	if text := fmt.Sprint(got); text != want {
		t.Errorf("got %s, want %s", text, want)
	}
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func connected(t *testing.T, network, address string) (client, server net.Conn) {
	l, err := net.Listen(network, address)
	if network == "tcp6" && err != nil {
		t.Skip("no IPv6:", err)
	}
	defer must(l, err).Close()
	client = must(net.Dial(network, l.Addr().String()))
	server = must(l.Accept())
	t.Cleanup(func() { client.Close(); server.Close() })
	return client, server
}

func TestAddresses(t *testing.T) {
	expect(t, results(net.SplitHostPort("[fe80::1%lo]:80")), "fe80::1%lo 80 <nil>")
	expect(t, results(net.SplitHostPort("::1:80")), "  address ::1:80: too many colons in address")
	expect(t, results(net.ParseIP("::ffff:1.2.3.4"), net.ParseIP("2001:DB8:0:0:1:0:0:1"), net.ParseIP("1.2.3.04")), "1.2.3.4 2001:db8::1:0:0:1 <nil>")
	ip, network, _ := net.ParseCIDR("172.17.3.4/12")
	expect(t, results(network, network.Contains(ip), network.Contains(net.IPv4(172, 32, 0, 0)), ip.IsPrivate()), "172.16.0.0/12 true false true")
	expect(t, results(net.ParseMAC("0000.5e00.5301")), "00:00:5e:00:53:01 <nil>")
	expect(t, results(net.ResolveTCPAddr("tcp", "127.0.0.1:http")), "127.0.0.1:80 <nil>")
	expect(t, results(net.Dial("tcp", "127.0.0.1:70000")), "<nil> dial tcp: address 70000: invalid port")
	expect(t, results(net.Listen("carrier", ":0")), "<nil> listen carrier: unknown network carrier")
}

func TestAddressValues(t *testing.T) {
	prefix, last := netip.MustParsePrefix("10.1.2.3/23"), netip.MustParseAddr("10.1.3.255")
	expect(t, results(prefix.Masked(), prefix.Contains(last), prefix.Contains(last.Next()), prefix.Overlaps(netip.MustParsePrefix("10.0.0.0/8"))),
		"10.1.2.0/23 true false true")
	expect(t, results(netip.ParseAddrPort("[::ffff:1.2.3.4%z]:5")), "[::ffff:1.2.3.4%z]:5 <nil>")
	expect(t, results(netip.ParseAddr("1::2::3")), `invalid IP ParseAddr("1::2::3"): multiple :: in address (at ":3")`)
	expect(t, results(netip.IPv4Unspecified().Prev().IsValid(), netip.IPv6Loopback().StringExpanded()), "false 0000:0000:0000:0000:0000:0000:0000:0001")
}

func TestStreams(t *testing.T) {
	for network, address := range map[string]string{"tcp": "127.0.0.1:0", "tcp6": "[::1]:0", "unix": t.TempDir() + "/s"} {
		t.Run(network, func(t *testing.T) {
			client, server := connected(t, network, address)
			expect(t, client.RemoteAddr(), server.LocalAddr().String())
			go func() {
				client.Write(make([]byte, 3<<20))
				client.(interface{ CloseWrite() error }).CloseWrite()
			}()
			expect(t, results(io.Copy(io.Discard, server)), "3145728 <nil>")
			client.SetReadDeadline(time.Now().Add(time.Millisecond))
			_, err := client.Read(make([]byte, 1))
			expect(t, results(errors.Is(err, os.ErrDeadlineExceeded), err.(net.Error).Timeout()), "true true")
			client.Close()
			expect(t, errors.Is(client.Close(), net.ErrClosed), "true")
		})
	}
}

// A short read makes the next one wait for the poller first, which must not hide what lay behind it.
func TestNothingIsLostBehindAShortRead(t *testing.T) {
	for round := range 100 {
		client, server := connected(t, "tcp", "127.0.0.1:0")
		client.Write([]byte("ab"))
		if round%2 == 1 {
			must(client.(*net.TCPConn).SyscallConn()).Control(func(fd uintptr) { syscall.Sendto(int(fd), []byte("!"), syscall.MSG_OOB, nil) })
			client.Write([]byte("c"))
		} else {
			client.Write([]byte("c"))
			client.Close()
		}
		if round < 4 {
			time.Sleep(20 * time.Millisecond) // Let the poller use up the events.
		}
		buffer := make([]byte, 64)
		n := must(io.ReadAtLeast(server, buffer, 3))
		if expect(t, string(buffer[:n]), "abc"); round%2 == 0 {
			expect(t, results(server.Read(buffer)), "0 EOF")
		}
	}
}

func TestDistantDeadlines(t *testing.T) {
	client, server := connected(t, "tcp", "127.0.0.1:0")
	for _, deadline := range []time.Time{time.Now().Add(1<<63 - 1), time.Now().Add(1 << 61), time.Unix(1<<40, 0)} {
		server.SetDeadline(deadline)
		time.AfterFunc(time.Millisecond, func() { client.Write([]byte{1}) })
		expect(t, results(server.Read(make([]byte, 1))), "1 <nil>")
	}
	for _, deadline := range []time.Time{time.Now().Add(-1 << 61), time.Unix(-1<<40, 0)} {
		server.SetDeadline(deadline)
		_, err := server.Write([]byte{1})
		expect(t, os.IsTimeout(err), "true")
	}
}

func TestDialFailures(t *testing.T) {
	fd := must(syscall.Socket(syscall.AF_INET, syscall.SOCK_STREAM, 0)) // It holds a port, and never listens.
	defer syscall.Close(fd)
	syscall.Bind(fd, &syscall.SockaddrInet4{Addr: [4]byte{127, 0, 0, 1}})
	address := fmt.Sprint("127.0.0.1:", must(syscall.Getsockname(fd)).(*syscall.SockaddrInet4).Port)
	expect(t, results(net.Dial("tcp", address)), "<nil> dial tcp "+address+": connect: connection refused")
	ctx, cancel := context.WithCancel(context.Background())
	cancel()
	_, err := new(net.Dialer).DialContext(ctx, "tcp", address)
	expect(t, errors.Is(err, context.Canceled), "true")
}

func TestDatagrams(t *testing.T) {
	server := must(net.ListenPacket("udp", "127.0.0.1:0"))
	defer server.Close()
	client := must(net.DialUDP("udp", nil, server.LocalAddr().(*net.UDPAddr)))
	defer client.Close()
	client.Write([]byte("too long"))
	buffer := make([]byte, 3)
	n, from, _ := server.ReadFrom(buffer)
	expect(t, results(string(buffer[:n]), from), "too "+client.LocalAddr().String())
	server.WriteTo(nil, from)
	expect(t, results(client.Read(buffer)), "0 <nil>")
	_, err := client.WriteTo(buffer, from)
	expect(t, errors.Is(err, net.ErrWriteToConnected), "true")
}

func TestPassingAConnection(t *testing.T) {
	sender, receiver := connected(t, "unix", t.TempDir()+"/s")
	client, server := connected(t, "tcp", "127.0.0.1:0")
	file := must(server.(*net.TCPConn).File())
	defer file.Close()
	sender.(*net.UnixConn).WriteMsgUnix([]byte{0}, syscall.UnixRights(int(file.Fd())), nil)
	control := make([]byte, 64)
	_, size, _, _, _ := receiver.(*net.UnixConn).ReadMsgUnix(make([]byte, 1), control)
	fds := must(syscall.ParseUnixRights(&must(syscall.ParseSocketControlMessage(control[:size]))[0]))
	passed := os.NewFile(uintptr(fds[0]), "passed")
	defer passed.Close()
	copied := must(net.FileConn(passed))
	defer copied.Close()
	copied.Write([]byte{9})
	expect(t, results(io.ReadAll(io.LimitReader(client, 1))), "[9] <nil>")
}

func TestPipe(t *testing.T) {
	a, b := net.Pipe()
	b.SetDeadline(time.Now().Add(time.Millisecond))
	expect(t, results(b.Write([]byte{1})), "0 write pipe: i/o timeout")
	b.SetDeadline(time.Time{})
	go func() {
		(&net.Buffers{{1}, {}, {2, 3}}).WriteTo(a)
		a.Close()
	}()
	expect(t, results(io.ReadAll(b)), "[1 2 3] <nil>")
}

func TestLoopbackInterface(t *testing.T) {
	lo := must(net.InterfaceByName("lo"))
	expect(t, results(lo.Flags&net.FlagLoopback, must(lo.Addrs())[0]), "loopback 127.0.0.1/8")
}

func TestBuffersMakeOneDatagram(t *testing.T) {
	server := must(net.ListenPacket("udp", "127.0.0.1:0"))
	defer server.Close()
	(&net.Buffers{[]byte("head"), []byte("body")}).WriteTo(must(net.Dial("udp", server.LocalAddr().String())))
	n, _, _ := server.ReadFrom(make([]byte, 100))
	expect(t, n, "8")
}

func TestSocketsThatPassThroughFiles(t *testing.T) {
	client, _ := connected(t, "tcp", "127.0.0.1:0")
	client.(*net.TCPConn).SetNoDelay(false)
	file := must(client.(*net.TCPConn).File())
	defer must(net.FileConn(file)).Close()
	flags, _, _ := syscall.Syscall(syscall.SYS_FCNTL, file.Fd(), syscall.F_GETFL, 0)
	expect(t, results(flags&syscall.O_NONBLOCK, must(syscall.GetsockoptInt(int(file.Fd()), syscall.IPPROTO_TCP, syscall.TCP_NODELAY))), "0 1")
}
