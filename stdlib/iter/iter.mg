// Package iter defines iterators: functions that pass each value of a sequence to a callback.
package iter

import (
	"internal/race"
	"runtime"
	"unsafe"
)

// Seq calls yield with each value, until yield returns false.
type Seq[V any] func(yield func(V) bool)

// Seq2 calls yield with each pair of values, until yield returns false.
type Seq2[K, V any] func(yield func(K, V) bool)

// Pull turns seq inside out. Each call of next returns the next value and whether there was one.
// The caller must call stop unless it reads to the end. A panic in seq comes out of next or stop.
func Pull[V any](seq Seq[V]) (next func() (V, bool), stop func()) {
	var current V
	c := &coroutine{name: "iter.Pull"}
	c.body = func() {
		seq(func(v V) bool {
			current = v
			return c.yield()
		})
	}
	return func() (v V, ok bool) {
		if ok = c.next(); ok {
			v, current = current, v
		}
		return v, ok
	}, c.stop
}

// Pull2 is like Pull, for pairs.
func Pull2[K, V any](seq Seq2[K, V]) (next func() (K, V, bool), stop func()) {
	var key K
	var value V
	c := &coroutine{name: "iter.Pull2"}
	c.body = func() {
		seq(func(k K, v V) bool {
			key, value = k, v
			return c.yield()
		})
	}
	return func() (k K, v V, ok bool) {
		if ok = c.next(); ok {
			k, v, key, value = key, value, k, v
		}
		return k, v, ok
	}, c.stop
}

// A coroutine runs body in a goroutine that takes turns with its consumer, without the scheduler.
type coroutine struct {
	name       string
	body       func()
	slot       uintptr // Whichever of the two goroutines is waiting. It is zero before the first next.
	wanted     bool    // The consumer is waiting for a value.
	done       bool
	failed     bool // The body did not return: it panicked with panicValue, or else called Goexit.
	panicValue any
}

func mgo_coroutine_new(slot *uintptr, function func())
func mgo_coroutine_switch_begin(slot *uintptr)
func mgo_park()

//go:linkname exitCoroutine runtime.exitCoroutine
func exitCoroutine(slot *uintptr)

//mgo:inline
func (c *coroutine) handOver() {
	if race.Enabled {
		race.Release(unsafe.Pointer(c))
	}
	mgo_coroutine_switch_begin(&c.slot)
	mgo_park()
	if race.Enabled {
		race.Acquire(unsafe.Pointer(c))
	}
}

func (c *coroutine) run() {
	defer func() {
		c.panicValue, c.done = recover(), true
		if race.Enabled {
			race.Release(unsafe.Pointer(c))
		}
		exitCoroutine(&c.slot)
	}()
	if race.Enabled {
		race.Acquire(unsafe.Pointer(c))
	}
	c.failed = true
	c.body()
	c.failed = false
}

//mgo:inline
func (c *coroutine) yield() bool {
	if c.done {
		return false
	}
	if !c.wanted {
		panic(c.name + ": yield called again before next")
	}
	c.wanted = false
	c.handOver()
	return !c.done
}

//mgo:inline
func (c *coroutine) next() bool {
	if c.done {
		return false
	}
	if c.wanted {
		panic(c.name + ": next called again before yield")
	}
	if c.slot == 0 {
		mgo_coroutine_new(&c.slot, c.run)
	}
	c.wanted = true
	c.handOver()
	if c.done {
		c.passOnFailure()
	}
	return !c.done
}

func (c *coroutine) stop() {
	if c.done {
		return
	}
	c.done = true
	if c.slot != 0 {
		c.handOver()
		c.passOnFailure()
	}
}

func (c *coroutine) passOnFailure() {
	if c.panicValue != nil {
		panic(c.panicValue)
	}
	if c.failed {
		runtime.Goexit()
	}
}
