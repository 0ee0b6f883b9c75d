// Three loops that never call anything share one P. Signals make them take turns.
package main

import (
	"fmt"
	"runtime"
)

func scramble(x uint64, results chan<- uint64) {
	for range 20_000_000 {
		x = (x ^ x>>29) * 0xbf58476d1ce4e5b9
	}
	results <- x
}

func main() {
	runtime.GOMAXPROCS(1)
	results := make(chan uint64)
	for seed := range uint64(3) {
		go scramble(seed+1, results)
	}
	fmt.Println(<-results ^ <-results ^ <-results)
}
