// A deadlock names who holds each lock, where it was taken, and the cycle, even if no call is inlined.
// RUN: not %mgo run -O0 -explore=1000 %s 2>&1 | FileCheck %s
package main

import "sync"

func main() {
	var rw sync.RWMutex
	var wg sync.WaitGroup
	// CHECK: Who is left:
	wg.Go(func() {
		rw.RLock()
		// CHECK:      goroutine 3 [sync.RWMutex.RLock] at lock_holders.mg:[[# @LINE + 2]], started at lock_holders.mg:[[# @LINE - 2]]
		// CHECK-NEXT:   waits for goroutine 4, which took the lock at lock_holders.mg:[[# @LINE + 8]]
		rw.RLock()
		rw.RUnlock()
		rw.RUnlock()
	})
	wg.Go(func() {
		// CHECK-NEXT: goroutine 4 [sync.RWMutex.Lock] at lock_holders.mg:[[# @LINE + 2]]
		// CHECK-NEXT:   waits for goroutine 3, which took the lock at lock_holders.mg:[[# @LINE - 9]]
		rw.Lock()
		rw.Unlock()
	})
	// CHECK-NEXT: The cycle: goroutine 3 -> goroutine 4 -> goroutine 3
	wg.Wait()
}
