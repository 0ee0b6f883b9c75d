package debug

import (
	"runtime"
	"time"
	_ "unsafe" // For go:linkname.
)

func mgo_set_memory_limit(limit int64) int64

//go:linkname freeOSMemory runtime.freeOSMemory

//go:linkname mgoSetGCPercent runtime.setGCPercent
func mgoSetGCPercent(percent int) int

func setGCPercent(percent int32) int32 { return int32(mgoSetGCPercent(int(percent))) }
func setMemoryLimit(limit int64) int64 { return mgo_set_memory_limit(limit) }

// The caller wants the recent pauses, latest first; when they ended; and three totals.
func readGCStats(result *[]time.Duration) {
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	list := (*result)[:0]
	for _, ring := range []*[256]uint64{&stats.PauseNs, &stats.PauseEnd} {
		for age := range min(int(stats.NumGC), len(ring)) {
			list = append(list, time.Duration(ring[(int(stats.NumGC)-1-age)%len(ring)]))
		}
	}
	*result = append(list, time.Duration(stats.LastGC), time.Duration(stats.NumGC), time.Duration(stats.PauseTotalNs))
}

func WriteHeapDump(fd uintptr) { panic("mgo does not write heap dumps") }
