package debug

import (
	"runtime"
	"slices"
	"time"
)

func mgo_set_memory_limit(limit int64) int64

//mgo:link runtime.setGCPercent
func setGCPercent(percent int) int

//mgo:link runtime.freeOSMemory
func freeOSMemory()

// SetGCPercent sets how far the heap may grow between collections, as a percentage of what the last
// one left alive, and returns the old setting. A negative one leaves only the memory limit to start
// collections. The first setting comes from GOGC, or is 100.
func SetGCPercent(percent int) int { return setGCPercent(percent) }

// SetMemoryLimit sets a number of bytes that the runtime tries to stay below, by collecting more often
// and returning memory sooner. It returns the old limit, and a negative one changes nothing. The first
// limit comes from GOMEMLIMIT, or is math.MaxInt64.
func SetMemoryLimit(limit int64) int64 { return mgo_set_memory_limit(limit) }

// FreeOSMemory collects, and then returns every free page to the system.
func FreeOSMemory() { freeOSMemory() }

// GCStats describes recent collections.
type GCStats struct {
	LastGC         time.Time       // When the last one ended.
	NumGC          int64           // How many there have been.
	PauseTotal     time.Duration   // How long they have stopped the world.
	Pause          []time.Duration // The same for each recent one, latest first.
	PauseEnd       []time.Time     // When each of those ended.
	PauseQuantiles []time.Duration // Evenly spaced ranks of Pause, from the shortest to the longest.
}

// ReadGCStats fills in stats, reusing its slices. It keeps the length of PauseQuantiles.
func ReadGCStats(stats *GCStats) {
	var memory runtime.MemStats
	runtime.ReadMemStats(&memory)
	stats.LastGC = time.Unix(0, int64(memory.LastGC))
	stats.NumGC = int64(memory.NumGC)
	stats.PauseTotal = time.Duration(memory.PauseTotalNs)
	stats.Pause, stats.PauseEnd = stats.Pause[:0], stats.PauseEnd[:0]
	for age := range min(int(memory.NumGC), len(memory.PauseNs)) {
		i := (int(memory.NumGC) - 1 - age) % len(memory.PauseNs)
		stats.Pause = append(stats.Pause, time.Duration(memory.PauseNs[i]))
		stats.PauseEnd = append(stats.PauseEnd, time.Unix(0, int64(memory.PauseEnd[i])))
	}

	clear(stats.PauseQuantiles)
	if len(stats.PauseQuantiles) == 0 || len(stats.Pause) == 0 {
		return
	}
	sorted := slices.Clone(stats.Pause)
	slices.Sort(sorted)
	last := len(stats.PauseQuantiles) - 1
	for i := range last {
		stats.PauseQuantiles[i] = sorted[len(sorted)*i/last]
	}
	stats.PauseQuantiles[last] = sorted[len(sorted)-1]
}
