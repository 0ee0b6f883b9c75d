// Heap grows a heap, churns it, drops it, and draws what the collector does about that.
//
// Try it with GOGC=25, with GOMEMLIMIT=100MiB, or with GODEBUG=gctrace=1 for a line about each cycle.
package main

import (
	"fmt"
	"runtime"
	"runtime/debug"
	"strings"
	"time"
)

const (
	megabyte      = 1 << 20
	treeDepth     = 9 // 1,023 nodes of 64 bytes.
	treesInAStep  = 16 * megabyte / (64 << (treeDepth + 1))
	bytesPerGlyph = 4 * megabyte
)

type node struct {
	left, right *node
	payload     [6]int
}

func newTree(depth int) *node {
	if depth == 0 {
		return &node{}
	}
	return &node{left: newTree(depth - 1), right: newTree(depth - 1)}
}

var cyclesShown uint32

// show draws objects as #, other memory that the heap holds as a dot, and the collector's goal as |.
func show(phase string) {
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	objects := int(stats.HeapAlloc / bytesPerGlyph)
	held := int((stats.HeapSys - stats.HeapReleased) / bytesPerGlyph)
	bar := []byte(fmt.Sprintf("%-48s", strings.Repeat("#", objects)+strings.Repeat(".", held-objects)))
	if goal := stats.NextGC / bytesPerGlyph; goal < uint64(len(bar)) {
		bar[goal] = '|'
	}

	var pauses []string
	for ; cyclesShown < stats.NumGC; cyclesShown++ {
		pause := time.Duration(stats.PauseNs[cyclesShown%256])
		pauses = append(pauses, pause.Round(time.Microsecond).String())
	}
	line := fmt.Sprintf("%-8s %4d MB  %s  %s", phase, stats.HeapAlloc/megabyte, bar, strings.Join(pauses, " "))
	fmt.Println(strings.TrimRight(line, " "))
}

func main() {
	fmt.Printf("%-8s %7s  %-48s  %s\n", "", "objects", "# objects, . free but resident, | goal", "pause of each cycle")

	var forest []*node
	for range 4 {
		for range treesInAStep {
			forest = append(forest, newTree(treeDepth))
		}
		show("grow")
	}

	// As much dies as is born, so the heap swings between what is live and the goal.
	for step := range 12 {
		for i := range treesInAStep {
			forest[(step*treesInAStep+i)%len(forest)] = newTree(treeDepth)
		}
		show("churn")
	}

	// Nothing uses the forest from here on. Its pages stay with the heap for a second or two.
	runtime.GC()
	show("collect")
	debug.FreeOSMemory()
	show("release")
}
