// The preemption signal never makes a system call fail with EINTR, even one that the kernel does not restart.
// Sysmon's own signal seldom lands in a system call, so the test sends it.

// env: GOMAXPROCS=2
package main

import (
	"fmt"
	"runtime"
	"sync/atomic"
	"syscall"
	"time"
)

func main() {
	runtime.LockOSThread()
	thread := syscall.Gettid()
	var done atomic.Bool
	go func() {
		for range 50 {
			time.Sleep(time.Millisecond)
			syscall.Tgkill(syscall.Getpid(), thread, syscall.SIGURG)
		}
		done.Store(true)
	}()
	interrupted := 0
	for !done.Load() {
		if syscall.Nanosleep(&syscall.Timespec{Nsec: 5e6}, nil) == syscall.EINTR {
			interrupted++
		}
	}
	fmt.Println("interrupted:", interrupted)
}
