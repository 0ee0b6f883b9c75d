package runtime

func mgo_semaphore_acquire_begin(counter *uint32, front bool, reason int32) bool
func mgo_gc_request(fresh bool) uint32
func mgo_gc_await(cycle uint32) *uint32
func mgo_gc_sweep(cycle uint32) bool
func mgo_release_memory() bool
func mgo_set_gc_percent(percent int64) int64

// GC runs a whole collection, and returns once its garbage has been freed.
func GC() {
	cycle := mgo_gc_request(true)
	awaitMarking(cycle)
	for !mgo_gc_sweep(cycle) {
		Gosched()
	}
}

// awaitMarking waits here and not in C++, whose frames would be scanned conservatively and could
// keep alive an object that the caller has done with.
func awaitMarking(cycle uint32) {
	for ended := mgo_gc_await(cycle); ended != nil; ended = mgo_gc_await(cycle) {
		semacquire(ended)
	}
}

// freeOSMemory is debug.FreeOSMemory.
func freeOSMemory() {
	GC()
	for mgo_release_memory() {
	}
}

// setGCPercent is debug.SetGCPercent.
func setGCPercent(percent int) int {
	old := mgo_set_gc_percent(int64(percent))
	if percent < 0 {
		awaitMarking(mgo_gc_request(false)) // Off means that no cycle is still under way.
	}
	return int(old)
}
