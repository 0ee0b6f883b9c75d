package pprof

import (
	"runtime"
	"slices"
)

// Each of mgo's pcs is one frame. Those of the calls that are inlined in one place share an address, in their low half.

func mgo_inlined_at(pc uintptr) uintptr

// A stack that was cut short may end in the middle of such calls.
func runtime_expandFinalInlineFrame(stack []uintptr) []uintptr {
	for len(stack) > 0 {
		caller := mgo_inlined_at(stack[len(stack)-1])
		if caller == 0 {
			break
		}
		stack = append(slices.Clip(stack), caller)
	}
	return stack
}

// A deck gathers the frames of one location. Go's code takes a frame for inlined if it has no Func.
func (d *pcDeck) tryAdd(pc uintptr, frames []runtime.Frame, result symbolizeFlag) bool {
	if len(d.pcs) > 0 {
		if mgo_inlined_at(d.pcs[len(d.pcs)-1]) != pc {
			return false
		}
		d.frames[len(d.frames)-1].Func = nil
	}
	added := d.replaced_tryAdd(pc, frames, result)
	if first := &d.frames[0]; first.Function != "" {
		first.PC = uintptr(uint32(first.PC))
	}
	return added
}

func runtime_FrameSymbolName(f *runtime.Frame) string { return f.Function }

// The tables do not have the line at which an inlined function starts.
func runtime_FrameStartLine(f *runtime.Frame) int {
	outermost := runtime.FuncForPC(f.Entry)
	if outermost.Name() != f.Function {
		return 0
	}
	_, line := outermost.FileLine(f.Entry)
	return line
}
