// With -race, the search finds a race that only some schedules have, and the seed replays it.
// RUN: %mgo run -race -seed=0 %s
// RUN: not %mgo run -race -explore=1000 %s 2> %t
// RUN: FileCheck %s < %t
// RUN: not %mgo run -race $(grep -o -e '-seed=\w*' %t) %s 2>&1 | FileCheck %s --implicit-check-not=diverged
// CHECK: WARNING: DATA RACE
// CHECK: there is a data race under
package main

import (
	"sync"
	"sync/atomic"
)

func main() {
	var started atomic.Bool
	var wg sync.WaitGroup
	starts := 0
	for range 2 {
		wg.Go(func() {
			if !started.Load() {
				started.Store(true)
				starts++
			}
		})
	}
	wg.Wait()
	println(starts)
}
