package syscall

import "unsafe"

// System calls go through the runtime, which enters and leaves one in a single step.

func mgo_syscall(number, a, b, c, d, e, f uintptr) int
func mgo_syscall_raw(number, a, b, c, d, e, f uintptr) int
func mgo_syscall_on_all_threads(number, a, b, c, d, e, f uintptr) int
func mgo_fork(number, a, b, c uintptr) int
func mgo_before_fork()
func mgo_after_fork(inChild bool)

// mgoResults splits the kernel's answer. The second result is rdx, which still holds the third argument.
func mgoResults(answer int, a3 uintptr) (r1, r2 uintptr, err Errno) {
	if -4096 < answer && answer < 0 {
		return ^uintptr(0), 0, Errno(-answer)
	}
	return uintptr(answer), a3, 0
}

//go:uintptrkeepalive
func RawSyscall6(trap, a1, a2, a3, a4, a5, a6 uintptr) (r1, r2 uintptr, err Errno) {
	return mgoResults(mgo_syscall_raw(trap, a1, a2, a3, a4, a5, a6), a3)
}

//go:uintptrkeepalive
func Syscall(trap, a1, a2, a3 uintptr) (r1, r2 uintptr, err Errno) {
	return mgoResults(mgo_syscall(trap, a1, a2, a3, 0, 0, 0), a3)
}

//go:uintptrkeepalive
func Syscall6(trap, a1, a2, a3, a4, a5, a6 uintptr) (r1, r2 uintptr, err Errno) {
	return mgoResults(mgo_syscall(trap, a1, a2, a3, a4, a5, a6), a3)
}

func rawSyscallNoError(trap, a1, a2, a3 uintptr) (r1, r2 uintptr) {
	return uintptr(mgo_syscall_raw(trap, a1, a2, a3, 0, 0, 0)), a3
}

func runtime_doAllThreadsSyscall(trap, a1, a2, a3, a4, a5, a6 uintptr) (r1, r2, err uintptr) {
	r1, r2, errno := mgoResults(mgo_syscall_on_all_threads(trap, a1, a2, a3, a4, a5, a6), a3)
	return r1, r2, uintptr(errno)
}

// The child goes on in the caller's frame, so this may have none of its own.
//
//go:uintptrkeepalive
//mgo:inline
func rawVforkSyscall(trap, a1, a2, a3 uintptr) (r1 uintptr, err Errno) {
	r1, _, err = mgoResults(mgo_fork(trap, a1, a2, a3), a3)
	return r1, err
}

func runtime_BeforeFork()       { mgo_before_fork() }
func runtime_AfterFork()        { mgo_after_fork(false) }
func runtime_AfterForkInChild() { mgo_after_fork(true) }

// On Linux an exec needs no help.
func runtime_BeforeExec() {}
func runtime_AfterExec()  {}

func cgocaller(unsafe.Pointer, ...uintptr) uintptr { panic("there is no C to call") }
