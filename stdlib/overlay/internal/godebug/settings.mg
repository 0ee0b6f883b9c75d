package godebug

import (
	"sync"
	_ "unsafe" // For go:linkname.
)

//go:linkname setUpdate runtime.watchGodebug

// From the name of a metric to what reads it. A setting comes here when it is first used in a way that is not the default.
var mgoCounters sync.Map

func registerMetric(name string, read func() uint64) { mgoCounters.Store(name, read) }

//go:linkname mgoNonDefaultUses internal/godebug.nonDefaultUses
func mgoNonDefaultUses(metric string) uint64 {
	if read, ok := mgoCounters.Load(metric); ok {
		return read.(func() uint64)()
	}
	return 0
}

// mgo's runtime does not count the uses of its own settings.
func setNewIncNonDefault(func(string) func()) {}
