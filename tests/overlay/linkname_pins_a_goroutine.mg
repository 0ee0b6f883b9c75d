// Between procPin and procUnpin no other goroutine runs on the P, and the pinned one stops for nothing, though it allocates.
package main

import (
	"fmt"
	"runtime"
	"sync"
	"sync/atomic"
	"time"
	_ "unsafe"
)

//go:linkname pin runtime.procPin
func pin() int

//go:linkname unpin runtime.procUnpin
func unpin()

//go:linkname syncPin sync.runtime_procPin
func syncPin() int

//go:linkname syncUnpin sync.runtime_procUnpin
func syncUnpin()

func main() {
	runtime.GOMAXPROCS(2)
	var users [2]atomic.Int32
	var clashes atomic.Int32
	var garbage atomic.Pointer[[64]byte]
	var wg sync.WaitGroup
	for range 6 {
		wg.Go(func() {
			id := pin()
			if users[id].Add(1) != 1 {
				clashes.Add(1)
			}
			// This outlasts a time slice.
			for start := time.Now(); time.Since(start) < 30*time.Millisecond; {
				garbage.Store(new([64]byte))
				if syncPin() != id {
					clashes.Add(1)
				}
				syncUnpin()
			}
			users[id].Add(-1)
			unpin()
		})
	}
	wg.Wait()
	fmt.Println(clashes.Load())

	// A pause must not wait for one that spins for a lock whose holder has paused.
	var locked atomic.Bool
	var large atomic.Pointer[[4096]byte]
	for range 2 {
		wg.Go(func() {
			for range 10000 {
				pin()
				for !locked.CompareAndSwap(false, true) {
				}
				large.Store(new([4096]byte))
				locked.Store(false)
				unpin()
			}
		})
	}
	wg.Wait()
}
