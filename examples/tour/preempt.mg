// Three loops that never call anything share one P. Signals make them take turns.
package main

import (
	"fmt"
	"runtime"
)

var results = make(chan uint64)

func scramble() {
	x := uint64(1)
	for range 20_000_000 {
		x = (x ^ x>>29) * 0xbf58476d1ce4e5b9
	}
	results <- x
}

func main() {
	runtime.GOMAXPROCS(1)
	for range 3 {
		go scramble()
	}
	for range 3 {
		fmt.Println(<-results)
	}
}
