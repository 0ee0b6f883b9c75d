// A goroutine that blocks in the kernel takes its thread with it, but not its P.
// Unlike time.Sleep, syscall.Nanosleep does block the thread.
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
	nap := syscall.Timespec{Nsec: 5e6}
	syscall.Nanosleep(&nap, nil)
	compute()
}
