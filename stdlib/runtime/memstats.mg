package runtime

func mgo_read_mem_stats(stats *MemStats)

// MemStats describes the heap and the collector. Sizes are in bytes and times in nanoseconds.
//
//mgo:export
type MemStats struct {
	Alloc      uint64 // The same as HeapAlloc.
	TotalAlloc uint64 // Of every object ever allocated.
	Sys        uint64 // Mapped in all: the sum of the other fields that end in Sys.
	Lookups    uint64 // Always zero.
	Mallocs    uint64 // The number of objects ever allocated.
	Frees      uint64 // The number of them that have been freed.

	HeapAlloc    uint64 // Of objects that have not been freed, reachable or not.
	HeapSys      uint64 // Mapped for the heap: HeapIdle plus HeapInuse.
	HeapIdle     uint64 // In free pages.
	HeapInuse    uint64 // In spans.
	HeapReleased uint64 // The part of HeapIdle that takes up no memory.
	HeapObjects  uint64 // Mallocs less Frees.

	StackInuse  uint64 // Of goroutines' stacks.
	StackSys    uint64 // That, and the threads' own stacks.
	MSpanInuse  uint64 // Of the records of spans.
	MSpanSys    uint64 // That, and the records that wait to be used again.
	MCacheInuse uint64 // Of the Ps' caches.
	MCacheSys   uint64 // The same as MCacheInuse.
	BuckHashSys uint64 // Of the tables of profiles.
	GCSys       uint64 // Of the other tables that describe the heap.
	OtherSys    uint64 // Of the records of goroutines.

	NextGC        uint64      // The HeapAlloc by which the next collection should end.
	LastGC        uint64      // When the last one ended, since 1970.
	PauseTotalNs  uint64      // How long collections have stopped the world.
	PauseNs       [256]uint64 // The same for each recent one. The last is at (NumGC+255)%256.
	PauseEnd      [256]uint64 // When each of those ended, since 1970.
	NumGC         uint32      // The number of collections that have ended.
	NumForcedGC   uint32      // The number of them that the program asked for.
	GCCPUFraction float64     // The share of the Ps' time that has gone to marking and pauses.
	EnableGC      bool        // Always true.
	DebugGC       bool        // Always false.

	// BySize counts the objects of each of the smaller size classes.
	BySize [61]struct {
		Size    uint32
		Mallocs uint64
		Frees   uint64
	}
}

// ReadMemStats fills in stats. It stops the world briefly, so the figures are exact.
func ReadMemStats(stats *MemStats) {
	stats.EnableGC = true // A nil pointer must panic here, and not fault in the runtime.
	mgo_read_mem_stats(stats)
}
