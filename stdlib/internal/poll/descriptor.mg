// Package poll makes blocking calls on descriptors park a goroutine and not a thread. It lies under
// both os and net.
//
// Close may race with any other call, and the kernel reuses a descriptor's number at once. So each
// call holds a reference, Close only marks the FD and wakes the waiters, and whoever drops the last
// reference closes the descriptor.
package poll

import (
	"errors"
	"internal/abi"
	"sync"
	"syscall"
	"time"
	"unsafe"
)

// These are described in runtime/abi/sched_entries.def.
func mgo_poll_open(fd int) int64
func mgo_poll_prepare(handle int64, d Direction) status
func mgo_poll_wait_begin(handle int64, d Direction) status
func mgo_poll_set_deadline(handle int64, d Direction, deadline int64)
func mgo_poll_hung_up(handle int64) bool
func mgo_poll_unblock(handle int64)
func mgo_poll_close(handle int64)
func mgo_park()

//mgo:link time.deadlineOf
func deadlineOf(t time.Time) int64

// A Direction is reading or writing.
type Direction int32

// The directions.
const (
	Reading Direction = iota
	Writing
)

type status int32

const (
	goAhead status = iota
	closing
	expired
	mustPark
)

type closedError struct{}

func (closedError) Error() string   { return "use of closed network connection" }
func (closedError) Timeout() bool   { return false }
func (closedError) Temporary() bool { return false }

// DeadlineExceededError is the type of ErrDeadlineExceeded.
type DeadlineExceededError struct{}

func (*DeadlineExceededError) Error() string   { return "i/o timeout" }
func (*DeadlineExceededError) Timeout() bool   { return true }
func (*DeadlineExceededError) Temporary() bool { return true }

// The errors that do not come from the kernel.
var (
	ErrClosed           error = closedError{}
	ErrDeadlineExceeded error = &DeadlineExceededError{}
	ErrNoDeadline             = errors.New("file type does not support deadline")
)

// An FD owns a descriptor. Its methods are safe for concurrent use.
type FD struct {
	Number int
	Kind   Kind
	handle int64 // the poller's, or zero if the descriptor is not polled

	references int32         // atomic; twice their number, plus isClosed
	turn       [2]sync.Mutex // lets one call at a time go in each Direction
	drained    bool          // the last read emptied the kernel's buffer; guarded by turn[Reading]
	blocking   int32         // atomic; set if it was made blocking after it was registered
}

const (
	isClosed     = 1
	oneReference = 2
)

// A Kind tells how reading and writing a descriptor behave.
type Kind uint8

// The kinds. Only a file may block in the kernel, and only a datagram may be empty.
const (
	File Kind = iota
	Datagrams
	Stream
	TCP
)

// Register hands a non-blocking descriptor to the poller. It must precede every other call.
func (fd *FD) Register() error {
	handle := mgo_poll_open(fd.Number)
	if handle < 0 {
		return syscall.Errno(-handle)
	}
	fd.handle = handle
	return nil
}

// Acquire keeps the descriptor open until Release, unless it is closed already.
func (fd *FD) Acquire() error {
	for {
		old := abi.AtomicLoad(&fd.references)
		if old&isClosed != 0 {
			return ErrClosed
		}
		if abi.AtomicCompareAndSwap(&fd.references, old, old+oneReference) {
			return nil
		}
	}
}

// Release undoes Acquire. If that closes the descriptor, it returns the kernel's answer.
func (fd *FD) Release() error {
	if abi.AtomicAdd(&fd.references, -oneReference) != oneReference+isClosed {
		return nil
	}
	if fd.handle != 0 {
		mgo_poll_close(fd.handle)
	}
	return syscall.Close(fd.Number)
}

// IsClosed reports whether Close has been called.
func (fd *FD) IsClosed() bool { return abi.AtomicLoad(&fd.references)&isClosed != 0 }

