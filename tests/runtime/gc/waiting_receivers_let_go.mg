// A goroutine that waits again in a receive or a select does not keep the last value that it got.
package main

import (
	"bytes"
	"runtime"
	"weak"
)

type buffer [1 << 16]byte

//go:noinline
func handle(b *buffer) { b[0]++ }

//go:noinline
func offer(c chan<- *buffer) weak.Pointer[buffer] {
	b := new(buffer)
	c <- b
	return weak.Make(b)
}

// awaitWorkers returns once every other goroutine is parked.
func awaitWorkers() {
	for dump := make([]byte, 1<<16); bytes.Count(dump[:runtime.Stack(dump, true)], []byte(" [runn")) > 1; {
		runtime.Gosched()
	}
}

func try(name string, worker func(in chan *buffer)) {
	in := make(chan *buffer)
	go worker(in)
	sent := offer(in)
	awaitWorkers()
	for range 100 {
		runtime.GC()
		if sent.Value() == nil {
			return
		}
	}
	panic(name + " keeps its last value")
}

func main() {
	try("range", func(in chan *buffer) {
		for b := range in {
			handle(b)
		}
	})
	try("select", func(in chan *buffer) {
		for quit := make(chan bool); ; {
			select {
			case b := <-in:
				handle(b)
			case <-quit:
			}
		}
	})
}
