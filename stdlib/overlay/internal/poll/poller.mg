package poll

import _ "unsafe" // For go:linkname.

// Waiting is the runtime's; see runtime/netpoll/descriptor.h. Its first three statuses are this package's error codes.

const mgoMustPark = 3

func mgo_park()
func mgo_poll_open(fd uintptr) int
func mgo_poll_prepare(handle uintptr, direction int32) int32
func mgo_poll_wait_begin(handle uintptr, direction int32) int32
func mgo_poll_set_deadline(handle uintptr, direction int32, deadline int64)
func mgo_poll_unblock(handle uintptr)
func mgo_poll_close(handle uintptr)
func mgo_poll_owns(fd uintptr) bool

func mgoDirection(mode int) int32 {
	if mode == 'w' {
		return 1
	}
	return 0
}

func runtime_pollServerInit()                        {}
func runtime_pollWaitCanceled(handle uintptr, _ int) {} // Only Windows needs it.
func runtime_pollUnblock(handle uintptr)             { mgo_poll_unblock(handle) }
func runtime_pollClose(handle uintptr)               { mgo_poll_close(handle) }
func runtime_isPollServerDescriptor(fd uintptr) bool { return mgo_poll_owns(fd) }

func runtime_pollOpen(fd uintptr) (handle uintptr, errno int) {
	answer := mgo_poll_open(fd)
	return uintptr(max(answer, 0)), max(-answer, 0)
}

func runtime_pollReset(handle uintptr, mode int) int {
	return int(mgo_poll_prepare(handle, mgoDirection(mode)))
}

// The caller makes its next attempt without a reset, so that is done here.
func runtime_pollWait(handle uintptr, mode int) int {
	for mgo_poll_wait_begin(handle, mgoDirection(mode)) == mgoMustPark {
		mgo_park()
	}
	return runtime_pollReset(handle, mode)
}

// The deadline is `delay` from now. Zero means that there is none.
func runtime_pollSetDeadline(handle uintptr, delay int64, mode int) {
	deadline := max(delay, -1)
	if delay > 0 {
		now := runtimeNano()
		deadline = now + min(delay, 1<<63-1-now)
	}
	if mode != 'w' {
		mgo_poll_set_deadline(handle, mgoDirection('r'), deadline)
	}
	if mode != 'r' {
		mgo_poll_set_deadline(handle, mgoDirection('w'), deadline)
	}
}

//go:linkname runtime_Semacquire runtime.semacquire
//go:linkname runtime_Semrelease runtime.semrelease
