// Correct: a spin lock whose holder sleeps under some schedules only.
package main

import (
	"runtime"
	"sync"
	"sync/atomic"
	"time"
)

func main() {
	var busy atomic.Bool
	var wg sync.WaitGroup
	loaded := false
	locked := func(f func()) {
		wg.Go(func() {
			for !busy.CompareAndSwap(false, true) {
				runtime.Gosched()
			}
			f()
			busy.Store(false)
		})
	}
	locked(func() { loaded = true })
	locked(func() {
		if !loaded {
			time.Sleep(time.Second)
		}
	})
	locked(func() {})
	wg.Wait()
}
