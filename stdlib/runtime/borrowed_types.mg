package runtime

import (
	"internal/abi"
	"unsafe"
)

// Names of Go's runtime, for types, memory and hashing, that popular packages borrow by //go:linkname.

var zeroVal [1024]byte

func mallocgc(size uintptr, t *abi.Type, _ bool) unsafe.Pointer {
	if t == nil {
		return mgo_alloc(size, nil)
	}
	return mgo_alloc(size, t.Layout)
}

func newobject(t *abi.Type) unsafe.Pointer { return mgo_alloc(t.Size, t.Layout) }

func newarray(t *abi.Type, count int) unsafe.Pointer {
	if count < 0 || !fitsInMemory(uintptr(count), t.Size) {
		panic(plainError("runtime: allocation size out of range"))
	}
	return mgo_alloc(uintptr(count)*t.Size, t.Layout)
}

func makeslice(t *abi.Type, length, capacity int) unsafe.Pointer {
	if length < 0 || length > capacity {
		panic(errorString("makeslice: len out of range"))
	}
	return newarray(t, capacity)
}

func growslice(old unsafe.Pointer, newLen, oldCap, added int, t *abi.Type) abi.SliceValue {
	data, capacity := growSlice(old, newLen-added, oldCap, newLen, t.Size, t.Layout)
	return abi.SliceValue{Data: data, Len: newLen, Cap: capacity}
}

func typedmemmove(t *abi.Type, to, from unsafe.Pointer) { mgo_move(to, from, t.Size, t.Layout) }
func typedmemclr(t *abi.Type, p unsafe.Pointer)         { mgo_clear(p, t.Size, t.Layout) }

func typedslicecopy(t *abi.Type, to unsafe.Pointer, toLen int, from unsafe.Pointer, fromLen int) int {
	count := min(toLen, fromLen)
	mgo_move(to, from, uintptr(count)*t.Size, t.Layout)
	return count
}

// memclrHasPointers takes every word for a pointer. The barrier ignores those that are not.
func memclrHasPointers(p unsafe.Pointer, size uintptr) {
	mgo_clear(p, size, abi.LayoutFor[unsafe.Pointer]())
}

func getitab(i *abi.InterfaceType, t *abi.Type, mayFail bool) *abi.Itab {
	itab := findItab(i, t)
	if itab == nil && !mayFail {
		panicdottypeE(t, &i.Type, abi.TypeFor[any]())
	}
	return itab
}

func convT64(x uint64) unsafe.Pointer     { return unsafe.Pointer(&x) }
func convTstring(x string) unsafe.Pointer { return unsafe.Pointer(&x) }
func convTslice(x []byte) unsafe.Pointer  { return unsafe.Pointer(&x) }

func memhash(p unsafe.Pointer, seed, size uintptr) uintptr { return hashBytes(p, size, seed) }
func memhash32(p unsafe.Pointer, seed uintptr) uintptr     { return hashWord(load32(p, 0), seed) }
func memhash64(p unsafe.Pointer, seed uintptr) uintptr     { return hashWord(load64(p, 0), seed) }
func strhash(p unsafe.Pointer, seed uintptr) uintptr       { return hashString(*(*string)(p), seed) }
func stringHash(s string, seed uintptr) uintptr            { return hashString(s, seed) }

func nilinterhash(p unsafe.Pointer, seed uintptr) uintptr {
	return hashValue(abi.TypeFor[any](), p, seed)
}

func typehash(t *abi.Type, p unsafe.Pointer, seed uintptr) uintptr {
	if !t.Comparable() {
		panicUnhashable(t, seed)
	}
	return hashValue(t, p, seed)
}
