package sync

import "internal/abi"

// RWMutex is a lock for many readers or one writer. Its zero value is unlocked.
//
// A waiting writer holds back new readers, and the readers that it held back go before the next
// writer, so neither side starves. A goroutine must therefore not take a read lock twice.
type RWMutex struct {
	writers      Mutex // Held from before a writer sets rwWriter until after it clears it.
	state        uint64
	writerAsleep semaphore
	readerAsleep semaphore
}

// The parts of RWMutex.state.
const (
	rwReader  = 1 // The unit of the count of readers that hold the lock.
	rwReaders = rwWriter - 1
	rwWriter  = 1 << 31 // A writer holds the lock, or will when those readers have left.
	rwBlocked = 1 << 32 // The unit of the count of readers that wait for that writer.
)

// RLock takes the lock for reading.
func (rw *RWMutex) RLock() {
	if !rw.TryRLock() {
		rw.waitForWriter()
	}
}

//go:noinline
func (rw *RWMutex) waitForWriter() {
	for !rw.TryRLock() {
		state := abi.AtomicLoad(&rw.state)
		if state&rwWriter != 0 && abi.AtomicCompareAndSwap(&rw.state, state, state+rwBlocked) {
			rw.readerAsleep.acquire(false, waitRLock)
			return
		}
	}
}

// TryRLock takes the lock for reading unless a writer has or wants it, and reports whether it did.
func (rw *RWMutex) TryRLock() bool {
	for {
		state := abi.AtomicLoad(&rw.state)
		if state&rwWriter != 0 {
			return false
		}
		if abi.AtomicCompareAndSwap(&rw.state, state, state+rwReader) {
			return true
		}
	}
}

// RUnlock undoes one RLock. It is a fatal error if there was none.
func (rw *RWMutex) RUnlock() {
	old := abi.AtomicAdd(&rw.state, ^uint64(rwReader-1))
	if old&rwReaders == 0 {
		mgo_fatal("sync: RUnlock of unlocked RWMutex")
	}
	if old%rwBlocked == rwWriter|rwReader {
		rw.writerAsleep.release(1)
	}
}

// Lock takes the lock for writing.
func (rw *RWMutex) Lock() {
	rw.writers.Lock()
	if abi.AtomicAdd(&rw.state, rwWriter) != 0 {
		rw.writerAsleep.acquire(false, waitLock)
	}
}

// TryLock takes the lock for writing if it is free, and reports whether it did.
func (rw *RWMutex) TryLock() bool {
	if !rw.writers.TryLock() {
		return false
	}
	if !abi.AtomicCompareAndSwap(&rw.state, 0, rwWriter) {
		rw.writers.Unlock()
		return false
	}
	return true
}

// Unlock undoes Lock. It is a fatal error if no writer holds the lock.
func (rw *RWMutex) Unlock() {
	for {
		state := abi.AtomicLoad(&rw.state)
		if state&rwWriter == 0 {
			mgo_fatal("sync: Unlock of unlocked RWMutex")
		}
		if blocked := state / rwBlocked; abi.AtomicCompareAndSwap(&rw.state, state, blocked*rwReader) {
			rw.readerAsleep.release(uint32(blocked))
			rw.writers.Unlock()
			return
		}
	}
}

// RLocker returns a Locker that calls RLock and RUnlock.
func (rw *RWMutex) RLocker() Locker { return (*readLocker)(rw) }

type readLocker RWMutex

func (r *readLocker) Lock()   { (*RWMutex)(r).RLock() }
func (r *readLocker) Unlock() { (*RWMutex)(r).RUnlock() }
