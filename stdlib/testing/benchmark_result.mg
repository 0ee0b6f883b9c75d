package testing

import (
	"fmt"
	"math"
	"slices"
	"time"
)

// BenchmarkResult is one measurement of a benchmark.
type BenchmarkResult struct {
	N         int           // Iterations.
	T         time.Duration // The time of all of them.
	Bytes     int64         // Handled in one.
	MemAllocs uint64        // Objects allocated in all of them.
	MemBytes  uint64        // Bytes allocated in all of them.

	Extra map[string]float64 // What ReportMetric was given, by unit.
}

func (r BenchmarkResult) perIteration(unit string, total int64) int64 {
	if value, ok := r.Extra[unit]; ok {
		return int64(value)
	}
	if r.N <= 0 {
		return 0
	}
	return total / int64(r.N)
}

// NsPerOp returns the nanoseconds that an iteration took.
func (r BenchmarkResult) NsPerOp() int64 { return r.perIteration("ns/op", int64(r.T)) }

// AllocsPerOp returns the objects that an iteration allocated.
func (r BenchmarkResult) AllocsPerOp() int64 { return r.perIteration("allocs/op", int64(r.MemAllocs)) }

// AllocedBytesPerOp returns the bytes that an iteration allocated.
func (r BenchmarkResult) AllocedBytesPerOp() int64 { return r.perIteration("B/op", int64(r.MemBytes)) }

func (r *BenchmarkResult) addOneIterationOf(other BenchmarkResult) {
	r.N = 1
	r.T += time.Duration(other.NsPerOp())
	r.Bytes += other.Bytes
	r.MemAllocs += uint64(other.AllocsPerOp())
	r.MemBytes += uint64(other.AllocedBytesPerOp())
}

// String returns the result in the format that benchstat reads, less the name and the allocations.
func (r BenchmarkResult) String() string {
	text := fmt.Sprintf("%8d", r.N)
	nanoseconds, ok := r.Extra["ns/op"]
	if !ok {
		nanoseconds = float64(r.T) / float64(r.N)
	}
	if nanoseconds != 0 {
		text += column(nanoseconds, "ns/op")
	}
	rate, ok := r.Extra["MB/s"]
	if !ok && r.T > 0 {
		rate = float64(r.Bytes) * float64(r.N) / 1e6 / r.T.Seconds()
	}
	if rate != 0 {
		text += fmt.Sprintf("\t%7.2f MB/s", rate)
	}
	var units []string
	for unit := range r.Extra {
		if !slices.Contains([]string{"ns/op", "MB/s", "B/op", "allocs/op"}, unit) {
			units = append(units, unit)
		}
	}
	slices.Sort(units)
	for _, unit := range units {
		text += column(r.Extra[unit], unit)
	}
	return text
}

// column shows at least four significant digits, with the decimal points of a table's rows in line.
func column(value float64, unit string) string {
	decimals := 0
	for limit := 999.95; value != 0 && math.Abs(value) < limit && decimals < 7; limit /= 10 {
		decimals++
	}
	return fmt.Sprintf("\t%*.*f %s", 10+decimals+min(decimals, 1), decimals, value, unit)
}

// MemString returns the allocations, as -benchmem shows them.
func (r BenchmarkResult) MemString() string {
	return fmt.Sprintf("%8d B/op\t%8d allocs/op", r.AllocedBytesPerOp(), r.AllocsPerOp())
}
