package runtime

import (
	"internal/abi"
	"unsafe"
)

// Names of Go's runtime that its library, and popular packages, borrow by //go:linkname.

func mgo_walltime() int64
func mgo_pin() int
func mgo_unpin()
func mgo_can_spin() bool
func mgo_semaphore_release(counter *uint32, handOff bool)
func mgo_syscall_raw(number, a, b, c, d, e, f uintptr) int

var haveHighResSleep = true

func nanotime() int64 {
	abi.StepWith(abi.StepClock, 0)
	return mgo_nanotime()
}

func nanotime1() int64 { return nanotime() }
func cputicks() int64  { return mgo_nanotime() }

func walltime() (seconds int64, nanoseconds int32) {
	now := mgo_walltime()
	return now / 1e9, int32(now % 1e9)
}

func rand() uint64 {
	abi.StepWith(abi.StepRandom, 0)
	return mgo_random()
}

func fastrand64() uint64         { return mgo_random() }
func cheaprand64() int64         { return int64(mgo_random() >> 1) }
func fastrand() uint32           { return uint32(mgo_random()) }
func cheaprand() uint32          { return fastrand() }
func fastrandn(n uint32) uint32  { return uint32(uint64(fastrand()) * uint64(n) >> 32) }
func cheaprandn(n uint32) uint32 { return fastrandn(n) }

func memmove(to, from unsafe.Pointer, size uintptr)       { abi.CopyBytes(to, from, size) }
func memclrNoHeapPointers(p unsafe.Pointer, size uintptr) { mgo_clear(p, size, nil) }
func memequal(a, b unsafe.Pointer, size uintptr) bool     { return abi.CompareBytes(a, b, size) == 0 }
func noescape(p unsafe.Pointer) unsafe.Pointer            { return abi.NoEscape(p) }
func add(p unsafe.Pointer, offset uintptr) unsafe.Pointer { return unsafe.Add(p, offset) }
func gostringnocopy(p *byte) string                       { return fromCString(p) }
func gostring(p *byte) string                             { return string([]byte(fromCString(p))) }
func throw(message string)                                { fatal(message) }
func goyield()                                            { Gosched() }

func procPin() int { return mgo_pin() }
func procUnpin()   { mgo_unpin() }

//go:linkname procPinForSync sync.runtime_procPin
func procPinForSync() int { return mgo_pin() }

//go:linkname procUnpinForSync sync.runtime_procUnpin
func procUnpinForSync() { mgo_unpin() }

func procyield(rounds uint32) {
	for range rounds {
		abi.Pause()
	}
}

func semacquire(counter *uint32) {
	if mgo_semaphore_acquire_begin(counter, false, 0) {
		mgo_park()
	}
}

func semrelease(counter *uint32) { mgo_semaphore_release(counter, false) }

//go:linkname semacquireForSync sync.runtime_Semacquire
func semacquireForSync(counter *uint32) { semacquire(counter) }

//go:linkname semreleaseForSync sync.runtime_Semrelease
func semreleaseForSync(counter *uint32, handOff bool, _ int) { mgo_semaphore_release(counter, handOff) }

// What stands for a parked goroutine is the address of a semaphore on its object stack.
func gopark(commit func(goroutine uintptr, lock unsafe.Pointer) bool, lock unsafe.Pointer, _, _ uint8, _ int) {
	var wakes uint32
	if commit == nil || commit(uintptr(abi.NoEscape(unsafe.Pointer(&wakes))), lock) {
		semacquire(&wakes)
	}
}

func goready(goroutine *uint32, _ int) { semrelease(goroutine) }
func wakep()                           {} // goready has done so.

//go:linkname canSpin sync.runtime_canSpin
func canSpin(spins int) bool { return spins < 4 && mgo_can_spin() }

//go:linkname doSpin sync.runtime_doSpin
func doSpin() { procyield(30) }

// The numbers of Linux's system calls.
const (
	sysWrite = 1
	sysFcntl = 72
)

func write(fd uintptr, p unsafe.Pointer, n int32) int32 {
	result := mgo_syscall_raw(sysWrite, fd, uintptr(abi.NoEscape(p)), uintptr(n), 0, 0, 0)
	abi.KeepAlive(p)
	return int32(result)
}

func fcntl(fd, command, argument int32) (result, errno int32) {
	if result = int32(mgo_syscall_raw(sysFcntl, uintptr(fd), uintptr(command), uintptr(argument), 0, 0, 0)); result < 0 {
		return -1, -result
	}
	return result, 0
}

// vgetrandom declines, so that the caller makes the system call.
func vgetrandom([]byte, uint32) (count int, supported bool) { return 0, false }
