// Goroutines that would like to keep their carriers, being deep or preempted, do not use up the
// kernel's mappings.

// env: GOMAXPROCS=2 GODEBUG=preemptstress=1
package main

import (
	"bytes"
	"fmt"
	"os"
	"sync"
	"sync/atomic"
)

const count = 6000

//go:noinline
func descend(depth int, bottom func()) int {
	if depth == 0 {
		bottom()
		return 0
	}
	return descend(depth-1, bottom)*3 + depth
}

// crowd has every goroutine wait in the given way until all are there.
func crowd(name string, wait func(gate chan bool, open *atomic.Bool)) {
	want := descend(400, func() {})
	gate := make(chan bool)
	var open atomic.Bool
	var wrong atomic.Int32
	var arrived, finished sync.WaitGroup
	arrived.Add(count)
	for range count {
		finished.Go(func() {
			if descend(400, func() { arrived.Done(); wait(gate, &open) }) != want {
				wrong.Add(1)
			}
		})
	}
	arrived.Wait()
	maps, _ := os.ReadFile("/proc/self/maps")
	open.Store(true)
	close(gate)
	finished.Wait()
	fmt.Println(name, "few mappings:", bytes.Count(maps, []byte("\n")) < count, "wrong:", wrong.Load())
}

func main() {
	crowd("deep", func(gate chan bool, _ *atomic.Bool) { <-gate })
	crowd("preempted", func(_ chan bool, open *atomic.Bool) {
		for !open.Load() {
		}
	})
}
