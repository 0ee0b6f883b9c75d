package runtime

import (
	"internal/abi"
	"unsafe"
)

// The runtime's C++ collects the profiles; see runtime/profile/profile.h. Package runtime/pprof borrows readProfile,
// since the records of the functions here have room for only 32 frames.

func mgo_set_profile_rate(kind, rate int) int
func mgo_read_profile(kind int, words *uintptr, capacity int, labels *unsafe.Pointer) int
func mgo_read_heap_profile(words *uintptr, capacity int) int
func mgo_thread_count() int

const (
	processorProfile = iota
	blockProfile
	mutexProfile
	goroutineProfile
)

// A profileRecord is what a profile says of one stack.
type profileRecord = struct {
	Values [4]int64
	Stack  []uintptr
	Labels unsafe.Pointer
}

const recordHeaderWords = len(profileRecord{}.Values) + 1

// readRecords calls read with ever larger buffers, until its records fit.
func readRecords(read func(words []uintptr, labels []unsafe.Pointer) int) (records []profileRecord) {
	var words []uintptr
	var labels []unsafe.Pointer
	size := 1024
	for size > len(words) {
		words = make([]uintptr, size+size/4)
		labels = make([]unsafe.Pointer, len(words)/recordHeaderWords)
		size = read(words, labels)
	}
	for words = words[:size]; len(words) > 0; {
		end := recordHeaderWords + int(words[recordHeaderWords-1])
		values := *(*[4]int64)(unsafe.Pointer(&words[0]))
		records = append(records, profileRecord{values, words[recordHeaderWords:end:end], labels[len(records)]})
		words = words[end:]
	}
	return records
}

func readProfile(kind int) []profileRecord {
	records := readRecords(func(words []uintptr, labels []unsafe.Pointer) int {
		return mgo_read_profile(kind, &words[0], len(words), &labels[0])
	})
	if kind == blockProfile || kind == mutexProfile {
		for i := range records {
			records[i].Stack = fromSyncMethod(records[i].Stack)
		}
	}
	return records
}

// fromSyncMethod drops the frames inside the method of package sync that the program called, if it called one.
func fromSyncMethod(stack []uintptr) []uintptr {
	for len(stack) > 1 {
		name := FuncForPC(stack[0]).Name()
		start := len(name)
		for start > 0 && name[start-1] != '.' {
			start--
		}
		if start < len("sync.") || name[:len("sync.")] != "sync." || name[start] < 'a' {
			break
		}
		stack = stack[1:]
	}
	return stack
}

// readHeapProfile is apart from readProfile because a program that does not link it samples no allocations.
func readHeapProfile(inuseZero bool) (records []profileRecord) {
	for _, r := range readRecords(func(words []uintptr, _ []unsafe.Pointer) int {
		return mgo_read_heap_profile(&words[0], len(words))
	}) {
		if inuseZero || r.Values[0] != r.Values[1] {
			records = append(records, r)
		}
	}
	return records
}

// MemProfileRate is how many bytes are allocated between samples, on average. With 1 every allocation is recorded, and
// with 0 none is. Readers of the profile assume that it never changed, so set it once, as early as possible.
var MemProfileRate = 512 * 1024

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

// store converts the records into out if they all fit, and returns their number.
func store[T any](out []T, records []profileRecord, convert func(values [4]int64, stack [32]uintptr) T) (int, bool) {
	if len(records) > len(out) {
		return len(records), false
	}
	for i, r := range records {
		var stack [32]uintptr
		copy(stack[:], r.Stack)
		out[i] = convert(r.Values, stack)
	}
	return len(records), true
}

func storeWaits(out []BlockProfileRecord, kind int) (int, bool) {
	return store(out, readProfile(kind), func(v [4]int64, stack [32]uintptr) BlockProfileRecord {
		return BlockProfileRecord{v[0], v[1], StackRecord{stack}}
	})
}

// MemProfile returns the number of records in the heap profile, and stores them if they fit. It shows the heap as the
// last collection left it. Unless inuseZero is set, it leaves out the stacks whose objects have all been freed.
func MemProfile(records []MemProfileRecord, inuseZero bool) (count int, ok bool) {
	return store(records, readHeapProfile(inuseZero), func(v [4]int64, stack [32]uintptr) MemProfileRecord {
		return MemProfileRecord{v[0], v[1], v[2], v[3], stack}
	})
}

// BlockProfile returns the number of records of blocking, and stores them if they fit. Cycles are nanoseconds.
func BlockProfile(records []BlockProfileRecord) (count int, ok bool) {
	return storeWaits(records, blockProfile)
}

// MutexProfile is like BlockProfile, for the calls that unlocked a mutex while others waited for it.
func MutexProfile(records []BlockProfileRecord) (count int, ok bool) {
	return storeWaits(records, mutexProfile)
}

// ThreadCreateProfile returns the number of threads. The scheduler starts them, so their records have no calls.
func ThreadCreateProfile(records []StackRecord) (count int, ok bool) {
	count = mgo_thread_count()
	if count <= len(records) {
		clear(records[:count])
	}
	return count, count <= len(records)
}

// GoroutineProfile returns the number of goroutines, and stores the stack of each if they fit.
func GoroutineProfile(records []StackRecord) (count int, ok bool) {
	if count = NumGoroutine(); count > len(records) {
		return count, false
	}
	return store(records, readProfile(goroutineProfile), func(_ [4]int64, stack [32]uintptr) StackRecord {
		return StackRecord{stack}
	})
}

// SetBlockProfileRate has one wait sampled for each rate nanoseconds that goroutines are blocked. Zero or less is none.
func SetBlockProfileRate(rate int) { mgo_set_profile_rate(blockProfile, max(rate, 0)) }

// SetMutexProfileFraction has one in rate of the waits for mutexes sampled, or none for 0, and returns the old rate. A
// negative one changes nothing.
func SetMutexProfileFraction(rate int) int { return mgo_set_profile_rate(mutexProfile, rate) }

// processorRate is that of the processor profile from its start until runtime/pprof has read the last sample, and else zero.
var processorRate int

// SetCPUProfileRate starts taking hz samples in each second of processor time, or stops if hz is zero or less. It cannot
// change the rate of a profile that has started. Most programs should use runtime/pprof instead.
func SetCPUProfileRate(hz int) {
	hz = min(max(hz, 0), 1_000_000)
	if hz != 0 && !abi.AtomicCompareAndSwap(&processorRate, 0, hz) {
		println("runtime: cannot set cpu profile rate until previous profile has finished.")
		return
	}
	mgo_set_profile_rate(processorProfile, hz)
}

// CPUProfile panics, as it has in Go since 1.9.
func CPUProfile() []byte { panic("CPUProfile no longer available") }
