package runtime

import (
	"internal/abi"
	"unsafe"
)

// The recorder writes to a file, at times with the world stopped, so it cannot wait for a goroutine to take what it has.
// It therefore gets a file in memory, and ReadTrace follows it there and frees what it has read.

func mgo_trace_start(descriptor int) bool
func mgo_trace_stop()
func mgo_tracing() bool
func mgo_sleep_begin(duration int64)

// A traceFile belongs to the one caller of ReadTrace.
type traceFile struct {
	descriptor uintptr
	offset     uintptr
	buffer     [64 << 10]byte
}

var unreadTrace *traceFile

const sysClose, sysPread, sysFallocate, sysMemfdCreate = 3, 17, 285, 319

// StartTrace starts recording a trace in mgo's format, which ReadTrace returns. Most programs should use runtime/trace.
func StartTrace() error {
	const closeOnExec = 1
	name := uintptr(unsafe.Pointer(unsafe.StringData("mgo trace\x00")))
	descriptor := mgo_syscall_raw(sysMemfdCreate, name, closeOnExec, 0, 0, 0, 0)
	if descriptor < 0 {
		return errorString("cannot make a file for the trace")
	}
	if abi.AtomicLoad(&unreadTrace) != nil || !mgo_trace_start(int(descriptor)) {
		mgo_syscall_raw(sysClose, uintptr(descriptor), 0, 0, 0, 0, 0)
		return errorString("tracing is already enabled")
	}
	abi.AtomicSwap(&unreadTrace, &traceFile{descriptor: uintptr(descriptor)})
	return nil
}

// StopTrace ends the recording, and waits until ReadTrace has returned all of it.
func StopTrace() {
	file := abi.AtomicLoad(&unreadTrace)
	mgo_trace_stop()
	for file != nil && abi.AtomicLoad(&unreadTrace) == file {
		pauseForTrace()
	}
}

// ReadTrace waits for the next piece of the trace, which is valid until the next call. It returns nil at the end.
func ReadTrace() []byte {
	const punchHole, keepSize = 2, 1
	for file := abi.AtomicLoad(&unreadTrace); file != nil; pauseForTrace() {
		stopped := !mgo_tracing()
		buffer := uintptr(unsafe.Pointer(&file.buffer))
		if size := mgo_syscall_raw(sysPread, file.descriptor, buffer, uintptr(len(file.buffer)), file.offset, 0, 0); size > 0 {
			file.offset += uintptr(size)
			mgo_syscall_raw(sysFallocate, file.descriptor, punchHole|keepSize, 0, file.offset, 0, 0)
			return file.buffer[:size]
		}
		if stopped {
			mgo_syscall_raw(sysClose, file.descriptor, 0, 0, 0, 0, 0)
			abi.AtomicSwap(&unreadTrace, nil)
			break
		}
	}
	return nil
}

func pauseForTrace() {
	mgo_sleep_begin(20e6)
	mgo_park()
}
