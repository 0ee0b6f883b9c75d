//go:build ignore

// Concurrency without parallelism: eight goroutines each sleep for a second. A sleeping goroutine
// needs no processor, so they all wait at once and the time is the same however many there are.
package main

import (
	"fmt"
	"runtime"
	"sync"
	"time"
)

const workers = 8

func nap(wg *sync.WaitGroup) {
	defer wg.Done()
	time.Sleep(time.Second)
}

// run starts the workers, and returns how long it took for all of them to finish.
func run() time.Duration {
	start := time.Now()
	var wg sync.WaitGroup
	for range workers {
		wg.Add(1)
		go nap(&wg)
	}
	wg.Wait()
	return time.Since(start)
}

func main() {
	fmt.Printf("%d goroutines each sleep for 1s, on %d cores\n\n", workers, runtime.NumCPU())
	fmt.Println("GOMAXPROCS      time  speed-up")
	var first time.Duration
	for _, procs := range []int{1, 2, 4, 6, 8} {
		runtime.GOMAXPROCS(procs)
		elapsed := run()
		if procs == 1 {
			first = elapsed
		}
		fmt.Printf("%10d  %7.3fs  %7.2fx\n", procs, elapsed.Seconds(), first.Seconds()/elapsed.Seconds())
	}
}
