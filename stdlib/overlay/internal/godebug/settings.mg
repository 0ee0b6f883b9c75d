package godebug

import _ "unsafe" // For go:linkname.

//go:linkname setUpdate runtime.watchGodebug

// These two count uses for runtime/metrics.
func registerMetric(name string, read func() uint64) {}
func setNewIncNonDefault(func(string) func())        {}
