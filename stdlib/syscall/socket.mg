package syscall

import "unsafe"

// This file has the calls on sockets. Each is described in section 2 of the Linux manual.

// Socket makes a socket.
func Socket(domain, typ, proto int) (fd int, err error) {
	return quick(SYS_SOCKET, uintptr(domain), uintptr(typ), uintptr(proto))
}

// Socketpair makes two connected sockets.
func Socketpair(domain, typ, proto int) (fd [2]int, err error) {
	var ends [2]int32
	_, err = call6(SYS_SOCKETPAIR, uintptr(domain), uintptr(typ), uintptr(proto), uintptr(unsafe.Pointer(&ends)), 0, 0)
	return [2]int{int(ends[0]), int(ends[1])}, err
}

func giveAddress(trap uintptr, fd int, sa Sockaddr) error {
	raw, err := encodeAddress(sa)
	if err != nil {
		return err
	}
	return failure(outcome(Syscall(trap, uintptr(fd), uintptr(unsafe.Pointer(raw.start())), uintptr(raw.size))))
}

func takeAddress(trap uintptr, fd, flags int) (n int, sa Sockaddr, err error) {
	raw := emptyAddress()
	n, err = call6(trap, uintptr(fd), uintptr(unsafe.Pointer(&raw.family)), uintptr(unsafe.Pointer(&raw.size)), uintptr(flags), 0, 0)
	if err == nil {
		sa, err = raw.decode()
	}
	return n, sa, err
}

// Bind gives a socket its address.
func Bind(fd int, sa Sockaddr) error { return giveAddress(SYS_BIND, fd, sa) }

// Connect gives a socket its peer.
func Connect(fd int, sa Sockaddr) error { return giveAddress(SYS_CONNECT, fd, sa) }

// Listen lets a socket queue up to n connections.
func Listen(s int, n int) error { return failure(quick(SYS_LISTEN, uintptr(s), uintptr(n), 0)) }

// Accept takes a connection from a listening socket.
func Accept(fd int) (nfd int, sa Sockaddr, err error) { return Accept4(fd, 0) }

// Accept4 is Accept with flags for the new socket.
func Accept4(fd int, flags int) (nfd int, sa Sockaddr, err error) {
	if nfd, sa, err = takeAddress(SYS_ACCEPT4, fd, flags); err != nil && nfd >= 0 {
		Close(nfd)
		nfd = -1
	}
	return nfd, sa, err
}

// Getsockname returns a socket's address.
func Getsockname(fd int) (sa Sockaddr, err error) {
	_, sa, err = takeAddress(SYS_GETSOCKNAME, fd, 0)
	return sa, err
}

// Getpeername returns the address of a socket's peer.
func Getpeername(fd int) (sa Sockaddr, err error) {
	_, sa, err = takeAddress(SYS_GETPEERNAME, fd, 0)
	return sa, err
}

// Shutdown ends one or both directions of a connection.
func Shutdown(fd int, how int) error {
	return failure(quick(SYS_SHUTDOWN, uintptr(fd), uintptr(how), 0))
}

// Recvfrom receives a message.
func Recvfrom(fd int, p []byte, flags int) (n int, from Sockaddr, err error) {
	n, _, _, from, err = Recvmsg(fd, p, nil, flags)
	return n, from, err
}

// Sendto sends a message.
func Sendto(fd int, p []byte, flags int, to Sockaddr) error { return Sendmsg(fd, p, nil, to, flags) }

// exchange sends or receives one message.
func exchange(trap uintptr, fd int, p, oob []byte, peer *rawAddress, flags int) (n int, header *Msghdr, err error) {
	header = &Msghdr{
		Name: (*byte)(peer.start()), Namelen: peer.size,
		Iov: &Iovec{unsafe.SliceData(p), uint64(len(p))}, Iovlen: 1,
		Control: unsafe.SliceData(oob), Controllen: uint64(len(oob)),
	}
	if len(p) == 0 && len(oob) > 0 { // A stream carries control data only beside a byte.
		if kind, _ := GetsockoptInt(fd, SOL_SOCKET, SO_TYPE); kind != SOCK_DGRAM {
			*header.Iov = Iovec{new(byte), 1}
		}
	}
	n, err = call(trap, uintptr(fd), uintptr(unsafe.Pointer(header)), uintptr(flags))
	return n, header, err
}

// Recvmsg receives a message with its control data.
func Recvmsg(fd int, p, oob []byte, flags int) (n, oobn int, recvflags int, from Sockaddr, err error) {
	peer := emptyAddress()
	n, header, err := exchange(SYS_RECVMSG, fd, p, oob, peer, flags)
	if err != nil {
		return n, 0, 0, nil, err
	}
	from, err = peer.decode()
	return n, int(header.Controllen), int(header.Flags), from, err
}

