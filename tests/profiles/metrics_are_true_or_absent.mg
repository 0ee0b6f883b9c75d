// The metrics agree with each other and with what the program did, and one that mgo cannot know is not listed.
package main

import (
	"fmt"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"strings"
)

var kept []byte

func readAll() map[string]metrics.Value {
	var samples []metrics.Sample
	for _, d := range metrics.All() {
		samples = append(samples, metrics.Sample{Name: d.Name})
	}
	metrics.Read(samples)
	values := map[string]metrics.Value{}
	for i, d := range metrics.All() {
		if values[d.Name] = samples[i].Value; samples[i].Value.Kind() != d.Kind {
			fmt.Println("wrong kind:", d.Name)
		}
	}
	return values
}

func total(value metrics.Value) (sum uint64) {
	histogram := value.Float64Histogram()
	for i, count := range histogram.Counts {
		if sum += count; histogram.Buckets[i] >= histogram.Buckets[i+1] {
			fmt.Println("buckets out of order:", histogram.Buckets)
		}
	}
	return sum
}

func main() {
	debug.SetGCPercent(250)
	runtime.GOMAXPROCS(3)
	before := readAll()
	kept = make([]byte, 8<<20)
	for range 1000 {
		done := make(chan bool)
		go close(done)
		<-done
	}
	runtime.GC()
	after := readAll()
	now := func(name string) uint64 { return after[name].Uint64() }
	grown := func(name string) uint64 { return now(name) - before[name].Uint64() }

	fmt.Println(now("/gc/gogc:percent"), now("/sched/gomaxprocs:threads"), grown("/gc/cycles/forced:gc-cycles"))
	fmt.Println(grown("/sched/goroutines-created:goroutines"), now("/sched/goroutines/running:goroutines") >= 1)
	fmt.Println(grown("/gc/heap/allocs:bytes") >= 8<<20, now("/gc/heap/live:bytes") >= 8<<20)
	fmt.Println(total(after["/gc/heap/allocs-by-size:bytes"]) == now("/gc/heap/allocs:objects"),
		total(after["/gc/heap/frees-by-size:bytes"]) == now("/gc/heap/frees:objects"))
	fmt.Println(total(after["/gc/pauses:seconds"]) >= 2, total(after["/sched/latencies:seconds"]) > 0)

	var classes uint64
	for name := range after {
		if strings.HasPrefix(name, "/memory/classes/") && name != "/memory/classes/total:bytes" {
			if classes += now(name); now(name) > now("/memory/classes/total:bytes") {
				fmt.Println("too large:", name)
			}
		}
	}
	fmt.Println(classes == now("/memory/classes/total:bytes"))

	absent := []metrics.Sample{{Name: "/gc/limiter/last-enabled:gc-cycle"}}
	metrics.Read(absent)
	_, listed := after[absent[0].Name]
	fmt.Println(listed, absent[0].Value.Kind() == metrics.KindBad)
}
