package testing

import (
	"runtime"
	"strings"
	"sync"
	"sync/atomic"
	"time"
	"unicode"
)

const maxIterations = 1_000_000_000

// B is what a benchmark function is given. The function repeats its work N times, or while Loop says so.
type B struct {
	common
	N int

	function    func(*B)
	suite       *benchmarkSuite
	hasSubs     bool
	showMemory  bool
	parallelism int
	bytes       int64
	metrics     map[string]float64

	timing  bool
	started reading
	total   reading

	usesLoop  bool
	loopEnded bool
	loopLeft  int // Iterations that Loop may grant before it looks at the clock.

	lastN       int // The run before this one, from which RunParallel guesses the cost of an iteration.
	lastElapsed time.Duration
}

// A reading is the state of the clock and of the allocator, or the difference between two such.
type reading struct {
	time           time.Duration
	objects, bytes uint64
}

var epoch = time.Now()

func allocated() (objects, bytes uint64) {
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return stats.Mallocs, stats.TotalAlloc
}

// StartTimer resumes timing after StopTimer.
func (b *B) StartTimer() {
	if !b.timing {
		b.timing = true
		b.started.objects, b.started.bytes = allocated()
		b.started.time = time.Since(epoch)
	}
}

// StopTimer pauses timing, and the count of allocations.
func (b *B) StopTimer() {
	if b.timing {
		b.total.time = b.Elapsed()
		objects, bytes := allocated()
		b.total.objects += objects - b.started.objects
		b.total.bytes += bytes - b.started.bytes
		b.timing = false
	}
}

// ResetTimer forgets the time, allocations and metrics so far. A running timer goes on running.
func (b *B) ResetTimer() {
	clear(b.metrics)
	b.total = reading{}
	if b.timing {
		b.timing = false
		b.StartTimer()
	}
}

// Elapsed returns the time measured so far.
func (b *B) Elapsed() time.Duration {
	if b.timing {
		return b.total.time + time.Since(epoch) - b.started.time
	}
	return b.total.time
}

// SetBytes says how many bytes an iteration handles, so that MB/s is reported.
func (b *B) SetBytes(n int64) { b.bytes = n }

// ReportAllocs reports this benchmark's allocations, as -benchmem does for all.
func (b *B) ReportAllocs() { b.showMemory = true }

// ReportMetric adds "n unit" to the result, or replaces the built-in figure with that unit.
func (b *B) ReportMetric(n float64, unit string) {
	if unit == "" {
		panic("metric unit must not be empty")
	}
	if strings.ContainsFunc(unit, unicode.IsSpace) {
		panic("metric unit must not contain whitespace")
	}
	b.metrics[unit] = n
}

// Loop reports whether to run another iteration, as in `for b.Loop() { ... }`. Only the loop is timed.
func (b *B) Loop() bool {
	if b.loopLeft > 0 {
		b.loopLeft--
		return true
	}
	return b.extendLoop()
}

func (b *B) extendLoop() bool {
	if !b.timing {
		b.Fatal("B.Loop called with timer stopped")
	}
	if !b.usesLoop {
		b.usesLoop = true
		b.N = 0
		b.ResetTimer()
	}
	next := b.nextCount()
	if next == 0 {
		b.StopTimer()
		b.loopEnded = true
		return false
	}
	b.loopLeft, b.N = next-b.N-1, next
	return true
}

// nextCount returns how many iterations should fill the budget, or 0 if the N so far have done so.
func (b *B) nextCount() int {
	goal, elapsed := options.benchTime, b.Elapsed()
	switch {
	case b.N == goal.iterations && b.N > 0, b.N >= maxIterations, goal.iterations == 0 && elapsed >= goal.duration:
		return 0
	case goal.iterations > 0:
		return goal.iterations
	}
	// Aim a fifth past the goal, so as not to fall just short. A short run predicts badly, so limit the step.
	predicted := 1.2 * float64(b.N) * float64(goal.duration) / float64(max(elapsed, 1))
	return max(int(min(predicted, 100*float64(b.N), maxIterations)), b.N+1)
}

// runOnce calls the function for n iterations, in a goroutine that FailNow can end.
func (b *B) runOnce(n int) {
	b.lastN, b.lastElapsed = b.N, b.total.time
	b.N, b.parallelism = n, 1
	b.usesLoop, b.loopEnded, b.loopLeft = false, false, 0
	b.fixtures, b.metrics = fixtures{}, map[string]float64{}
	done := make(chan struct{})
	go func() {
		defer close(done)
		defer b.cleanUp()
		defer b.StopTimer()
		runtime.GC()
		b.ResetTimer()
		b.StartTimer()
		b.function(b)
		if b.usesLoop && !b.loopEnded {
			b.Error("benchmark function returned without B.Loop() == false (break or return in loop?)")
		}
	}()
	<-done
}

// measure follows a run of one iteration with longer ones, until the budget is filled.
func (b *B) measure() BenchmarkResult {
	for n := b.nextCount(); n > 0 && !b.usesLoop && !b.Failed() && !b.Skipped(); n = b.nextCount() {
		b.runOnce(n)
	}
	return BenchmarkResult{b.N, b.total.time, b.bytes, b.total.objects, b.total.bytes, b.metrics}
}

// PB hands out iterations to one goroutine of RunParallel.
type PB struct {
	taken       *atomic.Int64 // By all the goroutines, a batch at a time.
	total       int64
	batch, left int64
}

// Next reports whether to run another iteration.
func (pb *PB) Next() bool {
	if pb.left <= 0 {
		pb.left = min(pb.batch, pb.total-(pb.taken.Add(pb.batch)-pb.batch))
	}
	pb.left--
	return pb.left >= 0
}

// SetParallelism makes RunParallel use p goroutines for each P.
func (b *B) SetParallelism(p int) {
	if p >= 1 {
		b.parallelism = p
	}
}

// RunParallel shares N iterations among goroutines, each of which runs body until pb.Next is false.
func (b *B) RunParallel(body func(*PB)) {
	// Batches of about 100 µs make the shared counter cheap, and still end together.
	batch := int64(100*time.Microsecond) * int64(b.lastN) / int64(max(b.lastElapsed, 1))
	var taken atomic.Int64
	var group sync.WaitGroup
	for range b.parallelism * runtime.GOMAXPROCS(0) {
		group.Go(func() { body(&PB{taken: &taken, total: int64(b.N), batch: min(max(batch, 1), 10_000)}) })
	}
	group.Wait()
	if taken.Load() <= int64(b.N) && !b.Failed() {
		b.Fatal("RunParallel: body exited without pb.Next() == false")
	}
}

// AllocsPerRun returns the mean number of allocations in a call of f, rounded down, after one call to warm up.
func AllocsPerRun(runs int, f func()) (avg float64) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	f()
	before, _ := allocated()
	for range runs {
		f()
	}
	after, _ := allocated()
	return float64((after - before) / uint64(runs))
}
