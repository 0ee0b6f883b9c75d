// Package atomic provides indivisible operations on words of memory. All are sequentially consistent.
package atomic

import "unsafe"

// LoadInt32 returns *addr.
func LoadInt32(addr *int32) (val int32) { return load(addr) }

// StoreInt32 sets *addr to val.
func StoreInt32(addr *int32, val int32) { store(addr, val) }

// SwapInt32 sets *addr to new and returns what it held.
func SwapInt32(addr *int32, new int32) (old int32) { return swap(addr, new) }

// CompareAndSwapInt32 sets *addr to new if it holds old.
func CompareAndSwapInt32(addr *int32, old, new int32) (swapped bool) {
	return compareAndSwap(addr, old, new)
}

// AddInt32 adds delta to *addr and returns the sum.
func AddInt32(addr *int32, delta int32) (new int32) { return add(addr, delta) + delta }

// AndInt32 clears the bits of *addr that mask lacks, and returns what it held.
func AndInt32(addr *int32, mask int32) (old int32) { return and(addr, mask) }

// OrInt32 sets the bits of mask in *addr, and returns what it held.
func OrInt32(addr *int32, mask int32) (old int32) { return or(addr, mask) }

// LoadInt64 returns *addr.
func LoadInt64(addr *int64) (val int64) { return load(addr) }

// StoreInt64 sets *addr to val.
func StoreInt64(addr *int64, val int64) { store(addr, val) }

// SwapInt64 sets *addr to new and returns what it held.
func SwapInt64(addr *int64, new int64) (old int64) { return swap(addr, new) }

// CompareAndSwapInt64 sets *addr to new if it holds old.
func CompareAndSwapInt64(addr *int64, old, new int64) (swapped bool) {
	return compareAndSwap(addr, old, new)
}

// AddInt64 adds delta to *addr and returns the sum.
func AddInt64(addr *int64, delta int64) (new int64) { return add(addr, delta) + delta }

// AndInt64 clears the bits of *addr that mask lacks, and returns what it held.
func AndInt64(addr *int64, mask int64) (old int64) { return and(addr, mask) }

// OrInt64 sets the bits of mask in *addr, and returns what it held.
func OrInt64(addr *int64, mask int64) (old int64) { return or(addr, mask) }

// LoadUint32 returns *addr.
func LoadUint32(addr *uint32) (val uint32) { return load(addr) }

// StoreUint32 sets *addr to val.
func StoreUint32(addr *uint32, val uint32) { store(addr, val) }

// SwapUint32 sets *addr to new and returns what it held.
func SwapUint32(addr *uint32, new uint32) (old uint32) { return swap(addr, new) }

// CompareAndSwapUint32 sets *addr to new if it holds old.
func CompareAndSwapUint32(addr *uint32, old, new uint32) (swapped bool) {
	return compareAndSwap(addr, old, new)
}

// AddUint32 adds delta to *addr and returns the sum.
func AddUint32(addr *uint32, delta uint32) (new uint32) { return add(addr, delta) + delta }

// AndUint32 clears the bits of *addr that mask lacks, and returns what it held.
func AndUint32(addr *uint32, mask uint32) (old uint32) { return and(addr, mask) }

// OrUint32 sets the bits of mask in *addr, and returns what it held.
func OrUint32(addr *uint32, mask uint32) (old uint32) { return or(addr, mask) }

// LoadUint64 returns *addr.
func LoadUint64(addr *uint64) (val uint64) { return load(addr) }

// StoreUint64 sets *addr to val.
func StoreUint64(addr *uint64, val uint64) { store(addr, val) }

// SwapUint64 sets *addr to new and returns what it held.
func SwapUint64(addr *uint64, new uint64) (old uint64) { return swap(addr, new) }

// CompareAndSwapUint64 sets *addr to new if it holds old.
func CompareAndSwapUint64(addr *uint64, old, new uint64) (swapped bool) {
	return compareAndSwap(addr, old, new)
}

// AddUint64 adds delta to *addr and returns the sum.
func AddUint64(addr *uint64, delta uint64) (new uint64) { return add(addr, delta) + delta }

// AndUint64 clears the bits of *addr that mask lacks, and returns what it held.
func AndUint64(addr *uint64, mask uint64) (old uint64) { return and(addr, mask) }

// OrUint64 sets the bits of mask in *addr, and returns what it held.
func OrUint64(addr *uint64, mask uint64) (old uint64) { return or(addr, mask) }

// LoadUintptr returns *addr.
func LoadUintptr(addr *uintptr) (val uintptr) { return load(addr) }

// StoreUintptr sets *addr to val.
func StoreUintptr(addr *uintptr, val uintptr) { store(addr, val) }

// SwapUintptr sets *addr to new and returns what it held.
func SwapUintptr(addr *uintptr, new uintptr) (old uintptr) { return swap(addr, new) }

// CompareAndSwapUintptr sets *addr to new if it holds old.
func CompareAndSwapUintptr(addr *uintptr, old, new uintptr) (swapped bool) {
	return compareAndSwap(addr, old, new)
}

// AddUintptr adds delta to *addr and returns the sum.
func AddUintptr(addr *uintptr, delta uintptr) (new uintptr) {
	return add(addr, delta) + delta
}

// AndUintptr clears the bits of *addr that mask lacks, and returns what it held.
func AndUintptr(addr *uintptr, mask uintptr) (old uintptr) { return and(addr, mask) }

// OrUintptr sets the bits of mask in *addr, and returns what it held.
func OrUintptr(addr *uintptr, mask uintptr) (old uintptr) { return or(addr, mask) }

// LoadPointer returns *addr.
func LoadPointer(addr *unsafe.Pointer) (val unsafe.Pointer) { return load(addr) }

// StorePointer sets *addr to val.
func StorePointer(addr *unsafe.Pointer, val unsafe.Pointer) { store(addr, val) }

// SwapPointer sets *addr to new and returns what it held.
func SwapPointer(addr *unsafe.Pointer, new unsafe.Pointer) (old unsafe.Pointer) {
	return swap(addr, new)
}

// CompareAndSwapPointer sets *addr to new if it holds old.
func CompareAndSwapPointer(addr *unsafe.Pointer, old, new unsafe.Pointer) (swapped bool) {
	return compareAndSwap(addr, old, new)
}
