package runtime

import (
	"internal/abi"
	"unsafe"
)

// A panic does not unwind the stack. It calls the deferred functions on top of the frames that panicked, so that a
// traceback still shows the cause, and those frames are dropped only if one of the functions recovers. A deferred
// function may panic in turn, so a goroutine has a list of panics, newest first. A call of Goexit is on that list too,
// since it also runs deferred calls.
//
// A frame is identified by its depth, which is its distance from the top of the stack. Unlike an address, that stays
// the same when the stack is moved.
type panicRecord struct {
	link       *panicRecord
	value      any
	frameDepth uintptr // Of the frame that makes the deferred calls. Newer frames are deeper.
	recovered  bool
	goexit     bool

	// These two are for `defer recover()`. When a newer panic has been recovered, it goes on to make the remaining
	// deferred calls of the function that recovered, from its own frame. Meanwhile these are the depth of that frame,
	// and that of the function on whose behalf it acts.
	resumerDepth, resumedDepth uintptr
}

// activePanics counts the panics of all goroutines.
var activePanics int32

func (g *goroutineState) pop() {
	if !g.panics.goexit {
		abi.AtomicAdd(&activePanics, -1)
	}
	g.panics = g.panics.link
}

// gopanic is panic(v).
//
//mgo:export
//go:noinline
//mgo:noreturn
func gopanic(v any) {
	if v == nil && godebugSetting("panicnil") != "1" {
		v = new(PanicNilError)
	}
	g := currentGoroutine()
	p := (*panicRecord)(abi.NoEscape(unsafe.Pointer(new(panicRecord)))) // On the object stack.
	p.link, p.value, p.frameDepth = g.panics, v, mgo_frame_depth(0)
	g.panics = p
	abi.AtomicAdd(&activePanics, 1)
	for !p.recovered {
		fn, ok := g.takeDeferred(nil)
		if !ok {
			crash(p)
		}
		fn()
	}
	g.resume(g.newestFrame())
}

// recoverValue is recover(). It works only in a function that the newest panic called directly.
//
//mgo:export
func recoverValue() any {
	if p := currentGoroutine().panics; p != nil {
		return p.recover()
	}
	return nil
}

//go:noinline
func (p *panicRecord) recover() any {
	const callerOfDeferred = 3
	if p.recovered || p.goexit {
		return nil
	}
	caller := mgo_frame_depth(callerOfDeferred)
	if caller == p.resumerDepth {
		// This is `defer recover()`, which counts as a call by the function that deferred it.
		for skip := callerOfDeferred + 1; caller > p.resumedDepth; skip++ {
			caller = mgo_frame_depth(skip)
		}
	}
	if caller != p.frameDepth {
		return nil
	}
	p.recovered = true
	return p.value
}

// resume returns from the function that recovered, after the rest of its deferred calls.
//
//go:noinline
func (g *goroutineState) resume(frame *frameRecord) {
	// Every panic that began in the frames which are about to be dropped is over. But recover cannot stop a Goexit, so
	// one of those carries on.
	depth := mgo_resume_depth(&frame.resume)
	for g.panics != nil && g.panics.frameDepth > depth {
		if g.panics.goexit {
			g.exit()
		}
		g.pop()
	}
	older := g.panics
	if older != nil {
		older.resumerDepth, older.resumedDepth = mgo_frame_depth(1), depth
	}
	g.runDeferredUntil(frame)
	if older != nil {
		older.resumerDepth = 0
	}
	mgo_resume(&frame.resume)
}

//mgo:wrapper
func (g *goroutineState) runDeferredUntil(last *frameRecord) {
	for {
		fn, ok := g.takeDeferred(last)
		if !ok {
			return
		}
		fn()
	}
}

// Goexit ends the calling goroutine after its deferred calls, in which recover returns nil. If
// that is the main goroutine the others go on, and the program crashes when all have ended.
//
//go:noinline
func Goexit() {
	g := currentGoroutine()
	record := panicRecord{link: g.panics, goexit: true, frameDepth: mgo_frame_depth(0)}
	g.panics = (*panicRecord)(abi.NoEscape(unsafe.Pointer(&record)))
	g.exit()
}

//go:noinline
//mgo:wrapper
func (g *goroutineState) exit() {
	g.runDeferredUntil(nil)
	g.abandon()
	mgo_goexit()
}

// abandon forgets the records of a goroutine that is about to end.
func (g *goroutineState) abandon() {
	for g.panics != nil {
		g.pop()
	}
	g.defers = nil
}

// exitCoroutine ends a goroutine of package iter, perhaps in the middle of a Goexit.
func exitCoroutine(slot *uintptr) {
	currentGoroutine().abandon()
	mgo_coroutine_exit(slot)
}

// awaitPanics gives panics a moment to be reported. A goroutine that panics after `defer wg.Done()`
// lets main return, and the program would otherwise seem to have succeeded.
func awaitPanics() {
	const patience = 100e6 // Nanoseconds. A deferred call may block for ever.
	if abi.AtomicLoad(&activePanics) == 0 {
		return
	}
	for start := mgo_nanotime(); abi.AtomicLoad(&activePanics) != 0 && mgo_nanotime()-start < patience; {
		Gosched()
	}
	if abi.AtomicLoad(&crashing) != 0 {
		select {}
	}
}
