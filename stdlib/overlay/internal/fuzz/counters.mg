package fuzz

import "unsafe"

// The main package that `mgo test -fuzz` writes gives these their values; see codegen/passes/fuzzing.h.
//
//go:linkname mgoCounters internal/fuzz.counters
//go:linkname mgoCounterCount internal/fuzz.counterCount
var (
	mgoCounters     *byte
	mgoCounterCount int
)

func coverage() []byte { return unsafe.Slice(mgoCounters, mgoCounterCount) }
