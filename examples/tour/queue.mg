// Six goroutines and one P. They wait in its run queue, and the one that was started last runs first.
package main

import (
	"runtime"
	"sync"
	"time"
)

func task(wg *sync.WaitGroup) {
	defer wg.Done()
	for start := time.Now(); time.Since(start) < time.Millisecond; {
	}
}

func main() {
	runtime.GOMAXPROCS(1)
	var wg sync.WaitGroup
	for range 6 {
		wg.Add(1)
		go task(&wg)
	}
	wg.Wait()
}
