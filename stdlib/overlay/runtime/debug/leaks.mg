package debug

func mgo_find_leaks(buffer *byte, capacity int, length *int) int

// LeakedGoroutines finds the goroutines that are blocked on channels or locks which no goroutine that
// can still run is able to reach. It returns their number and their tracebacks, which say where each
// waits and where it was started. It stops the world for as long as it takes to trace the heap.
//
// It never reports a goroutine that could still wake, but it misses those that wait on something that
// a package-level variable leads to. Go does not have this function.
//
//mgo:addition
func LeakedGoroutines() (count int, report string) {
	for size := 64 << 10; ; size *= 8 {
		buffer := make([]byte, size)
		var length int
		if count = mgo_find_leaks(&buffer[0], size, &length); length < size {
			return count, string(buffer[:length])
		}
	}
}
