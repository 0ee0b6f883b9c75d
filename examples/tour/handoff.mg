// A goroutine that blocks in the kernel takes its thread with it, but not its P.
package main

import (
	"runtime"
	"syscall"
	"time"
)

func compute() {
	for start := time.Now(); time.Since(start) < 3*time.Millisecond; {
	}
}

func main() {
	runtime.GOMAXPROCS(1)
	go compute()
	syscall.Nanosleep(&syscall.Timespec{Nsec: 5_000_000}, nil) // Unlike time.Sleep, this blocks the thread.
	compute()
}
