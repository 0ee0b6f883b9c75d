package sync

import (
	"internal/abi"
	"internal/race"
	"unsafe"
)

func mgo_race_atomic_read(address unsafe.Pointer, size uintptr)
func mgo_race_atomic_write(address unsafe.Pointer, size uintptr)

// Locker is anything that can be locked and unlocked.
type Locker interface {
	Lock()
	Unlock()
}

// Mutex is a lock that one goroutine holds at a time. Its zero value is unlocked, and any
// goroutine may unlock it.
//
// A running goroutine may take the lock ahead of those asleep, since waking one for each turn
// would cost far more than most critical sections. Sleepers are woken one at a time to compete. If
// one has waited over a millisecond and loses again, it is handed the lock without competing.
type Mutex struct {
	state    uint32
	sleepers semaphore
}

// The parts of Mutex.state.
const (
	mutexLocked = 1 << iota
	// Somebody is about to try for the lock, so Unlock need wake nobody. That goroutine clears
	// this in the same step as it takes the lock or counts itself asleep.
	mutexWatched
	// The first sleeper is starving. It sets this as it goes to sleep, and clears it on waking.
	// While it is set, a release of the semaphore passes on the lock itself.
	mutexStarving
	mutexSleeper // The unit of the count of sleepers.
)

const starvationNanoseconds = 1e6

// Lock waits until the mutex is free and takes it.
func (m *Mutex) Lock() {
	if race.Enabled {
		mgo_race_atomic_write(unsafe.Pointer(m), 1) // It conflicts with an assignment to the mutex, or a copy of it.
	}
	m.lock()
}

//mgo:inline
//mgo:wrapper
func (m *Mutex) lock() {
	abi.Step(abi.StepLock, m)
	if abi.AtomicOr(&m.state, mutexLocked)&mutexLocked != 0 {
		m.lockContended()
	}
	m.sleepers.noteHolder(false)
	if race.Enabled {
		race.Acquire(unsafe.Pointer(m))
	}
}

// TryLock takes the mutex if it is free, and reports whether it did.
func (m *Mutex) TryLock() bool {
	abi.Step(abi.StepLock, m)
	if abi.AtomicOr(&m.state, mutexLocked)&mutexLocked != 0 {
		return false
	}
	m.sleepers.noteHolder(false)
	if race.Enabled {
		race.Acquire(unsafe.Pointer(m))
	}
	return true
}

// Unlock frees the mutex. It is a fatal error if that is not locked.
func (m *Mutex) Unlock() {
	abi.Step(abi.StepUnlock, m)
	if race.Enabled {
		race.Release(unsafe.Pointer(m))
	}
	old := abi.AtomicAdd(&m.state, ^uint32(mutexLocked-1))
	if old != mutexLocked && old%mutexSleeper != mutexLocked|mutexWatched {
		m.unlockContended(old)
	}
	abi.Step(abi.StepAfter, m)
}

//go:noinline
func (m *Mutex) lockContended() {
	var watching uint32 // mutexWatched, if that is ours to clear.
	var firstSleep int64
	for pauses := firstBackoff; ; {
		state := abi.AtomicLoad(&m.state)
		switch {
		case state&mutexLocked == 0:
			if abi.AtomicCompareAndSwap(&m.state, state, state&^watching|mutexLocked) {
				return
			}
		case pauses <= lastBackoff && state&mutexStarving == 0 && mgo_can_spin():
			if state&mutexWatched == 0 && state >= mutexSleeper &&
				abi.AtomicCompareAndSwap(&m.state, state, state|mutexWatched) {
				watching = mutexWatched
			}
			backOff(pauses)
			pauses *= 2
		default:
			asleep, again := state&^watching+mutexSleeper, firstSleep != 0
			if again && mgo_nanotime()-firstSleep > starvationNanoseconds {
				asleep |= mutexStarving
			}
			if !abi.AtomicCompareAndSwap(&m.state, state, asleep) {
				continue
			}
			if !again {
				firstSleep = mgo_nanotime()
			}
			m.sleepers.acquire(again, waitMutex)
			if abi.AtomicLoad(&m.state)&mutexStarving != 0 {
				abi.AtomicAnd(&m.state, ^uint32(mutexStarving))
				return
			}
			watching, pauses = mutexWatched, firstBackoff
		}
	}
}

// Each look at a busy lock takes its cache line from the holder, so a spinner looks ever less often.
const (
	firstBackoff = 16
	lastBackoff  = 128
)

func backOff(pauses int) {
	for range pauses {
		abi.Pause()
	}
}

//go:noinline
func (m *Mutex) unlockContended(state uint32) {
	if state&mutexLocked == 0 {
		abi.AtomicAdd(&m.state, mutexLocked) // At a prompt the program goes on.
		mgo_fatal("sync: unlock of unlocked mutex")
	}
	// If somebody has taken the lock meanwhile, the sleepers are left to the next Unlock.
	for state -= mutexLocked; state >= mutexSleeper && state&(mutexLocked|mutexWatched) == 0; {
		handOff, next := state&mutexStarving != 0, state-mutexSleeper|mutexWatched
		if handOff {
			next = state - mutexSleeper | mutexLocked
		}
		if abi.AtomicCompareAndSwap(&m.state, state, next) {
			mgo_semaphore_release(&m.sleepers, handOff)
			return
		}
		state = abi.AtomicLoad(&m.state)
	}
}
