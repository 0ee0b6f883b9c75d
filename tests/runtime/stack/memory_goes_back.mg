// Stack that a goroutine no longer needs goes back to the system, and a timer that nobody can
// receive from is collected although it is running.

// no-stress: every collection rescans the growing stack, so the time is quadratic
package main

import (
	"bytes"
	"fmt"
	"os"
	"runtime"
	"runtime/debug"
	"time"
)

func residentMegabytes() int {
	statm, _ := os.ReadFile("/proc/self/statm")
	var mapped, resident int
	fmt.Sscan(string(statm), &mapped, &resident)
	return resident * os.Getpagesize() >> 20
}

//go:noinline
func descend(depth int, parent *[8]int) int {
	if depth == 0 {
		return residentMegabytes()
	}
	local := *parent
	local[depth%8]++
	return descend(depth-1, &local) + local[depth%8] - parent[depth%8] - 1
}

func shrinksBelow(megabytes int) bool {
	for range 20 {
		debug.FreeOSMemory()
		if residentMegabytes() < megabytes {
			return true
		}
	}
	return false
}

func awaitReceiver() {
	dump := make([]byte, 1<<16)
	for !bytes.Contains(dump[:runtime.Stack(dump, true)], []byte("[chan receive]")) {
		runtime.Gosched()
	}
}

// With one P, main goes on to run on the carrier that the deep goroutine has left.
func parkAfterDescent(procs int) {
	runtime.GOMAXPROCS(procs)
	peak, finish := make(chan int), make(chan bool)
	go func() {
		peak <- descend(1_500_000, new([8]int))
		<-finish
	}()
	fmt.Println("grew:", <-peak > 100)
	awaitReceiver()
	fmt.Println("shrank while parked:", shrinksBelow(30))
	finish <- true
}

func main() {
	parkAfterDescent(1)
	parkAfterDescent(4)

	for range 500_000 {
		time.NewTicker(time.Hour)
	}
	runtime.GC()
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	fmt.Println("tickers collected:", stats.HeapAlloc < 10<<20)
}
