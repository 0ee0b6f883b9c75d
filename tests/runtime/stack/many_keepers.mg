// Goroutines that would like to keep their carriers, being deep or preempted, do not use up the
// kernel's mappings.

// env: GOMAXPROCS=2 GODEBUG=preemptstress=1
// timeout: 120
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

// crowd has every goroutine wait in the given way until the last one is there.
func crowd(name string, wait func(gate chan bool, arrived *atomic.Int32)) {
	want := descend(400, func() {})
	start, gate := make(chan bool), make(chan bool)
	var arrived, wrong atomic.Int32
	arrive := func() {
		if arrived.Add(1) == count {
			close(gate)
		}
		wait(gate, &arrived)
	}
	var wg sync.WaitGroup
	for range count {
		wg.Go(func() {
			<-start
			if descend(400, arrive) != want {
				wrong.Add(1)
			}
		})
	}
	close(start)
	wg.Wait()
	maps, _ := os.ReadFile("/proc/self/maps") // Free carriers stay mapped for a second.
	fmt.Println(name, "few mappings:", bytes.Count(maps, []byte("\n")) < count, "wrong:", wrong.Load())
}

func main() {
	crowd("deep", func(gate chan bool, _ *atomic.Int32) { <-gate })
	crowd("preempted", func(_ chan bool, arrived *atomic.Int32) {
		for arrived.Load() < count {
		}
	})
}
