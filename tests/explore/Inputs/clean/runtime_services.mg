// Correct: collections, finalizers, coroutines, locked threads and GOMAXPROCS work beside the explorer.
package main

import (
	"iter"
	"runtime"
	"slices"
	"sync"
)

func main() {
	runtime.GOMAXPROCS(2)
	finalized := make(chan bool, 1)
	runtime.AddCleanup(new([64]byte), func(int) { finalized <- true }, 0)
	var wg sync.WaitGroup
	for range 2 {
		wg.Go(func() {
			runtime.LockOSThread()
			next, stop := iter.Pull(slices.Values([]int{1, 2}))
			defer stop()
			if first, _ := next(); first != 1 {
				panic(first)
			}
			runtime.GC()
		})
	}
	wg.Wait()
	runtime.GC()
	<-finalized
}
