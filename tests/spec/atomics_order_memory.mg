// A call that synchronises through nothing but atomics makes other memory visible, both ways.
package main

import (
	"fmt"
	"sync/atomic"
)

//go:noinline
func handOver(turn *atomic.Int32) {
	turn.Store(1)
	for turn.Load() != 2 {
	}
}

var global int

func main() {
	local, turn := new(1), new(atomic.Int32)
	go func() {
		for turn.Load() != 1 {
		}
		*local, global = *local+1, global+1
		turn.Store(2)
	}()
	*local, global = 7, 7
	handOver(turn)
	fmt.Println(*local, global)
}
