// What mgo does not record gives an error, and no empty result.
package main

import (
	"fmt"
	"io"
	"runtime/metrics"
	"runtime/pprof"
	"runtime/trace"
)

func main() {
	fmt.Println(pprof.StartCPUProfile(io.Discard))
	fmt.Println(pprof.WriteHeapProfile(io.Discard))
	fmt.Println(pprof.Lookup("goroutine").WriteTo(io.Discard, 2))
	fmt.Println(trace.Start(io.Discard))
	samples := []metrics.Sample{{Name: "/gc/heap/goal:bytes"}}
	metrics.Read(samples)
	fmt.Println(len(metrics.All()), samples[0].Value.Kind() == metrics.KindBad)
}
