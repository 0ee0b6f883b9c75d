// A loop that spends all its time in the runtime still gives way.

// env: GOMAXPROCS=1
// also: stress
package main

import (
	"bytes"
	"fmt"
	"runtime"
	"sync"
	"sync/atomic"
	"time"
)

func main() {
	const size = 1 << 20
	pattern := bytes.Repeat([]byte("0123456789abcdef"), size/16)
	copied, cleared := make([]byte, size+1), make([]byte, size)
	pointers := make([]*int, size/4)
	buffered := make(chan int, 1)
	var stop, wrong atomic.Bool
	var started, finished sync.WaitGroup
	for _, step := range []func(){
		func() {
			copy(copied, pattern)
			copy(copied[1:], copied)
			if !bytes.Equal(copied[1:], pattern) {
				wrong.Store(true)
			}
		},
		func() { clear(cleared) },
		func() { copy(pointers[1:], pointers) },
		func() { buffered <- 1; <-buffered },
		func() { time.Now() },
	} {
		started.Add(1)
		finished.Go(func() {
			started.Done()
			for !stop.Load() {
				step()
			}
		})
	}
	started.Wait()
	for range 3 {
		time.Sleep(time.Millisecond)
		runtime.GC()
	}
	stop.Store(true)
	finished.Wait()
	fmt.Println("wrong:", wrong.Load())
}
