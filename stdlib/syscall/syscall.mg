// Package syscall calls Linux directly. Programs should prefer os, time and net where those serve.
package syscall

import (
	"errors"
	"internal/abi"
	"internal/oserror"
	"unsafe"
)

// These return minus errno on failure. The first lets another thread have the P while it blocks.
func mgo_syscall(number, a, b, c, d, e, f uintptr) int64
func mgo_syscall_raw(number, a, b, c, d, e, f uintptr) int64

const largestErrno = 4095

func splitResult(result int64) (r1, r2 uintptr, err Errno) {
	if -largestErrno <= result && result < 0 {
		return ^uintptr(0), 0, Errno(-result)
	}
	return uintptr(result), 0, 0
}

// Syscall makes a system call that may block.
func Syscall(trap, a1, a2, a3 uintptr) (r1, r2 uintptr, err Errno) {
	return splitResult(mgo_syscall(trap, a1, a2, a3, 0, 0, 0))
}

// Syscall6 is Syscall with six arguments.
func Syscall6(trap, a1, a2, a3, a4, a5, a6 uintptr) (r1, r2 uintptr, err Errno) {
	return splitResult(mgo_syscall(trap, a1, a2, a3, a4, a5, a6))
}

// RawSyscall makes a system call that returns promptly, without telling the scheduler.
func RawSyscall(trap, a1, a2, a3 uintptr) (r1, r2 uintptr, err Errno) {
	return splitResult(mgo_syscall_raw(trap, a1, a2, a3, 0, 0, 0))
}

// RawSyscall6 is RawSyscall with six arguments.
func RawSyscall6(trap, a1, a2, a3, a4, a5, a6 uintptr) (r1, r2 uintptr, err Errno) {
	return splitResult(mgo_syscall_raw(trap, a1, a2, a3, a4, a5, a6))
}

// outcome turns a system call's results into Go's usual pair.
func outcome(r1, _ uintptr, err Errno) (int, error) {
	if err != 0 {
		return -1, err
	}
	return int(r1), nil
}

// call6 makes a system call that may block, and makes it again if a signal interrupts it.
func call6(trap, a, b, c, d, e, f uintptr) (int, error) {
	for {
		if result := mgo_syscall(trap, a, b, c, d, e, f); result != -int64(EINTR) {
			return outcome(splitResult(result))
		}
	}
}

func call(trap, a, b, c uintptr) (int, error) { return call6(trap, a, b, c, 0, 0, 0) }

// quick makes a system call that cannot block.
func quick(trap, a, b, c uintptr) (int, error) { return outcome(RawSyscall(trap, a, b, c)) }

// transfer makes a call of the form trap(fd, buffer, length, extra).
func transfer(trap uintptr, fd int, p []byte, extra uintptr) (int, error) {
	n, err := call6(trap, uintptr(fd), uintptr(abi.NoEscape(start(p))), uintptr(len(p)), extra, 0, 0)
	abi.KeepAlive(start(p))
	return n, err
}

func start(p []byte) unsafe.Pointer { return unsafe.Pointer(unsafe.SliceData(p)) }

// failure drops a result that tells nothing.
func failure(_ int, err error) error { return err }

// infallible drops the error of a call that cannot fail.
func infallible(n int, _ error) int { return n }

// ByteSliceFromString returns s with a zero byte after it, or EINVAL if it holds one.
func ByteSliceFromString(s string) ([]byte, error) {
	for i := range len(s) {
		if s[i] == 0 {
			return nil, EINVAL
		}
	}
	b := make([]byte, len(s)+1)
	copy(b, s)
	return b, nil
}

// BytePtrFromString returns s as a C string, or EINVAL if it holds a zero byte.
func BytePtrFromString(s string) (*byte, error) {
	b, err := ByteSliceFromString(s)
	return unsafe.SliceData(b), err
}

// SlicePtrFromStrings returns C strings followed by nil, or EINVAL if one holds a zero byte.
func SlicePtrFromStrings(ss []string) (list []*byte, err error) {
	list = make([]*byte, len(ss)+1)
	for i, s := range ss {
		if list[i], err = BytePtrFromString(s); err != nil {
			return nil, err
		}
	}
	return list, nil
}

// untilZero returns the text before the first zero byte.
func untilZero(b []byte) string {
	n := 0
	for n < len(b) && b[n] != 0 {
		n++
	}
	return string(b[:n])
}

// An Errno is the number of an error.
type Errno uintptr

// Error describes e.
func (e Errno) Error() string { return message(errorMessages[:], int(e), "errno ") }

func message(table []string, n int, unknown string) string {
	if uint(n) < uint(len(table)) && table[n] != "" {
		return table[n]
	}
	return unknown + oserror.Decimal(n)
}

// Is lets errors.Is match e with the portable errors of package os.
func (e Errno) Is(target error) bool {
	switch e {
	case EACCES, EPERM:
		return target == oserror.ErrPermission
	case EEXIST, ENOTEMPTY:
		return target == oserror.ErrExist
	case ENOENT:
		return target == oserror.ErrNotExist
	case ENOSYS, EOPNOTSUPP:
		return target == errors.ErrUnsupported
	}
	return false
}

// Timeout reports whether e means that time ran out.
func (e Errno) Timeout() bool { return e == EAGAIN || e == ETIMEDOUT }

// Temporary reports whether the call may succeed if it is made again.
func (e Errno) Temporary() bool { return e == EINTR || e == EMFILE || e == ENFILE || e.Timeout() }

// A Signal is the number of a signal.
type Signal int

// SIGUNUSED is an old name that the C library has dropped.
const SIGUNUSED = SIGSYS

// Signal makes the type an os.Signal.
func (s Signal) Signal() {}

// String describes s.
func (s Signal) String() string { return message(signalNames[:], int(s), "signal ") }

// A RawConn lends the descriptor of a file or connection to a function. Read and Write call it
// each time the descriptor may be ready, until it returns true.
type RawConn interface {
	Control(f func(fd uintptr)) error
	Read(f func(fd uintptr) (done bool)) error
	Write(f func(fd uintptr) (done bool)) error
}

// A Conn gives access to its descriptor.
type Conn interface {
	SyscallConn() (RawConn, error)
}
