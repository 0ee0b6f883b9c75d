package runtime

import (
	"internal/abi"
	"unsafe"
)

// maxAllocation is the size of the address space. Asking for more is a panic, not a lack of memory.
const maxAllocation = 1 << 48

func fitsInMemory(count, size uintptr) bool {
	hi, lo := abi.Mul64(uint64(count), uint64(size))
	return hi == 0 && lo <= maxAllocation
}

// growSlice copies a slice to a new array that holds at least newLen elements, and returns that
// array with its capacity. The caller must fill the elements from oldLen to newLen.
//
//mgo:export
//go:noinline
func growSlice(old unsafe.Pointer, oldLen, oldCap, newLen int, elemSize uintptr, layout *abi.Layout) (unsafe.Pointer, int) {
	capacity := grownCapacity(oldCap, newLen)
	if newLen < 0 || !fitsInMemory(uintptr(capacity), elemSize) {
		panic(errorString("growslice: len out of range"))
	}
	if elemSize == 0 {
		return mgo_alloc(0, nil), newLen
	}
	size := mgo_round_up_size(uintptr(capacity)*elemSize, layout != nil)
	if elemSize&(elemSize-1) == 0 {
		capacity = int(size >> uint(abi.TrailingZeros(elemSize)))
	} else {
		capacity = int(size / elemSize)
	}
	size = uintptr(capacity) * elemSize

	var array unsafe.Pointer
	if layout == nil {
		array = allocateWithSpare(uintptr(newLen)*elemSize, size)
	} else {
		array = mgo_alloc(size, layout)
	}
	if oldLen > 0 {
		if raceEnabled {
			raceReadRange(old, uintptr(oldLen)*elemSize)
		}
		mgo_move(array, old, uintptr(oldLen)*elemSize, layout)
	}
	return array, capacity
}

// grownCapacity doubles a small slice, and eases towards growing a large one by a quarter. Programs
// can see the result through cap, so it is the same as Go's.
func grownCapacity(capacity, needed int) int {
	const small = 256
	if needed < 0 || needed > 2*capacity {
		return needed
	}
	if capacity < small {
		return 2 * capacity
	}
	for uint(capacity) < uint(needed) {
		capacity += int(uint(capacity+3*small) / 4)
	}
	return max(capacity, needed)
}

// allocateWithSpare returns size bytes without pointers. The caller fills the first used of them,
// and the rest are zeroed.
func allocateWithSpare(used, size uintptr) unsafe.Pointer {
	p := mgo_alloc_bytes(size)
	if used < size {
		mgo_clear(unsafe.Add(p, used), size-used, nil)
	}
	return p
}
