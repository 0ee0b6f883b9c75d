package sync

import (
	"internal/abi"
	"internal/race"
	"unsafe"
)

// Once makes one call, however often it is asked.
type Once struct {
	done    uint32
	running Mutex
}

// Do calls f if this is the first call of Do. No call returns until that f has returned or panicked.
func (o *Once) Do(f func()) {
	abi.Step(abi.StepLoad, &o.running)
	if abi.AtomicLoad(&o.done) == 0 {
		o.doFirst(f)
	}
	if race.Enabled {
		race.Acquire(unsafe.Pointer(&o.done))
		mgo_race_atomic_read(unsafe.Pointer(&o.done), 1) // It conflicts with an assignment to the Once.
	}
}

//go:noinline
func (o *Once) doFirst(f func()) {
	o.running.Lock()
	defer o.running.Unlock()
	if o.done == 0 {
		defer func() {
			if race.Enabled {
				race.Release(unsafe.Pointer(&o.done))
			}
			abi.StoreRelease(&o.done, 1)
		}()
		f()
	}
}

// OnceFunc returns a function that calls f the first time. If f panics, so does every call.
func OnceFunc(f func()) func() {
	var state struct {
		Once
		returned   bool
		panicValue any
	}
	first := func() {
		defer func() {
			if f = nil; !state.returned {
				state.panicValue = recover()
				panic(state.panicValue) // From here, the traceback still shows f.
			}
		}()
		f()
		state.returned = true
	}
	return func() {
		if state.Do(first); !state.returned {
			panic(state.panicValue)
		}
	}
}

// OnceValue is like OnceFunc, and every call returns f's result.
func OnceValue[T any](f func() T) func() T {
	var result T
	once := OnceFunc(func() { result = f() })
	return func() T {
		once()
		return result
	}
}

// OnceValues is like OnceFunc, and every call returns f's results.
func OnceValues[T1, T2 any](f func() (T1, T2)) func() (T1, T2) {
	var first T1
	var second T2
	once := OnceFunc(func() { first, second = f() })
	return func() (T1, T2) {
		once()
		return first, second
	}
}
