// Batches of short iterators reuse their stacks, and a deep goroutine that switches often is not copied each time,
// however many others hold carriers.

// no-stress: collections take carriers away
package main

import (
	"iter"
	"sync"
	"syscall"
)

//go:noinline
func descend(depth int, bottom func()) int {
	if depth == 0 {
		bottom()
		return 0
	}
	return descend(depth-1, bottom)*3 + depth
}

func cost(work func()) (faults, nanoseconds int64) {
	var before, after syscall.Rusage
	syscall.Getrusage(syscall.RUSAGE_SELF, &before)
	work()
	syscall.Getrusage(syscall.RUSAGE_SELF, &after)
	return after.Minflt - before.Minflt, after.Utime.Nano() - before.Utime.Nano()
}

func pullBatches() {
	stops := make([]func(), 500)
	for range 100 {
		for i := range stops {
			next, stop := iter.Pull(func(yield func(int) bool) { yield(1) })
			next()
			stops[i] = stop
		}
		for _, stop := range stops {
			stop()
		}
	}
}

func generate() {
	values := make(chan int)
	go descend(5000, func() {
		for i := range 300_000 {
			values <- i
		}
		close(values)
	})
	for range values {
	}
}

func main() {
	if faults, _ := cost(pullBatches); faults > 15_000 {
		println(faults, "page faults")
		panic("each iterator gets fresh pages")
	}

	_, alone := cost(generate)
	var parked sync.WaitGroup
	for range 2100 {
		parked.Add(1)
		go descend(300, func() { parked.Done(); select {} })
	}
	parked.Wait()
	if _, crowded := cost(generate); crowded > 5*alone+200e6 {
		println(alone, "ns alone, and", crowded, "in a crowd")
		panic("the generator is copied at each switch")
	}
}
