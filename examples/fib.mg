//go:build ignore

// Parallelism: eight goroutines each compute fib(35). They need a processor all the time, so the
// time falls with each one that GOMAXPROCS allows, until the machine has no more cores.
package main

import (
	"fmt"
	"runtime"
	"sync"
	"time"
)

const workers = 8

// n is a variable so that the compiler cannot work the answer out.
var n = 35

func fib(n int) int {
	if n < 2 {
		return n
	}
	return fib(n-1) + fib(n-2)
}

func compute(result *int, wg *sync.WaitGroup) {
	defer wg.Done()
	*result = fib(n)
}

// run starts the workers, and returns their results and how long it took for all of them to finish.
func run() ([]int, time.Duration) {
	start := time.Now()
	results := make([]int, workers)
	var wg sync.WaitGroup
	for i := range results {
		wg.Add(1)
		go compute(&results[i], &wg)
	}
	wg.Wait()
	return results, time.Since(start)
}

func main() {
	fmt.Printf("%d goroutines each compute fib(%d), on %d cores\n\n", workers, n, runtime.NumCPU())
	fmt.Println("GOMAXPROCS      time  speed-up  results")
	var first time.Duration
	for _, procs := range []int{1, 2, 4, 6, 8} {
		runtime.GOMAXPROCS(procs)
		results, elapsed := run()
		if procs == 1 {
			first = elapsed
		}
		fmt.Printf("%10d  %7.3fs  %7.2fx  %v\n", procs, elapsed.Seconds(), first.Seconds()/elapsed.Seconds(), results)
	}
}
