// Concurrency against parallelism: the workloads of sleep.mg and fib.mg, as benchmarks.
//
//	mgo test -bench . ./examples/scaling
//
// Sleeping takes as long with one processor as with eight. Computing gets faster with each core.
package scaling

import (
	"fmt"
	"runtime"
	"sync"
	"testing"
	"time"
)

const workers = 8

// atEachWidth measures how long the workers take together, for several values of GOMAXPROCS.
func atEachWidth(b *testing.B, work func()) {
	for _, procs := range []int{1, 2, 4, 6, 8} {
		b.Run(fmt.Sprint("GOMAXPROCS=", procs), func(b *testing.B) {
			defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(procs))
			for b.Loop() {
				var wg sync.WaitGroup
				for range workers {
					wg.Go(work)
				}
				wg.Wait()
			}
		})
	}
}

func BenchmarkSleep(b *testing.B) {
	atEachWidth(b, func() { time.Sleep(time.Second) })
}

// n is a variable so that the compiler cannot work the answer out.
var n = 35

func fib(n int) int {
	if n < 2 {
		return n
	}
	return fib(n-1) + fib(n-2)
}

func BenchmarkFib(b *testing.B) {
	atEachWidth(b, func() {
		if result := fib(n); result != 9227465 {
			b.Errorf("fib(%d) = %d", n, result)
		}
	})
}
