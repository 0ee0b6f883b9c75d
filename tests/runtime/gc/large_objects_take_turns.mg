// A dead buffer is not kept alive by the allocation of the next one.

// env: GOMAXPROCS=1
// max-rss-mb: 100
package main

import (
	"fmt"
	"runtime"
)

//go:noinline
func fill(buffer []byte, value byte) int {
	for i := 0; i < len(buffer); i += 4096 {
		buffer[i] = value
	}
	return int(buffer[0])
}

func main() {
	sum := 0
	for round := range 12 {
		sum += fill(make([]byte, 64<<20), byte(round))
	}
	fmt.Println(sum)

	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	for range 30 {
		_ = make([]byte, 1<<20)
	}
	runtime.ReadMemStats(&after)
	fmt.Println("unused ones are allocated too:", (after.TotalAlloc-before.TotalAlloc)>>20)
}
