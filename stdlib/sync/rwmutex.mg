package sync

import (
	"internal/abi"
	"internal/race"
	"unsafe"
)

// RWMutex is a lock for many readers or one writer. Its zero value is unlocked.
//
// A waiting writer holds back new readers, and the readers that it held back go before the next
// writer, so neither side starves. A goroutine must therefore not take a read lock twice.
type RWMutex struct {
	writers Mutex // Held from before a writer sets rwWriter until after it clears it.
	state   uint32
	// The writer adds the number of readers that it found, and each of those subtracts one as it
	// leaves, perhaps sooner. Whoever brings it to zero lets the writer in.
	leaving      int32
	writerAsleep semaphore
	readerAsleep semaphore
}

// The parts of RWMutex.state.
const (
	rwReader  = 1 // The unit of the count of readers, which hold the lock or wait for it.
	rwReaders = rwWriter - 1
	rwWriter  = 1 << 31 // A writer holds the lock, or will when the readers that it found have left.
)

// RLock takes the lock for reading.
func (rw *RWMutex) RLock() {
	abi.Step(abi.StepLock, rw)
	if race.Enabled {
		race.Read(unsafe.Pointer(rw)) // It conflicts with an assignment to the lock.
	}
	if abi.AtomicAdd(&rw.state, rwReader)&rwWriter != 0 {
		rw.readerAsleep.acquire(false, waitRLock)
	}
	rw.writerAsleep.noteHolder(true)
	if race.Enabled {
		race.Acquire(unsafe.Pointer(&rw.readerAsleep))
	}
}

// TryRLock takes the lock for reading unless a writer has or wants it, and reports whether it did.
func (rw *RWMutex) TryRLock() bool {
	abi.Step(abi.StepLock, rw)
	if race.Enabled {
		race.Read(unsafe.Pointer(rw)) // It conflicts with an assignment to the lock.
	}
	for {
		state := abi.AtomicLoad(&rw.state)
		if state&rwWriter != 0 {
			return false
		}
		if abi.AtomicCompareAndSwap(&rw.state, state, state+rwReader) {
			rw.writerAsleep.noteHolder(true)
			if race.Enabled {
				race.Acquire(unsafe.Pointer(&rw.readerAsleep))
			}
			return true
		}
	}
}

// RUnlock undoes one RLock. It is a fatal error if there was none.
func (rw *RWMutex) RUnlock() {
	abi.Step(abi.StepUnlock, rw)
	if notingHolders {
		mgo_forget_reader(&rw.writerAsleep)
	}
	if race.Enabled {
		race.ReleaseMerge(unsafe.Pointer(&rw.writerAsleep))
	}
	if old := abi.AtomicAdd(&rw.state, ^uint32(rwReader-1)); int32(old) <= 0 {
		rw.leaveForWriter(old)
	}
}

//go:noinline
func (rw *RWMutex) leaveForWriter(state uint32) {
	if state&rwReaders == 0 {
		abi.AtomicAdd(&rw.state, rwReader) // At a prompt the program goes on.
		mgo_fatal("sync: RUnlock of unlocked RWMutex")
	}
	if abi.AtomicAdd(&rw.leaving, -1) != 1 {
		return
	}
	if rw.writerAsleep.abandoned() {
		rw.writerAsleep = 0
		rw.Unlock()
	} else {
		rw.writerAsleep.release(1)
	}
}

// Lock takes the lock for writing.
func (rw *RWMutex) Lock() {
	if race.Enabled {
		race.Read(unsafe.Pointer(rw)) // As in Go, it does not conflict with a copy of the lock.
	}
	rw.writers.lock()
	rw.readerAsleep.noteHolder(false)
	if found := int32(abi.AtomicAdd(&rw.state, rwWriter)); found != 0 && abi.AtomicAdd(&rw.leaving, found) != -found {
		rw.writerAsleep.acquire(false, waitLock)
	}
	if race.Enabled {
		race.Acquire(unsafe.Pointer(&rw.writerAsleep))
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
	rw.readerAsleep.noteHolder(false)
	if race.Enabled {
		race.Acquire(unsafe.Pointer(&rw.writerAsleep))
	}
	return true
}

// Unlock undoes Lock. It is a fatal error if no writer holds the lock.
func (rw *RWMutex) Unlock() {
	if race.Enabled {
		race.Release(unsafe.Pointer(&rw.readerAsleep))
	}
	old := abi.AtomicAdd(&rw.state, rwWriter) // The bit overflows.
	if old&rwWriter == 0 {
		abi.AtomicAdd(&rw.state, rwWriter) // At a prompt the program goes on.
		mgo_fatal("sync: Unlock of unlocked RWMutex")
	}
	rw.readerAsleep.release(old & rwReaders)
	rw.writers.Unlock()
}

// RLocker returns a Locker that calls RLock and RUnlock.
func (rw *RWMutex) RLocker() Locker { return (*readLocker)(rw) }

type readLocker RWMutex

func (r *readLocker) Lock()   { (*RWMutex)(r).RLock() }
func (r *readLocker) Unlock() { (*RWMutex)(r).RUnlock() }

// hasWaitingReaders is for package syscall's ForkLock, whose caller holds it for writing.
//
//go:linkname hasWaitingReaders syscall.hasWaitingReaders
func hasWaitingReaders(rw *RWMutex) bool { return abi.AtomicLoad(&rw.state)&rwReaders != 0 }