// Sendmsg sends a message with control data.
func Sendmsg(fd int, p, oob []byte, to Sockaddr, flags int) error {
	return failure(SendmsgN(fd, p, oob, to, flags))
}

// SendmsgN is Sendmsg, and returns how much of p was sent.
func SendmsgN(fd int, p, oob []byte, to Sockaddr, flags int) (n int, err error) {
	peer, err := encodeAddress(to)
	if err == nil {
		n, _, err = exchange(SYS_SENDMSG, fd, p, oob, peer, flags)
	}
	return max(0, min(n, len(p))), err
}

func setOption(fd, level, opt int, value unsafe.Pointer, size uintptr) error {
	return failure(outcome(RawSyscall6(SYS_SETSOCKOPT, uintptr(fd), uintptr(level), uintptr(opt), uintptr(unsafe.Pointer(value)), size, 0)))
}

func getOption(fd, level, opt int, value unsafe.Pointer, size uint32) error {
	return failure(outcome(RawSyscall6(SYS_GETSOCKOPT, uintptr(fd), uintptr(level), uintptr(opt), uintptr(unsafe.Pointer(value)),
		uintptr(unsafe.Pointer(&size)), 0)))
}

// SetsockoptInt sets an option that is a number.
func SetsockoptInt(fd, level, opt int, value int) error {
	narrow := int32(value)
	return setOption(fd, level, opt, unsafe.Pointer(&narrow), 4)
}

// SetsockoptString sets an option that is any run of bytes.
func SetsockoptString(fd, level, opt int, s string) error {
	return setOption(fd, level, opt, unsafe.Pointer(unsafe.StringData(s)), uintptr(len(s)))
}

// SetsockoptLinger sets SO_LINGER.
func SetsockoptLinger(fd, level, opt int, l *Linger) error {
	return setOption(fd, level, opt, unsafe.Pointer(l), SizeofLinger)
}

// SetsockoptTimeval sets an option that is a time.
func SetsockoptTimeval(fd, level, opt int, tv *Timeval) error {
	return setOption(fd, level, opt, unsafe.Pointer(tv), unsafe.Sizeof(*tv))
}

// GetsockoptInt reads an option that is a number.
func GetsockoptInt(fd, level, opt int) (value int, err error) {
	var narrow int32
	err = getOption(fd, level, opt, unsafe.Pointer(&narrow), 4)
	return int(narrow), err
}

// GetsockoptUcred reads SO_PEERCRED.
func GetsockoptUcred(fd, level, opt int) (*Ucred, error) {
	peer := new(Ucred)
	return peer, getOption(fd, level, opt, unsafe.Pointer(peer), SizeofUcred)
}

// A SocketControlMessage is one item of control data.
type SocketControlMessage struct {
	Header Cmsghdr
	Data   []byte
}

// CmsgLen returns the Len of a control message with datalen bytes of data.
func CmsgLen(datalen int) int { return SizeofCmsghdr + datalen }

// CmsgSpace returns the room that such a message takes, with its padding.
func CmsgSpace(datalen int) int { return CmsgLen((datalen + 7) &^ 7) }

// ParseSocketControlMessage splits control data into its items.
func ParseSocketControlMessage(b []byte) (messages []SocketControlMessage, err error) {
	for len(b) >= SizeofCmsghdr {
		header := *(*Cmsghdr)(start(b))
		if header.Len < SizeofCmsghdr || header.Len > uint64(len(b)) {
			return nil, EINVAL
		}
		data := b[SizeofCmsghdr:header.Len]
		messages, b = append(messages, SocketControlMessage{header, data}), b[min(len(b), CmsgSpace(len(data))):]
	}
	return messages, nil
}

// UnixRights returns control data that passes descriptors to another process.
func UnixRights(fds ...int) []byte {
	b := make([]byte, CmsgSpace(4*len(fds)))
	*(*Cmsghdr)(start(b)) = Cmsghdr{uint64(CmsgLen(4 * len(fds))), SOL_SOCKET, SCM_RIGHTS}
	for i, fd := range fds {
		*(*int32)(start(b[CmsgLen(4*i):])) = int32(fd)
	}
	return b
}

// ParseUnixRights returns the descriptors that a control message passed.
func ParseUnixRights(m *SocketControlMessage) (fds []int, err error) {
	if m.Header.Level != SOL_SOCKET || m.Header.Type != SCM_RIGHTS {
		return nil, EINVAL
	}
	for rest := m.Data; len(rest) >= 4; rest = rest[4:] {
		fds = append(fds, int(*(*int32)(start(rest))))
	}
	return fds, nil
}
