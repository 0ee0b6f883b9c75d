package sync

import (
	"internal/abi"
	"unsafe"
)

// Cond lets goroutines wait for a condition that L guards.
type Cond struct {
	L Locker

	queue       Mutex // Guards the fields below.
	first, last *condWaiter
	address     uintptr // Reveals a copy.
}

// Each waiter has a semaphore of its own, so that a later one cannot take its signal.
type condWaiter struct {
	next     *condWaiter
	signaled semaphore
}

// NewCond returns a Cond with the lock l.
func NewCond(l Locker) *Cond { return &Cond{L: l} }

func (c *Cond) lockQueue() {
	c.queue.Lock()
	here := uintptr(abi.NoEscape(unsafe.Pointer(c)))
	if c.address != 0 && c.address != here {
		c.queue.Unlock()
		panic("sync.Cond is copied")
	}
	c.address = here
}

// Wait unlocks L, sleeps until Signal or Broadcast wakes it, and locks L again. The condition may
// have changed once more by then, so call it in a loop.
func (c *Cond) Wait() {
	waiter := new(condWaiter)
	c.lockQueue()
	if c.first == nil {
		c.first = waiter
	} else {
		c.last.next = waiter
	}
	c.last = waiter
	c.queue.Unlock()

	c.L.Unlock()
	waiter.signaled.acquire(false, waitCond)
	c.L.Lock()
}

// Signal wakes the goroutine that has waited longest, if there is one.
func (c *Cond) Signal() {
	c.lockQueue()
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
	c.lockQueue()
	waiter := c.first
	c.first, c.last = nil, nil
	c.queue.Unlock()
	for ; waiter != nil; waiter = waiter.next {
		waiter.signaled.release(1)
	}
}
