// The preemption signal never makes a system call fail with EINTR, even one that is not restarted.

// env: GOMAXPROCS=2 GODEBUG=preemptstress=1
package main

import (
	"fmt"
	"sync"
	"sync/atomic"
	"syscall"
	"time"
)

func main() {
	var interrupted atomic.Int32
	var wg sync.WaitGroup
	for range 4 {
		wg.Go(func() {
			for i := range 1500 {
				for start := time.Now(); time.Since(start) < time.Duration(i%50)*time.Microsecond; {
				}
				if syscall.Nanosleep(&syscall.Timespec{Nsec: 1000}, nil) == syscall.EINTR {
					interrupted.Add(1)
				}
			}
		})
	}
	wg.Wait()
	fmt.Println("interrupted:", interrupted.Load())
}
