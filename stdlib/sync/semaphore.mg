// Package sync provides locks and other ways for goroutines to share memory. A value of one of its
// types must not be copied after its first use.
package sync

import _ "unsafe" // For go:linkname.

// A semaphore is where goroutines sleep. The runtime keeps their queue; see runtime/sync/semaphore.cpp.
type semaphore uint32

// What a traceback says that a goroutine waits for.
const (
	waitMutex = iota + 1
	waitRLock
	waitLock
	waitWaitGroup
	waitCond
)

func mgo_semaphore_acquire_begin(s *semaphore, front bool, reason int32) bool
func mgo_semaphore_release(s *semaphore, handOff bool)
func mgo_note_holder(s *semaphore, shared bool)
func mgo_forget_reader(s *semaphore)
func mgo_park()
func mgo_can_spin() bool
func mgo_nanotime() int64
func mgo_processor_id() int
func mgo_fatal(message string)

// notingHolders is set while a trace is recorded; see runtime/trace/holders.h.
//
//go:linkname notingHolders runtime.notingHolders
var notingHolders bool

// noteHolder says that those who come to sleep here are waiting for the caller.
//
//mgo:inline
//mgo:wrapper
func (s *semaphore) noteHolder(shared bool) {
	if notingHolders {
		mgo_note_holder(s, shared)
	}
}

// acquire waits for a release. With front it goes before those that are waiting already.
//
//mgo:inline
//mgo:wrapper
func (s *semaphore) acquire(front bool, reason int32) {
	if mgo_semaphore_acquire_begin(s, front, reason) {
		mgo_park()
	}
}

// These are the newest frames of a waiting goroutine. They have Go's names, since leak checkers are told by those which
// goroutines to ignore.

//mgo:inline
func runtime_notifyListWait(s *semaphore) { s.acquire(false, waitCond) }

//mgo:inline
func runtime_SemacquireWaitGroup(s *semaphore) { s.acquire(false, waitWaitGroup) }

// abandoned is for a semaphore that one goroutine waits on, and that the caller alone is to release. It reports whether
// that goroutine was an input at a prompt, and has been ended; see runtime/repl/interruption.cpp.
func (s *semaphore) abandoned() bool { return *s != 0 }

func (s *semaphore) release(count uint32) {
	for range count {
		mgo_semaphore_release(s, false)
	}
}
