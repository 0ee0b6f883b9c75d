// The order of goroutines, select, maps, random numbers and the clock all follow from the seed, on any number of cores.
// RUN: %mgo run -seed=7 %s > %t.first
// RUN: GOMAXPROCS=1 taskset -c $(taskset -cp $$ | grep -o '[0-9]*$') %mgo run -seed=7 %s | diff %t.first -
// RUN: FileCheck %s < %t.first
// CHECK: slept 24h0m0s
//
// Each of the first five lines differs between some seeds.
// RUN: for seed in 1 2 3 4 5 6 7 8; do %mgo run -seed=$seed %s; done | sort -u > %t.all
// RUN: for topic in goroutines select map random clock; do test $(grep -c ^$topic %t.all) -gt 1; done
package main

import (
	"fmt"
	"math/rand/v2"
	"runtime"
	"time"
)

var drawnEarly = rand.Int()

func main() {
	arrivals := make(chan int)
	for i := range 4 {
		go func() { arrivals <- i }()
	}
	fmt.Println("goroutines", <-arrivals, <-arrivals, <-arrivals, <-arrivals)

	close(arrivals)
	cases := ""
	for range 10 {
		select {
		case <-arrivals:
			cases += "a"
		case <-arrivals:
			cases += "b"
		}
	}
	fmt.Println("select", cases)

	keys := ""
	for key := range map[string]bool{"a": true, "b": true, "c": true, "d": true, "e": true} {
		keys += key
	}
	fmt.Println("map", keys)
	fmt.Println("random", drawnEarly, rand.Int())
	fmt.Println("clock", time.Now().UnixNano())

	start := time.Now()
	time.Sleep(24 * time.Hour)
	fmt.Println("slept", time.Since(start).Truncate(time.Hour), runtime.NumCPU(), runtime.GOMAXPROCS(0), new(int))
}
