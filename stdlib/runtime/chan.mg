package runtime

import (
	"internal/abi"
	"unsafe"
)

// The compiler turns channel operations into calls of these functions. The C++ in runtime/chan does the work, but never
// blocks: it queues the goroutine and returns "would block", and the function here then parks. So a blocked goroutine
// has no C++ frame on its stack, and that stack can be moved.

// The outcomes of a send or a receive.
//
//mgo:export
const (
	chanDone = iota
	chanClosed
	chanWouldBlock
)

const selectWouldBlock = -2

func mgo_chan_make(elemSize uintptr, layout *abi.Layout, capacity int) unsafe.Pointer
func mgo_chan_send_begin(c, elem unsafe.Pointer) int32
func mgo_chan_receive_begin(c, elem unsafe.Pointer) int32
func mgo_chan_close(c unsafe.Pointer) bool
func mgo_chan_length(c unsafe.Pointer) int
func mgo_chan_capacity(c unsafe.Pointer) int
func mgo_select_begin(cases *selectCase, count int, block bool) int
func mgo_select_finish(cases *selectCase, count int)
func mgo_park_for_result() int

//mgo:export
func chanMake(elemSize uintptr, layout *abi.Layout, size int) unsafe.Pointer {
	const maxBufferBytes = 1<<48 - 1<<12
	if high, bytes := abi.Mul64(uint64(elemSize), uint64(size)); size < 0 || high != 0 || bytes > maxBufferBytes {
		panic(plainError("makechan: size out of range"))
	}
	return mgo_chan_make(elemSize, layout, size)
}

//mgo:export
//mgo:inline
func chanSend(c, elem unsafe.Pointer) {
	stepOnChannel(abi.StepSend, c)
	if raceEnabled {
		raceRead(c) // A send races with a close.
	}
	outcome := int(mgo_chan_send_begin(c, elem))
	if outcome == chanWouldBlock {
		outcome = mgo_park_for_result()
	}
	if outcome == chanClosed {
		panicSendOnClosed()
	}
	stepOnChannel(abi.StepAfter, c)
}

//mgo:export
//mgo:inline
func chanReceive(c, elem unsafe.Pointer) bool {
	stepOnChannel(abi.StepReceive, c)
	outcome := int(mgo_chan_receive_begin(c, elem))
	if outcome == chanWouldBlock {
		outcome = mgo_park_for_result()
	}
	return outcome == chanDone
}

//mgo:noreturn
func panicSendOnClosed() {
	panic(plainError("send on closed channel"))
}

//mgo:export
func chanClose(c unsafe.Pointer) {
	if c == nil {
		panic(plainError("close of nil channel"))
	}
	stepOnChannel(abi.StepClose, c)
	if raceEnabled {
		raceWrite(c)
	}
	if !mgo_chan_close(c) {
		panic(plainError("close of closed channel"))
	}
	stepOnChannel(abi.StepAfter, c)
}

//mgo:export
func chanLen(c unsafe.Pointer) int {
	stepOnChannel(abi.StepLength, c)
	return mgo_chan_length(c)
}

//mgo:export
func chanCap(c unsafe.Pointer) int { return mgo_chan_capacity(c) }

// The compiler fills in a selectCase, all but its scratch, which is runtime/chan's.
//
//mgo:export
type selectCase struct {
	channel, value unsafe.Pointer
	send           bool
	scratch        [4]uintptr
}

// chanSelect returns the chosen case, or -1 for the default, and whether it received a value.
//
//mgo:export
//mgo:inline
func chanSelect(cases []selectCase, block bool) (index int, received bool) {
	stepBeforeSelect(cases, block)
	if raceEnabled {
		for i := range cases {
			if cases[i].send {
				raceRead(cases[i].channel)
			}
		}
	}
	answer := mgo_select_begin(unsafe.SliceData(cases), len(cases), block)
	if answer == selectWouldBlock {
		answer = mgo_park_for_result()
		mgo_select_finish(unsafe.SliceData(cases), len(cases))
	}
	abi.StepWith(abi.StepChosen, uintptr(answer>>1+1))
	if answer < 0 {
		return -1, false
	}
	index, closed := answer>>1, answer&1 == chanClosed
	if closed && cases[index].send {
		panicSendOnClosed()
	}
	return index, !closed && !cases[index].send
}
