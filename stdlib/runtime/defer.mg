package runtime

import (
	"internal/abi"
	"unsafe"
)

// A defer statement outside any loop puts a deferRecord on the object stack and links it to the
// goroutine. When the function returns, its own code unlinks the record and makes the call, so the
// runtime reads the list only during a panic or Goexit.
type deferRecord struct {
	link *deferRecord
	fn   func()
}

// A frameRecord stands for a whole function in the list of deferred calls, and is told from a plain deferRecord by its
// nil fn. A function links one, before its other records, if it needs either of its fields: a list for the calls that
// it defers in a loop, whose number is not known in advance, or the point at which to resume if one of its deferred
// calls recovers.
type frameRecord struct {
	deferRecord
	pending *deferNode // Calls deferred in loops, newest first.
	resume  resumePoint
}

type deferNode struct {
	next *deferNode
	fn   func()
}

// A resumePoint is where a function goes on when one of its deferred calls recovers.
//
//mgo:export
type resumePoint struct {
	frame     uintptr // Its frame pointer. The stack may have moved since, but the depth is the same.
	objectTop uintptr // The end of its frame on the object stack.
}

// A goroutineState is the start of every G. runtime/abi/thread.h explains the object stack.
//
//mgo:export
type goroutineState struct {
	objectTop, objectLow, objectLimit uintptr

	defers *deferRecord // The newest. They live on the object stack.
	panics *panicRecord // Likewise.
}

func currentGoroutine() *goroutineState { return (*goroutineState)(abi.Goroutine()) }

//mgo:export
func deferDynamic(r *frameRecord, fn func()) { r.pending = &deferNode{r.pending, fn} }

// runDeferred makes r's pending calls. Each is unlinked first, in case it panics.
//
//mgo:export
//mgo:wrapper
func runDeferred(r *frameRecord) {
	for r.pending != nil {
		r.takePending()()
	}
}

func (r *frameRecord) takePending() func() {
	node := r.pending
	r.pending = node.next
	return node.fn
}

func (d *deferRecord) asFrame() *frameRecord { return (*frameRecord)(unsafe.Pointer(d)) }

// takeDeferred unlinks and returns the newest deferred call. It reports false if there is none, or if none is left that
// is as new as the frameRecord `last`.
func (g *goroutineState) takeDeferred(last *frameRecord) (fn func(), ok bool) {
	for ; g.defers != nil; g.defers = g.defers.link {
		d := g.defers
		if d.fn != nil {
			g.defers = d.link
			return d.fn, true
		}
		if d.asFrame().pending != nil {
			return d.asFrame().takePending(), true
		}
		if d.asFrame() == last {
			break
		}
	}
	return nil, false
}

// newestFrame returns the frameRecord of the function whose deferred call has just recovered.
func (g *goroutineState) newestFrame() *frameRecord {
	d := g.defers
	for d.fn != nil {
		d = d.link
	}
	return d.asFrame()
}
