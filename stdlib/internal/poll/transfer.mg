package poll

import (
	"internal/abi"
	"io"
	"syscall"
	"unsafe"
)

func mgo_syscall(number, a, b, c, d, e, f uintptr) int64
func mgo_syscall_raw(number, a, b, c, d, e, f uintptr) int64

// attempt makes one call to read or write p, and returns the count or minus errno. A socket never
// blocks, so the scheduler need not be told, and recv and send spare the kernel its file layer.
func (fd *FD) attempt(d Direction, p []byte) (result int64) {
	data := unsafe.Pointer(unsafe.SliceData(p))
	number, address, size := uintptr(fd.Number), uintptr(abi.NoEscape(data)), uintptr(len(p))
	switch {
	case fd.Kind == File && d == Reading:
		result = mgo_syscall(syscall.SYS_READ, number, address, size, 0, 0, 0)
	case fd.Kind == File:
		result = mgo_syscall(syscall.SYS_WRITE, number, address, size, 0, 0, 0)
	case d == Reading:
		result = mgo_syscall_raw(syscall.SYS_RECVFROM, number, address, size, syscall.MSG_DONTWAIT, 0, 0)
	default:
		result = mgo_syscall_raw(syscall.SYS_SENDTO, number, address, size, syscall.MSG_DONTWAIT, 0, 0)
	}
	abi.KeepAlive(data)
	return result
}

// transfer reads or writes some of p, waiting as long as it must.
func (fd *FD) transfer(d Direction, p []byte) (int, error) {
	for {
		if err := fd.prepare(d); err != nil {
			return 0, err
		}
		switch result := fd.attempt(d, p); {
		case result >= 0:
			return int(result), nil
		case result == -int64(syscall.EAGAIN):
			fd.wait(d)
		case result != -int64(syscall.EINTR):
			return 0, syscall.Errno(-result)
		}
	}
}

// Read implements io.Reader.
//
// A TCP read that leaves room in p has emptied the socket, so the next would only fail with EAGAIN.
// It waits first, which saves a server one system call in three. That loses nothing, since whatever
// arrived after the last prepare is remembered as readiness. The exceptions are an end of stream, an
// error or urgent data, which can lie behind a short read with their one event used up.
func (fd *FD) Read(p []byte) (n int, err error) {
	if err = fd.enter(Reading); err != nil {
		return 0, err
	}
	if len(p) > 0 {
		p = p[:min(len(p), largestRead)]
		slept := fd.drained && !mgo_poll_hung_up(fd.handle) && fd.wait(Reading)
		if n, err = fd.transfer(Reading, p); slept && err == ErrDeadlineExceeded {
			// The data may have come in time, with every thread too busy to ask the poller.
			if result := fd.attempt(Reading, p); result >= 0 {
				n, err = int(result), nil
			}
		}
		fd.drained = fd.Kind == TCP && 0 < n && n < len(p)
		if n == 0 && err == nil && fd.Kind != Datagrams {
			err = io.EOF
		}
	}
	fd.leave(Reading)
	return n, err
}

// The kernel cuts reads at about 2 GB, which must not be taken for an empty socket.
const largestRead = 1 << 30

// Write implements io.Writer.
func (fd *FD) Write(p []byte) (n int, err error) {
	if err = fd.enter(Writing); err != nil {
		return 0, err
	}
	for more := true; more; more = err == nil && n < len(p) {
		var written int
		if written, err = fd.transfer(Writing, p[n:]); written == 0 && err == nil && len(p) > 0 {
			err = io.ErrUnexpectedEOF
		}
		n += written
	}
	fd.leave(Writing)
	return n, err
}

// Retry calls attempt, and again whenever the descriptor may be ready, until it gives anything but EAGAIN.
func (fd *FD) Retry(d Direction, attempt func(number int) error) error {
	if err := fd.enter(d); err != nil {
		return err
	}
	defer fd.leave(d)
	if d == Reading {
		fd.drained = false
	}
	for {
		if err := fd.prepare(d); err != nil {
			return err
		}
		if err := attempt(fd.Number); err != syscall.EAGAIN {
			return err
		}
		fd.wait(d)
	}
}

// A RawConn implements syscall.RawConn. Wrap turns this package's errors into those of its owner.
type RawConn struct {
	FD   *FD
	Wrap func(op string, err error) error
}

// Control calls f with the descriptor.
func (c RawConn) Control(f func(fd uintptr)) error {
	return c.Wrap("raw-control", c.FD.Control(func(number int) error {
		f(uintptr(number))
		return nil
	}))
}

// Read calls f whenever the descriptor may be readable, until f is done.
func (c RawConn) Read(f func(fd uintptr) (done bool)) error { return c.retry("raw-read", Reading, f) }

// Write calls f whenever the descriptor may be writable, until f is done.
func (c RawConn) Write(f func(fd uintptr) (done bool)) error { return c.retry("raw-write", Writing, f) }

func (c RawConn) retry(op string, d Direction, f func(fd uintptr) (done bool)) error {
	return c.Wrap(op, c.FD.Retry(d, func(number int) error {
		if f(uintptr(number)) {
			return nil
		}
		return syscall.EAGAIN
	}))
}
