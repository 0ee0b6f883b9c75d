package synctest

import (
	"errors"
	"internal/abi"
	"internal/race"
	"unsafe"
)

// Bubbles are the runtime's; see runtime/timer/bubble.h.

func mgo_bubble_start(f func())
func mgo_bubble_idle_begin() bool
func mgo_bubble_advance() bool
func mgo_bubble_end() int32
func mgo_bubble_time() int64
func mgo_park()

//go:linkname mgoBubblesUsed runtime.bubblesUsed
var mgoBubblesUsed uint32

//go:linkname mgoAcquireAll runtime.raceAcquireAll
func mgoAcquireAll()

// The caller of Run is the bubble's driver.
func Run(f func()) {
	if IsInBubble() {
		panic("synctest.Run called from within a synctest bubble")
	}
	abi.AtomicCompareAndSwap(&mgoBubblesUsed, 0, 1)
	mgo_bubble_start(f)
	Wait()
	for mgo_bubble_advance() {
		Wait()
	}
	switch mgo_bubble_end() {
	case 1:
		panic(errors.New("deadlock: all goroutines in bubble are blocked"))
	case 2:
		panic(errors.New("deadlock: main bubble goroutine has exited but blocked goroutines remain"))
	}
}

func Wait() {
	if !IsInBubble() {
		panic("goroutine is not in a bubble")
	}
	if !mgo_bubble_idle_begin() {
		panic("wait already in progress")
	}
	mgo_park()
	if race.Enabled {
		mgoAcquireAll() // What the others did before they blocked.
	}
}

func IsInBubble() bool { return mgo_bubble_time() != 0 }

// Only Go's own sync.WaitGroup and syscall/js call the rest, and mgo uses neither.

const mgoUnused = "internal/synctest: mgo has only Run, Wait and IsInBubble"

func associate(unsafe.Pointer) int     { panic(mgoUnused) }
func disassociate(unsafe.Pointer)      { panic(mgoUnused) }
func isAssociated(unsafe.Pointer) bool { panic(mgoUnused) }
func acquire() any                     { panic(mgoUnused) }
func release(any)                      { panic(mgoUnused) }
func inBubble(any, func())             { panic(mgoUnused) }
