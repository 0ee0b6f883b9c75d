package sync

import (
	"internal/abi"
	"internal/race"
	"unsafe"
)

//go:linkname bubblesUsed runtime.bubblesUsed
var bubblesUsed uint32

func mgo_bubble_for(address uintptr) uint32
func mgo_note_delegate(f func())

// WaitGroup counts tasks, so that goroutines can wait until all have finished.
type WaitGroup struct {
	state   uint64 // The count of tasks in the high half, and that of waiters in the low.
	waiters semaphore
	bubble  uint32 // The synctest bubble of its tasks, or 0. The runtime looks for it just after the semaphore.
}

// Add adds delta to the count, and wakes the waiters if that makes it zero. It panics if the count
// becomes negative.
func (wg *WaitGroup) Add(delta int) {
	abi.Step(abi.StepCall, wg)
	if abi.AtomicLoad(&bubblesUsed) != 0 {
		wg.joinBubble()
	}
	if race.Enabled && delta < 0 {
		race.ReleaseMerge(unsafe.Pointer(wg))
	}
	change := uint64(delta) << 32
	state := abi.AtomicAdd(&wg.state, change) + change
	// The Add that starts a round must happen before the Wait, so to the race detector the two conflict.
	if race.Enabled && delta > 0 && int(state>>32) == delta {
		race.Read(unsafe.Pointer(&wg.waiters))
	}
	if int64(state) < 0 || uint32(state) != 0 && (state>>32 == 0 || delta > 0) {
		wg.settle(state, delta)
	}
}

// joinBubble gives an idle WaitGroup to the caller's bubble, and checks that a busy one belongs to it.
//
//go:noinline
func (wg *WaitGroup) joinBubble() {
	here := mgo_bubble_for(uintptr(abi.NoEscape(unsafe.Pointer(wg))))
	idle := abi.AtomicLoad(&wg.state) == 0
	switch owner := abi.AtomicLoad(&wg.bubble); {
	case owner == here:
	case idle:
		abi.AtomicCompareAndSwap(&wg.bubble, owner, here)
	case owner != 0 && here != 0:
		mgo_fatal("sync: WaitGroup.Add called from multiple synctest bubbles")
	default:
		mgo_fatal("sync: WaitGroup.Add called from inside and outside synctest bubble")
	}
}

//go:noinline
func (wg *WaitGroup) settle(state uint64, delta int) {
	tasks, waiters := int32(state>>32), uint32(state)
	switch {
	case tasks < 0:
		panic("sync: negative WaitGroup counter")
	case delta == 0 || tasks > int32(delta) && delta > 0:
		return
	case tasks > 0 || !abi.AtomicCompareAndSwap(&wg.state, state, 0):
		panic("sync: WaitGroup misuse: Add called concurrently with Wait")
	}
	wg.waiters.release(waiters)
}

// Done subtracts one from the count.
func (wg *WaitGroup) Done() {
	wg.Add(-1)
	abi.Step(abi.StepAfter, wg)
}

// Wait returns when the count is zero.
func (wg *WaitGroup) Wait() {
	abi.Step(abi.StepCall, wg)
	for {
		state := abi.AtomicLoad(&wg.state)
		if state>>32 == 0 {
			if race.Enabled {
				race.Acquire(unsafe.Pointer(wg))
			}
			return
		}
		if abi.AtomicCompareAndSwap(&wg.state, state, state+1) {
			if race.Enabled && uint32(state) == 0 {
				race.Write(unsafe.Pointer(&wg.waiters))
			}
			break
		}
	}
	runtime_SemacquireWaitGroup(&wg.waiters)
	if race.Enabled {
		race.Acquire(unsafe.Pointer(wg))
	}
	if abi.AtomicLoad(&wg.state) != 0 {
		panic("sync: WaitGroup is reused before previous Wait has returned")
	}
}

// Go calls f in a new goroutine, and counts it as a task until it returns.
func (wg *WaitGroup) Go(f func()) {
	wg.Add(1)
	if notingHolders {
		mgo_note_delegate(f)
	}
	go func() {
		defer func() {
			// A task that panics is never done, or main might exit before the panic is reported.
			if value := recover(); value != nil {
				panic(value)
			}
			wg.Done()
		}()
		f()
	}()
}
