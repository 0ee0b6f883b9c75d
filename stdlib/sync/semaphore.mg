// Package sync provides locks and other ways for goroutines to share memory. A value of one of its
// types must not be copied after its first use.
package sync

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
func mgo_park()
func mgo_can_spin() bool
func mgo_nanotime() int64
func mgo_processor_id() int
func mgo_fatal(message string)

// acquire waits for a release. With front it goes before those that are waiting already.
//
//mgo:inline
func (s *semaphore) acquire(front bool, reason int32) {
	if mgo_semaphore_acquire_begin(s, front, reason) {
		mgo_park()
	}
}

func (s *semaphore) release(count uint32) {
	for range count {
		mgo_semaphore_release(s, false)
	}
}
