// What a locked goroutine does to its thread reaches no other goroutine.

// env: GOMAXPROCS=4
package main

import (
	"fmt"
	"runtime"
	"sync"
	"sync/atomic"
	"syscall"
	"time"
)

// In Linux this is a property of the thread, which new threads inherit.
func timerSlack() uintptr {
	const getTimerSlack = 30
	slack, _, _ := syscall.RawSyscall(syscall.SYS_PRCTL, getTimerSlack, 0, 0)
	return slack
}

func main() {
	const setTimerSlack, unusual = 29, 12345
	var wg sync.WaitGroup
	var tainted atomic.Int32
	wg.Go(func() {
		runtime.LockOSThread()
		syscall.RawSyscall(syscall.SYS_PRCTL, setTimerSlack, unusual, 0)
		fmt.Println("own thread:", timerSlack())
		for range 16 {
			wg.Go(func() {
				if timerSlack() == unusual {
					tainted.Add(1)
				}
				syscall.Nanosleep(&syscall.Timespec{Nsec: 100e6}, nil)
			})
			time.Sleep(time.Millisecond)
		}
	})
	wg.Wait()
	fmt.Println("others:", tainted.Load())
}
