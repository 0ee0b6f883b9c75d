package sync

import (
	"internal/abi"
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
	c.queue.Lock()
	if c.first == nil {
		c.first = waiter
	} else {
		c.last.next = waiter
	}
	c.last = waiter
	c.queue.Unlock()

	c.L.Unlock()
	runtime_notifyListWait(&waiter.signaled)
	c.L.Lock()
}

// Signal wakes the goroutine that has waited longest, if there is one.
func (c *Cond) Signal() {
	if !c.hasWaiters() {
		return
	}
	c.queue.Lock()
	waiter := c.first
	if waiter != nil {
		c.first = waiter.next
	}
	c.queue.Unlock()
	if waiter != nil {
		waiter.signaled.release(1)
	}
}

// Broadcast wakes every waiting goroutine.
func (c *Cond) Broadcast() {
	if !c.hasWaiters() {
		return
	}
	c.queue.Lock()
	waiter := c.first
	c.first, c.last = nil, nil
	c.queue.Unlock()
	for ; waiter != nil; waiter = waiter.next {
		waiter.signaled.release(1)
	}
}
