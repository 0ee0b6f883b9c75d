// Package runtime controls goroutines and the collector, and reads the call stack.
//
// It also holds the part of the runtime that must call compiled code or know about types: panics,
// maps, interfaces and strings. The compiler calls those unexported functions by name. The rest,
// from the scheduler to the collector, is in C++.
package runtime

import (
	"internal/abi"
	"unsafe"
)

// The system and the processor that programs run on.
const (
	GOOS   string = "linux"
	GOARCH string = "amd64"
)

// Compiler names the toolchain whose behaviour and memory layout programs may assume.
const Compiler = "gc"

// NumCgoCall returns 0, since a program cannot call C.
func NumCgoCall() int64 { return 0 }

// SetCgoTraceback does nothing, for the same reason.
func SetCgoTraceback(version int, traceback, context, symbolizer unsafe.Pointer) {}

// Breakpoint stops the program in its debugger, or else ends it with SIGTRAP.
func Breakpoint() {
	const sysGettid, sysTkill, sigtrap = 186, 200, 5
	LockOSThread()
	mgo_syscall_raw(sysTkill, uintptr(mgo_syscall_raw(sysGettid, 0, 0, 0, 0, 0, 0)), sigtrap, 0, 0, 0, 0)
	UnlockOSThread()
}

// KeepAlive keeps x from being collected or finalized before the call.
func KeepAlive(x any) { abi.KeepAlive(abi.Unpack(x).Data) }

// A Pinner keeps objects where they are. Nothing ever moves, so it only keeps them alive.
type Pinner struct {
	pinned []unsafe.Pointer
}

// Pin holds on to the object that pointer points to.
func (p *Pinner) Pin(pointer any) {
	e := abi.Unpack(pointer)
	if e.Type == nil {
		panic(errorString("runtime.Pinner: argument is nil"))
	}
	if e.Type.Kind != abi.Pointer && e.Type.Kind != abi.UnsafePointer {
		panic(errorString("runtime.Pinner: argument is not a pointer: " + e.Type.String))
	}
	p.pinned = append(p.pinned, e.Data)
}

// Unpin lets go of every object.
func (p *Pinner) Unpin() { p.pinned = nil }

// The compiler supplies these two.
func initPackages()
func mainMain()

// Libraries look for these two frames to tell that they are called during initialisation.
func doInit()  { doInit1() }
func doInit1() { initPackages() }

// main is the main goroutine.
func main() {
	beginExploring()
	doInit()
	mgo_end_initialization()
	abi.StepWith(abi.StepBegin, 0)
	mainMain()
	awaitPanics()
	beforeExit(0)
	mgo_exit(0)
}

// fatal ends the program with a message and a traceback. No deferred call runs.
//
//mgo:noreturn
func fatal(message string) { mgo_fatal(message) }
