// Correct: loops that spin, without yielding, on an atomic, a lock, a channel's length, a select and the clock.
package main

import (
	"sync"
	"sync/atomic"
	"time"
)

func main() {
	var flag atomic.Bool
	var mu sync.Mutex
	guarded := false
	c, closed := make(chan int, 1), make(chan int)
	go func() {
		flag.Store(true)
		mu.Lock()
		guarded = true
		mu.Unlock()
		c <- 1
		time.Sleep(100 * time.Microsecond)
		close(closed)
	}()
	for !flag.Load() {
	}
	for seen := false; !seen; {
		mu.Lock()
		seen = guarded
		mu.Unlock()
	}
	for len(c) == 0 {
	}
	for open := true; open; {
		select {
		case _, open = <-closed:
		default:
		}
	}
	for start := time.Now(); time.Since(start) < 100*time.Microsecond; {
	}
}
