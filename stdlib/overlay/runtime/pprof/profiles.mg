package pprof

import (
	"errors"
	"internal/profilerecord"
	"internal/race"
	"io"
	"runtime"
	"sync/atomic"
	"time"
	"unsafe"
)

// Where the records come from. stdlib/runtime/profile.mg has the other side.

func mgo_set_profile_rate(kind, rate int) int
func mgo_profile_blocking(duration int64)
func mgo_labels() unsafe.Pointer
func mgo_set_labels(labels unsafe.Pointer)

const (
	mgoProcessor = iota
	mgoBlocking
	mgoMutexes
	mgoGoroutines
)

type mgoRecord = struct {
	Values [4]int64
	Stack  []uintptr
	Labels unsafe.Pointer
}

//go:linkname mgoRead runtime.readProfile
func mgoRead(kind int) []mgoRecord

//go:linkname mgoReadHeap runtime.readHeapProfile
func mgoReadHeap(inuseZero bool) []mgoRecord

//go:linkname mgoProcessorRate runtime.processorRate
var mgoProcessorRate atomic.Int64

// The race detector does not see labels pass through the runtime, so it is told that they do by way of this.
var mgoLabelsPassed byte

func runtime_setProfLabel(labels unsafe.Pointer) {
	race.ReleaseMerge(unsafe.Pointer(&mgoLabelsPassed))
	mgo_set_labels(labels)
}

func mgoReadLabelled(kind int) []mgoRecord {
	defer race.Acquire(unsafe.Pointer(&mgoLabelsPassed))
	return mgoRead(kind)
}

func runtime_getProfLabel() unsafe.Pointer { return mgo_labels() }

func pprof_cyclesPerSecond() int64   { return int64(time.Second) }
func pprof_makeProfStack() []uintptr { return make([]uintptr, 128) }

// mgoStore converts the records into out if they all fit, and returns their number.
func mgoStore[T any](out []T, records []mgoRecord, convert func(index int, r mgoRecord) T) (int, bool) {
	if len(records) > len(out) {
		return len(records), false
	}
	for i, r := range records {
		out[i] = convert(i, r)
	}
	return len(records), true
}

func pprof_memProfileInternal(out []profilerecord.MemProfileRecord, inuseZero bool) (int, bool) {
	return mgoStore(out, mgoReadHeap(inuseZero), func(_ int, r mgoRecord) profilerecord.MemProfileRecord {
		v := r.Values
		return profilerecord.MemProfileRecord{AllocBytes: v[0], FreeBytes: v[1], AllocObjects: v[2], FreeObjects: v[3], Stack: r.Stack}
	})
}

func mgoWait(_ int, r mgoRecord) profilerecord.BlockProfileRecord {
	return profilerecord.BlockProfileRecord{Count: r.Values[0], Cycles: r.Values[1], Stack: r.Stack}
}

func pprof_blockProfileInternal(out []profilerecord.BlockProfileRecord) (int, bool) {
	return mgoStore(out, mgoRead(mgoBlocking), mgoWait)
}

func pprof_mutexProfileInternal(out []profilerecord.BlockProfileRecord) (int, bool) {
	return mgoStore(out, mgoRead(mgoMutexes), mgoWait)
}

func pprof_goroutineProfileWithLabels(out []profilerecord.StackRecord, labels []unsafe.Pointer) (int, bool) {
	if count := runtime.NumGoroutine(); count > len(out) {
		return count, false
	}
	return mgoStore(out, mgoReadLabelled(mgoGoroutines), func(i int, r mgoRecord) profilerecord.StackRecord {
		labels[i] = r.Labels
		return profilerecord.StackRecord{Stack: r.Stack}
	})
}

func pprof_threadCreateInternal(out []profilerecord.StackRecord) (int, bool) {
	count, _ := runtime.ThreadCreateProfile(nil)
	return count, count <= len(out)
}

// Whether the reader of the current processor profile has been told its rate.
var mgoRateRead bool

// readProfile waits for samples of processor time. Each is its length in words, a time that nothing uses, a count and a
// stack. The first has the rate in place of the count, and one with a count of zero says how many were lost.
func readProfile() (data []uint64, tags []unsafe.Pointer, eof bool) {
	if !mgoRateRead {
		mgoRateRead = true
		return []uint64{3, 0, uint64(mgoProcessorRate.Load())}, []unsafe.Pointer{nil}, false
	}
	stopped := mgo_set_profile_rate(mgoProcessor, -1) == 0
	records := mgoReadLabelled(mgoProcessor)
	for _, r := range records {
		count := r.Values[0]
		if len(r.Stack) == 0 {
			count, r.Stack = 0, []uintptr{uintptr(count)}
		}
		data, tags = append(data, uint64(3+len(r.Stack)), 0, uint64(count)), append(tags, r.Labels)
		for _, pc := range r.Stack {
			data = append(data, uint64(pc))
		}
	}
	switch {
	case len(records) > 0:
	case stopped:
		mgoRateRead, eof = false, true
		mgoProcessorRate.Store(0)
	default:
		time.Sleep(20 * time.Millisecond)
	}
	return data, tags, eof
}

// Go has this profile only as an experiment. debug.LeakedGoroutines does the same job.
func writeGoroutineLeak(io.Writer, int) error { return errors.New("mgo does not record this profile") }
func runtime_goroutineleakcount() int         { return 0 }

// The package's own tests borrow this, to add their caller to the profile of blocking.
//
//go:linkname mgoBlockEvent runtime.blockevent
//mgo:wrapper
func mgoBlockEvent(cycles int64, skip int) { mgo_profile_blocking(cycles) }
