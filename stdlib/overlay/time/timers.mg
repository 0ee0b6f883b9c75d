package time

import (
	"internal/abi"
	"unsafe"
)

// Clocks and timers are the runtime's; see runtime/chan/timer.cpp.

func mgo_nanotime() int64
func mgo_walltime() int64
func mgo_park()
func mgo_bubble_time() int64
func mgo_bubble_fire()
func mgo_sleep_begin(duration int64)
func mgo_timer_for_channel(channel unsafe.Pointer, location *Location, origin int64, buffered bool) *Timer
func mgo_timer_for_function(f func()) *Timer
func mgo_timer_reset(t *Timer, when, period int64) bool
func mgo_timer_stop(t *Timer) bool

func now() (sec int64, nsec int32, mono int64) {
	abi.StepWith(abi.StepClock, 0)
	wall := mgo_walltime()
	return wall / 1e9, int32(wall % 1e9), mgo_nanotime()
}

//go:linkname mgoBubblesUsed runtime.bubblesUsed
var mgoBubblesUsed uint32

// In a bubble of testing/synctest the clock is fake, and times have no monotonic reading.

func runtimeIsBubbled() bool { return abi.AtomicLoad(&mgoBubblesUsed) != 0 && mgo_bubble_time() != 0 }

func runtimeNow() (sec int64, nsec int32, mono int64) {
	if runtimeIsBubbled() {
		fake := mgo_bubble_time()
		return fake / 1e9, int32(fake % 1e9), 0
	}
	return now()
}

func runtimeNano() int64 {
	if runtimeIsBubbled() {
		return mgo_bubble_time()
	}
	abi.StepWith(abi.StepClock, 0)
	return mgo_nanotime()
}

func Sleep(d Duration) {
	if d > 0 {
		mgo_sleep_begin(int64(d))
		mgo_park()
	}
}

// The runtime's record of a timer starts with two words for the Timer or Ticker.
var _ [2 * unsafe.Sizeof(uintptr(0))]byte = [unsafe.Sizeof(Timer{})]byte{}

// C++ never calls Go, so the runtime itself does what f would: that is sendTime for a channel and goFunc for a function.
// Only the package's tests pass another. GODEBUG may ask for the buffered timers of Go 1.22.
func newTimer(when, period int64, f func(any, uintptr, int64), arg any, syncChannel unsafe.Pointer) *Timer {
	var t *Timer
	if c, ok := arg.(chan Time); ok {
		buffered := syncChannel == nil || asynctimerchan.Value() == "2"
		t = mgo_timer_for_channel(*(*unsafe.Pointer)(unsafe.Pointer(&c)), Local, startNano, buffered)
	} else if call, ok := arg.(func()); ok {
		t = mgo_timer_for_function(call)
	} else {
		t = mgo_timer_for_function(func() { f(arg, 0, 0) })
	}
	t.initTimer = true
	resetTimer(t, when, period)
	return t
}

func stopTimer(t *Timer) bool {
	abi.StepWith(abi.StepCall, 0)
	return mgo_timer_stop(t)
}

func resetTimer(t *Timer, when, period int64) bool {
	abi.StepWith(abi.StepDeadline, uintptr(when))
	wasActive := mgo_timer_reset(t, when, period)
	if runtimeIsBubbled() {
		mgo_bubble_fire()
	}
	return wasActive
}
