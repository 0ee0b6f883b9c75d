package abi

import "unsafe"

// The kinds of step, before each of which the explorer may let another goroutine go first; see
// runtime/explore/explorer.h.
//
//mgo:export
const (
	StepResume = iota // It has just been started or woken.
	StepAfter         // It has just let another goroutine go on, which may then overtake it.
	StepGo            // Likewise, after a go statement.

	// These five only look.
	StepLoad
	StepPoll // A select with a default.
	StepLength
	StepClock
	StepYield

	StepStore
	StepSend
	StepReceive
	StepSelect
	StepClose
	StepLock
	StepUnlock
	StepCall // Any other method of package sync, or of a timer.
	StepExit

	// The rest only tell the explorer something.
	StepBegin    // The program's set-up is over.
	StepRandom   // It wants a random number.
	StepDeadline // It has set a timer for this time.
	StepChosen   // A select has taken the case with this number, or the default for 0.
	StepFail     // A test has failed.
	StepPanic    // Nothing has recovered a panic. The value is 1 if that is over a closed channel.
	StepExited   // It exits with status 0.
)

// Step comes before an operation on the object at p. It compiles to nothing unless the program is built for exploring.
//
//mgo:inline
//mgo:wrapper
func Step[T any](kind int32, p *T) {
	if Exploring {
		StepWith(kind, uintptr(NoEscape(unsafe.Pointer(p))))
	}
}

func mgo_explore_step(kind int32, value uintptr) bool
func mgo_yield()

// StepWith is Step for any other value.
//
//mgo:inline
//mgo:wrapper
func StepWith(kind int32, value uintptr) {
	if Exploring && mgo_explore_step(kind, value) {
		mgo_yield()
	}
}