// Close makes every call fail with ErrClosed, but for one that is blocked in the kernel, and any queued behind it.
func (fd *FD) Close() error {
	if err := fd.Acquire(); err != nil {
		return err
	}
	if abi.AtomicOr(&fd.references, isClosed)&isClosed != 0 {
		fd.Release()
		return ErrClosed
	}
	if fd.handle != 0 {
		mgo_poll_unblock(fd.handle)
		// Wait for the woken calls to leave, so that a listener's port is free when Close returns.
		for d := Reading; d <= Writing && abi.AtomicLoad(&fd.blocking) == 0; d++ {
			fd.turn[d].Lock()
			fd.turn[d].Unlock()
		}
	}
	return fd.Release()
}

// Control calls f with the descriptor, which stays open meanwhile.
func (fd *FD) Control(f func(number int) error) error {
	if err := fd.Acquire(); err != nil {
		return err
	}
	defer fd.Release()
	return f(fd.Number)
}

// SetBlocking makes calls block in the kernel, as other users of the descriptor expect.
func (fd *FD) SetBlocking() error {
	abi.AtomicSwap(&fd.blocking, 1)
	return fd.Control(func(number int) error { return syscall.SetNonblock(number, false) })
}

// Dup returns a new descriptor for the same file.
func (fd *FD) Dup() (copied int, err error) {
	err = fd.Control(func(number int) error {
		result, _, errno := syscall.RawSyscall(syscall.SYS_FCNTL, uintptr(number), syscall.F_DUPFD_CLOEXEC, 0)
		if copied = int(result); errno != 0 {
			return errno
		}
		return nil
	})
	return copied, err
}

// SetDeadline makes calls in the directions from first to last fail after t. The zero time means never.
func (fd *FD) SetDeadline(t time.Time, first, last Direction) error {
	if err := fd.Acquire(); err != nil {
		return err
	}
	defer fd.Release()
	if fd.handle == 0 {
		return ErrNoDeadline
	}
	deadline := deadlineOf(t)
	for d := first; d <= last; d++ {
		mgo_poll_set_deadline(fd.handle, d, deadline)
	}
	return nil
}

// enter starts a call in one direction. The turn is taken first and given back last, so that
// whoever holds it in Close knows that the call's reference is gone.
func (fd *FD) enter(d Direction) error {
	if fd.IsClosed() { // The turn may be held by a call that is blocked in the kernel.
		return ErrClosed
	}
	fd.turn[d].Lock()
	err := fd.Acquire()
	if err != nil {
		fd.turn[d].Unlock()
	}
	return err
}

func (fd *FD) leave(d Direction) {
	fd.Release()
	fd.turn[d].Unlock()
}

// prepare comes before each attempt: it checks for Close and the deadline, and forgets old readiness.
func (fd *FD) prepare(d Direction) error {
	if fd.handle != 0 {
		switch mgo_poll_prepare(fd.handle, d) {
		case closing:
			return ErrClosed
		case expired:
			return ErrDeadlineExceeded
		}
	}
	return nil
}

// wait returns when something has changed since prepare, which will tell what.
func (fd *FD) wait(d Direction) (slept bool) {
	if fd.handle == 0 {
		fd.waitInKernel(d)
		return true
	}
	if slept = mgo_poll_wait_begin(fd.handle, d) == mustPark; slept {
		mgo_park()
	}
	return slept
}

// waitInKernel serves a descriptor, such as a shared terminal, that somebody else made non-blocking.
func (fd *FD) waitInKernel(d Direction) {
	request := struct {
		fd                int32
		wanted, happening int16
	}{fd: int32(fd.Number), wanted: syscall.EPOLLIN}
	if d == Writing {
		request.wanted = syscall.EPOLLOUT
	}
	syscall.Syscall(syscall.SYS_POLL, uintptr(unsafe.Pointer(&request)), 1, ^uintptr(0))
}
