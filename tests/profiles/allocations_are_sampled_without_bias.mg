// Objects of very different sizes, allocated in a fixed rhythm, are each sampled as often as pprof's scaling assumes.
// With a rate of 1 the counts are exact, and an object stops being in use only once a collection has found it dead.
// no-stress: it expects no collection but those that it asks for
package main

import (
	"fmt"
	"math"
	"runtime"
	"runtime/debug"
)

type node struct {
	next *node
	rest [3]int
}

var (
	nodes *node
	words *[2]int
	pages []byte
	lists []*int
	kept  []*node
)

func smallA()       { nodes = new(node) }
func smallB()       { nodes = new(node) }
func tiny()         { words = new([2]int) }
func list(size int) { lists = make([]*int, size) }
func large()        { pages = make([]byte, 40<<10) }
func keep()         { kept = append(kept, new(node)) }

func recordsOf(function string) (found []runtime.MemProfileRecord) {
	count, _ := runtime.MemProfile(nil, true)
	records := make([]runtime.MemProfileRecord, count+1000)
	count, _ = runtime.MemProfile(records, true)
	for _, r := range records[:count] {
		if frame, _ := runtime.CallersFrames(r.Stack()).Next(); frame.Function == function {
			found = append(found, r)
		}
	}
	return found
}

func main() {
	const rate, rounds = 4096, 1_000_000
	runtime.MemProfileRate = rate
	for i := range rounds {
		smallA()
		smallB()
		tiny()
		list(3 + i%2)
		if i%1000 == 0 {
			large()
		}
	}
	runtime.GC()
	for _, name := range []string{"smallA", "smallB", "tiny", "list", "large"} {
		estimate, want := 0.0, float64(rounds)
		for _, r := range recordsOf("main." + name) {
			estimate += float64(r.AllocObjects) / (1 - math.Exp(-float64(r.AllocBytes/r.AllocObjects)/rate))
		}
		if name == "large" {
			want /= 1000
		}
		// The fewest samples are about 3,900, so this is over nine standard deviations.
		fmt.Println(name, math.Abs(estimate/want-1) < 0.15)
	}

	debug.SetGCPercent(-1)
	runtime.MemProfileRate = 1
	large() // The allocator sees the new rate when it is next called.
	kept = make([]*node, 0, 100)
	for range 100 {
		keep()
	}
	fmt.Println("before a collection:", len(recordsOf("main.keep")))
	for _, dropped := range []int{0, 60} {
		clear(kept[:dropped])
		runtime.GC()
		for _, r := range recordsOf("main.keep") {
			fmt.Println(r.AllocObjects, r.AllocBytes, r.InUseObjects())
		}
	}
}
