package metrics

import (
	_ "internal/godebug" // For mgoNonDefaultUses.
	"internal/godebugs"
	"math"
	"slices"
	"strings"
	"sync"
	"unsafe"
)

// runtime/profile/metrics.h says how the runtime reports its metrics. Those of Go's that it does not report are absent.

func mgo_start_metrics()
func mgo_read_metrics(group int, words *uintptr, capacity int) int

//go:linkname mgoNonDefaultUses internal/godebug.nonDefaultUses
func mgoNonDefaultUses(metric string) uint64

func init() { mgo_start_metrics() }

// A group of metrics is read at once, always to the same places.
type mgoGroup struct {
	number int
	words  []uintptr
	fresh  bool
}

type mgoMetric struct {
	kind    ValueKind
	group   *mgoGroup // Nil for one that package godebug counts.
	words   []uintptr
	buckets []float64
}

var (
	mgoLock      sync.Mutex // Guards the groups.
	mgoGroups    []*mgoGroup
	mgoMetrics   map[string]mgoMetric
	mgoSupported []Description
	mgoFindOnce  sync.Once
)

func (g *mgoGroup) mgoRead() int {
	return mgo_read_metrics(g.number, unsafe.SliceData(g.words), len(g.words))
}

func mgoFind() {
	mgoMetrics = map[string]mgoMetric{}
	for g := new(mgoGroup); ; g = (&mgoGroup{number: g.number + 1}) {
		if g.words = make([]uintptr, g.mgoRead()); g.mgoRead() == 0 {
			break
		}
		mgoGroups = append(mgoGroups, g)
		for words := g.words; len(words) > 0; words = words[3+words[2]:] {
			name := unsafe.String(*(**byte)(unsafe.Pointer(&words[0])), words[1])
			mgoMetrics[name] = mgoMetric{group: g, words: words[3:][:words[2]]}
		}
	}
	for _, setting := range godebugs.All {
		if !setting.Opaque && setting.Package != "runtime" {
			mgoMetrics["/godebug/non-default-behavior/"+setting.Name+":events"] = mgoMetric{}
		}
	}
	for _, description := range allDesc {
		metric, ok := mgoMetrics[description.Name]
		if !ok {
			continue
		}
		if metric.kind = description.Kind; metric.kind == KindFloat64Histogram {
			metric.buckets = mgoBuckets(metric.words, strings.HasSuffix(description.Name, "seconds"))
		}
		mgoMetrics[description.Name] = metric
		mgoSupported = append(mgoSupported, description)
	}
}

func mgoBuckets(words []uintptr, seconds bool) (bounds []float64) {
	for pair := range slices.Chunk(words, 2) {
		least := float64(pair[0])
		if seconds {
			least /= 1e9
		}
		bounds = append(bounds, least)
	}
	return slices.Clip(append(bounds, math.Inf(1)))
}

func All() []Description {
	mgoFindOnce.Do(mgoFind)
	return mgoSupported
}

func Read(samples []Sample) {
	mgoFindOnce.Do(mgoFind)
	mgoLock.Lock()
	defer mgoLock.Unlock()
	for _, group := range mgoGroups {
		group.fresh = false
	}
	for i := range samples {
		mgoMetrics[samples[i].Name].mgoStore(&samples[i])
	}
}

func (m mgoMetric) mgoStore(sample *Sample) {
	if m.group != nil && !m.group.fresh {
		m.group.mgoRead()
		m.group.fresh = true
	}
	value := Value{kind: m.kind}
	switch {
	case m.kind == KindBad:
	case m.group == nil:
		value.scalar = mgoNonDefaultUses(sample.Name)
	case m.kind == KindUint64:
		value.scalar = uint64(m.words[0])
	case m.kind == KindFloat64:
		value.scalar = math.Float64bits(float64(m.words[0]) / 1e9)
	default:
		histogram := (*Float64Histogram)(sample.Value.pointer) // Read promises to reuse it.
		if histogram == nil {
			histogram = new(Float64Histogram)
		}
		histogram.Buckets, histogram.Counts = m.buckets, histogram.Counts[:0]
		for i := 1; i < len(m.words); i += 2 {
			histogram.Counts = append(histogram.Counts, uint64(m.words[i]))
		}
		value.pointer = unsafe.Pointer(histogram)
	}
	sample.Value = value
}

// The package's own tests borrow this.
//
//go:linkname mgoNames runtime/metrics_test.runtime_readMetricNames
func mgoNames() (names []string) {
	mgoFindOnce.Do(mgoFind)
	for name := range mgoMetrics {
		names = append(names, name)
	}
	return names
}
