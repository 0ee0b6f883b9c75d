// A million sleeping goroutines. Each is parked as a copy of the few frames that it is using, so it
// costs a few hundred bytes and not a stack.
package main

import (
	"fmt"
	"os"
	"runtime"
	"sync"
	"time"
)

const sleepers = 1_000_000

// residentBytes asks Linux how much memory the process is using.
func residentBytes() int {
	statm, err := os.ReadFile("/proc/self/statm")
	if err != nil {
		panic(err)
	}
	var mapped, resident int
	fmt.Sscan(string(statm), &mapped, &resident)
	return resident * os.Getpagesize()
}

func main() {
	before := residentBytes()
	start := time.Now()
	var asleep, awake sync.WaitGroup
	asleep.Add(sleepers)
	for range sleepers {
		awake.Go(func() {
			asleep.Done()
			time.Sleep(2 * time.Second)
		})
	}
	asleep.Wait()
	fmt.Printf("%d goroutines after %v\n", runtime.NumGoroutine(), time.Since(start).Round(time.Millisecond))
	fmt.Printf("%d bytes each\n", (residentBytes()-before)/sleepers)
	awake.Wait()
	fmt.Printf("all awake after %v\n", time.Since(start).Round(time.Millisecond))
}
