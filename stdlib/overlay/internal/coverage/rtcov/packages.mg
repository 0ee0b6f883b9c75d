package rtcov

import "unsafe"

// Go's linker gathers all counters in one section. Here each package lists its own; see tools/mgo/coverage.cpp.
var mgoCounters []CovCounterBlob

func mgoCounterList() []CovCounterBlob { return mgoCounters }

// mgoAddPackage returns the number that the package's functions are to write beside their counters.
func mgoAddPackage(path string, meta []byte, hash string, mode uint8, functions [][]uint32) uint32 {
	const numberIsNotFixed, counterForEachBlock = -1, 1
	for _, counters := range functions {
		mgoCounters = append(mgoCounters, CovCounterBlob{Counters: &counters[0], Len: uint64(len(counters))})
	}
	return AddMeta(unsafe.Pointer(&meta[0]), uint32(len(meta)), [16]byte([]byte(hash)), path, numberIsNotFixed, mode,
		counterForEachBlock)
}
