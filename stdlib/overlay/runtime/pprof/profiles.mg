package pprof

import (
	"errors"
	"io"
	"runtime"
	"unsafe"
)

// mgo samples nothing. Profiles that the program fills itself work, and so does the goroutine profile with debug=2.

var mgoUnsupported = errors.New("mgo does not record this profile")

func StartCPUProfile(io.Writer) error { return mgoUnsupported }
func StopCPUProfile()                 {}

func writeHeapInternal(io.Writer, int, string) error { return mgoUnsupported }
func writeThreadCreate(io.Writer, int) error         { return mgoUnsupported }
func writeGoroutineLeak(io.Writer, int) error        { return mgoUnsupported }
func writeBlock(io.Writer, int) error                { return mgoUnsupported }
func writeMutex(io.Writer, int) error                { return mgoUnsupported }
func runtime_goroutineleakcount() int                { return 0 }

func writeGoroutine(w io.Writer, debug int) error {
	if debug >= 2 {
		return writeGoroutineStacks(w)
	}
	return mgoUnsupported
}

// Labels stay in their context.
func runtime_setProfLabel(unsafe.Pointer)  {}
func runtime_getProfLabel() unsafe.Pointer { return nil }

// Each of mgo's program counters is one frame already.
func runtime_expandFinalInlineFrame(stack []uintptr) []uintptr { return stack }
func runtime_FrameSymbolName(f *runtime.Frame) string          { return f.Function }

func runtime_FrameStartLine(f *runtime.Frame) int {
	_, line := runtime.FuncForPC(f.Entry).FileLine(f.Entry)
	return line
}

// The package's own tests borrow this, to add a sample to the profile of blocking.
//
//go:linkname mgoBlockEvent runtime.blockevent
func mgoBlockEvent(cycles int64, skip int) {}
