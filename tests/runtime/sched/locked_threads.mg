// A locked goroutine keeps its thread through every kind of stop, shares it with nobody, and takes
// it along when it ends.

// also: stress
package main

import (
	"fmt"
	"os"
	"runtime"
	"sync"
	"syscall"
	"time"
)

func staysPut(turn chan bool) bool {
	runtime.LockOSThread()
	runtime.LockOSThread()
	runtime.UnlockOSThread()
	defer runtime.UnlockOSThread()
	thread, same := syscall.Gettid(), true
	for i := range 40 {
		switch i % 5 {
		case 0:
			runtime.Gosched()
		case 1:
			time.Sleep(10 * time.Microsecond)
		case 2:
			turn <- true
		case 3:
			syscall.Nanosleep(&syscall.Timespec{Nsec: 200_000}, nil)
		case 4:
			runtime.GOMAXPROCS(1 + i%3)
		}
		same = same && syscall.Gettid() == thread
	}
	return same
}

func main() {
	runtime.LockOSThread()
	mine := syscall.Gettid()
	turn := make(chan bool)
	go func() {
		for range turn {
			if syscall.Gettid() == mine {
				panic("ran on a locked thread")
			}
		}
	}()
	var wg sync.WaitGroup
	var stayed [4]bool
	for i := range stayed {
		wg.Go(func() { stayed[i] = staysPut(turn) })
	}
	wg.Wait()
	fmt.Println("stayed:", stayed)

	for range 20 {
		thread := make(chan int)
		go func() {
			runtime.LockOSThread()
			thread <- syscall.Gettid()
		}()
		id := <-thread
		for id != os.Getpid() {
			if _, err := os.Stat(fmt.Sprint("/proc/self/task/", id)); err != nil {
				break
			}
			time.Sleep(time.Millisecond)
		}
	}
	fmt.Println("threads ended")
}
