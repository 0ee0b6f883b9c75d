// The median time for which a collection stops the world. The arguments are the live heap in megabytes,
// and a number of parked goroutines.
package main

import (
	"fmt"
	"os"
	"runtime"
	"slices"
	"strconv"
)

type node struct {
	next    *node
	payload [7]int
}

var live []*node

func argument(i int) int {
	n, err := strconv.Atoi(os.Args[i])
	if err != nil {
		panic(err)
	}
	return n
}

func main() {
	const cycles, nodeBytes = 21, 64
	live = make([]*node, argument(1)<<20/nodeBytes)
	for i := range live {
		live[i] = new(node)
	}
	never := make(chan bool)
	for range argument(2) {
		go func() { <-never }()
	}

	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	first := stats.NumGC
	for at := 0; stats.NumGC < first+cycles; runtime.ReadMemStats(&stats) {
		for range 100_000 {
			live[at], at = new(node), (at+1)%len(live)
		}
	}
	pauses := stats.PauseNs[first : first+cycles]
	slices.Sort(pauses)
	fmt.Printf("figure: %.1f us\n", float64(pauses[cycles/2])/1000)
}
