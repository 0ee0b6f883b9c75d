package sync

import (
	"internal/abi"
	"internal/race"
	"unsafe"
)

// Cond lets goroutines wait for a condition that L guards.
type Cond struct {
	L Locker

	address     uintptr // Reveals a copy.
	queue       Mutex   // Guards changes to the list.
	first, last *condWaiter
}

// Each waiter has a semaphore of its own, so that a later one cannot take its signal.
type condWaiter struct {
	next     *condWaiter
	signaled semaphore
}

// NewCond returns a Cond with the lock l.
func NewCond(l Locker) *Cond { return &Cond{L: l} }

func (c *Cond) checkAddress() {
	here := uintptr(abi.NoEscape(unsafe.Pointer(c)))
	if abi.AtomicLoad(&c.address) == 0 {
		abi.AtomicCompareAndSwap(&c.address, 0, here)
	}
	if abi.AtomicLoad(&c.address) != here {
		panic("sync.Cond is copied")
	}
}

// The race detector is not to see this lock, since it promises the program no order.
func (c *Cond) lockQueue() {
	if race.Enabled {
		race.Disable()
	}
	c.queue.lock()
}

func (c *Cond) unlockQueue() {
	c.queue.Unlock()
	if race.Enabled {
		race.Enable()
	}
}

func (w *condWaiter) wake() {
	if race.Enabled {
		race.Release(unsafe.Pointer(w))
	}
	w.signaled.release(1)
}

// hasWaiters needs no lock: a waiter that missed the caller's change had joined before it unlocked L.
func (c *Cond) hasWaiters() bool {
	abi.Step(abi.StepCall, &c.queue)
	c.checkAddress()
	return abi.AtomicLoad(&c.first) != nil
}

// Wait unlocks L, sleeps until Signal or Broadcast wakes it, and locks L again. The condition may
// have changed once more by then, so call it in a loop.
func (c *Cond) Wait() {
	c.checkAddress()
	waiter := new(condWaiter)
	c.lockQueue()
	if c.first == nil {
		c.first = waiter
	} else {
		c.last.next = waiter
	}
	c.last = waiter
	c.unlockQueue()

	c.L.Unlock()
	runtime_notifyListWait(&waiter.signaled)
	if race.Enabled {
		race.Acquire(unsafe.Pointer(waiter))
	}
	c.L.Lock()
}

// Signal wakes the goroutine that has waited longest, if there is one.
func (c *Cond) Signal() {
	if !c.hasWaiters() {
		return
	}
	c.lockQueue()
	waiter := c.first
	for waiter != nil && waiter.signaled.abandoned() {
		waiter = waiter.next
		c.first = waiter
	}
	if waiter != nil {
		c.first = waiter.next
	}
	c.unlockQueue()
	if waiter != nil {
		waiter.wake()
	}
}

// Broadcast wakes every waiting goroutine.
func (c *Cond) Broadcast() {
	if !c.hasWaiters() {
		return
	}
	c.lockQueue()
	waiter := c.first
	c.first, c.last = nil, nil
	c.unlockQueue()
	for ; waiter != nil; waiter = waiter.next {
		waiter.wake()
	}
}
