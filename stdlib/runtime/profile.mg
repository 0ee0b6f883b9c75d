package runtime

// mgo samples nothing, so its profiles are empty, and package runtime/pprof answers with an error.

func mgo_thread_count() int

// MemProfileRate is how many bytes are allocated between samples. Zero says that none are taken.
var MemProfileRate = 0

// A StackRecord is one stack of calls.
type StackRecord struct {
	Stack0 [32]uintptr // It ends at the first zero.
}

// Stack returns the part of Stack0 that is in use.
func (r *StackRecord) Stack() []uintptr { return untilZero(r.Stack0[:]) }

func untilZero(pcs []uintptr) []uintptr {
	for i, pc := range pcs {
		if pc == 0 {
			return pcs[:i]
		}
	}
	return pcs
}

// A MemProfileRecord counts what one stack of calls has allocated.
type MemProfileRecord struct {
	AllocBytes, FreeBytes     int64
	AllocObjects, FreeObjects int64
	Stack0                    [32]uintptr // It ends at the first zero.
}

// InUseBytes returns the bytes that have not been freed.
func (r *MemProfileRecord) InUseBytes() int64 { return r.AllocBytes - r.FreeBytes }

// InUseObjects returns the number of objects that have not been freed.
func (r *MemProfileRecord) InUseObjects() int64 { return r.AllocObjects - r.FreeObjects }

// Stack returns the part of Stack0 that is in use.
func (r *MemProfileRecord) Stack() []uintptr { return untilZero(r.Stack0[:]) }

// A BlockProfileRecord counts how often and how long one stack of calls has waited.
type BlockProfileRecord struct {
	Count, Cycles int64
	StackRecord
}

// MemProfile stores no records. It panics if the program has asked for samples, rather than claim that there were none.
func MemProfile(records []MemProfileRecord, inuseZero bool) (count int, ok bool) {
	if MemProfileRate != 0 {
		panic(plainError("mgo does not sample allocations"))
	}
	return 0, true
}

// BlockProfile stores no records.
func BlockProfile(records []BlockProfileRecord) (count int, ok bool) { return 0, true }

// MutexProfile stores no records.
func MutexProfile(records []BlockProfileRecord) (count int, ok bool) { return 0, true }

// ThreadCreateProfile returns the number of threads. Their records, if they fit, have no calls.
func ThreadCreateProfile(records []StackRecord) (count int, ok bool) {
	return emptyRecords(records, mgo_thread_count())
}

// GoroutineProfile returns the number of goroutines. Their records, if they fit, have no calls.
func GoroutineProfile(records []StackRecord) (count int, ok bool) {
	return emptyRecords(records, NumGoroutine())
}

func emptyRecords(records []StackRecord, count int) (int, bool) {
	if count <= len(records) {
		clear(records[:count])
	}
	return count, count <= len(records)
}

// SetBlockProfileRate has no effect.
func SetBlockProfileRate(rate int) {}

// SetCPUProfileRate has no effect.
func SetCPUProfileRate(hz int) {}

// SetMutexProfileFraction has no effect, and returns 0 to say that the profile is off.
func SetMutexProfileFraction(rate int) int { return 0 }

// CPUProfile panics, as it has in Go since 1.9.
func CPUProfile() []byte { panic("CPUProfile no longer available") }

// StartTrace fails. Set MGO_TRACE to record what the goroutines do.
func StartTrace() error { return plainError("mgo does not write Go's execution traces: set MGO_TRACE") }

// StopTrace does nothing.
func StopTrace() {}

// ReadTrace returns nil, which means that no trace is being recorded.
func ReadTrace() []byte { return nil }
