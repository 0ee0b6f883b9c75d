// The heap swells for a moment. Once it has stayed small for a while, the scavenger gives its pages back.
package main

import (
	"runtime"
	"time"
)

var buffers [][]byte

func main() {
	runtime.GOMAXPROCS(1)
	for range 100 {
		buffer := make([]byte, 1<<20)
		for i := range buffer {
			buffer[i] = 1
		}
		buffers = append(buffers, buffer)
		time.Sleep(4 * time.Millisecond)
	}
	buffers = nil
	runtime.GC()
	time.Sleep(2200 * time.Millisecond)
}
