package runtime

import (
	"internal/abi"
	"unsafe"
)

// What the runtime does differently in a program that is built for exploring; see runtime/explore/explorer.h.

// A program sees this many processors, so that a seed means the same on every machine. Only one is real.
const exploredCPUs = 4

var exploredProcs = exploredCPUs

func setExploredProcs(n int) (old int) {
	if old = exploredProcs; n > 0 {
		exploredProcs = n
	}
	return old
}

// beginExploring starts the goroutine of finalizers, whose start at any later time would renumber those after it.
func beginExploring() {
	if abi.Exploring {
		startFinalizers()
		Gosched()
	}
}

// afterGo follows each go statement.
//
//mgo:export
//mgo:inline
func afterGo() { abi.StepWith(abi.StepGo, 0) }

//mgo:inline
func stepOnChannel(kind int32, c unsafe.Pointer) { abi.Step(kind, (*byte)(c)) }

//mgo:inline
func stepBeforeSelect(cases []selectCase, block bool) {
	var only unsafe.Pointer
	if len(cases) == 1 {
		only = cases[0].channel
	}
	if block {
		stepOnChannel(abi.StepSelect, only)
	} else {
		stepOnChannel(abi.StepPoll, only)
	}
}

func stepBeforeCrash(value any) {
	if _, overChannel := value.(plainError); overChannel {
		abi.StepWith(abi.StepPanic, 1)
	} else {
		abi.StepWith(abi.StepPanic, 0)
	}
}

// stepBeforeExit does not return if there are goroutines that may have leaked.
func stepBeforeExit(code int) {
	abi.StepWith(abi.StepExit, 0)
	if code == 0 {
		abi.StepWith(abi.StepExited, 0)
	}
}
