// The iterator of an iter.Pull runs on the thread that its consumer is locked to, and gives it back.

// env: GOMAXPROCS=4
// also: stress
package main

import (
	"iter"
	"runtime"
	"syscall"
	"time"
)

func threads(yield func(int) bool) {
	for range 20 {
		time.Sleep(100 * time.Microsecond)
		if !yield(syscall.Gettid()) {
			return
		}
	}
}

func nested(yield func(int) bool) {
	next, stop := iter.Pull(threads)
	defer stop()
	for id, ok := next(); ok && yield(id); id, ok = next() {
	}
}

func consume(seq iter.Seq[int], count int) {
	own := syscall.Gettid()
	next, stop := iter.Pull(seq)
	for range count {
		if id, ok := next(); ok && id != own {
			panic("the iterator ran on another thread")
		}
	}
	stop()
	for range 5 {
		time.Sleep(100 * time.Microsecond)
		if syscall.Gettid() != own {
			panic("the consumer lost its thread")
		}
	}
}

func main() {
	done := make(chan bool)
	for range 4 {
		go func() {
			runtime.LockOSThread()
			for _, count := range []int{0, 3, 30} {
				consume(threads, count)
				consume(nested, count)
			}
			done <- true
		}()
	}
	for range 4 {
		<-done
	}
}
