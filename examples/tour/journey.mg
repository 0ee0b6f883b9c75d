// One goroutine, traveller, runs on two threads and two Ps.
package main

import (
	"runtime"
	"syscall"
	"time"
)

func work(duration time.Duration) {
	for start := time.Now(); time.Since(start) < duration; {
	}
}

func traveller(done chan<- bool) {
	work(3 * time.Millisecond)
	go work(11 * time.Millisecond) // This needs the P, while we are in the kernel.
	syscall.Nanosleep(&syscall.Timespec{Nsec: 4e6}, nil)
	work(3 * time.Millisecond)
	done <- true
}

func main() {
	runtime.GOMAXPROCS(2)
	done := make(chan bool, 1)
	go traveller(done)
	work(9 * time.Millisecond)
	<-done
	work(4 * time.Millisecond)
}
