package sort

import (
	"internal/abi"
	"internal/sorting"
	"unsafe"
)

// anySlice sorts a slice whose element type is known only by its descriptor.
type anySlice struct {
	first       unsafe.Pointer
	size        uintptr
	hasPointers bool
	less        func(i, j int) bool
}

func (s *anySlice) Less(i, j int) bool { return s.less(i, j) }

func (s *anySlice) Swap(i, j int) {
	a, b := unsafe.Add(s.first, uintptr(i)*s.size), unsafe.Add(s.first, uintptr(j)*s.size)
	switch {
	case s.hasPointers:
		// The write barrier ignores a word that points at nothing, so every word can take it.
		swapUnits[unsafe.Pointer](a, b, s.size)
	case s.size == 8:
		swapUnits[uint64](a, b, 8)
	case s.size%8 == 0:
		swapUnits[uint64](a, b, s.size)
	case s.size%4 == 0:
		swapUnits[uint32](a, b, s.size)
	default:
		swapUnits[uint8](a, b, s.size)
	}
}

func swapUnits[Unit any](a, b unsafe.Pointer, size uintptr) {
	var unit Unit
	for offset := uintptr(0); offset < size; offset += unsafe.Sizeof(unit) {
		x, y := (*Unit)(unsafe.Add(a, offset)), (*Unit)(unsafe.Add(b, offset))
		*x, *y = *y, *x
	}
}

func describe(x any, less func(i, j int) bool) (s anySlice, length int) {
	boxed := (*abi.Eface)(unsafe.Pointer(&x))
	if boxed.Type == nil || boxed.Type.Kind != abi.Slice {
		panic("sort: argument is not a slice")
	}
	elem := (*abi.ElemType)(unsafe.Pointer(boxed.Type)).Elem
	header := *(*[]byte)(boxed.Data)
	return anySlice{unsafe.Pointer(unsafe.SliceData(header)), elem.Size, elem.Layout != nil, less}, len(header)
}

// Slice sorts the slice x by less. Equal elements may change places.
func Slice(x any, less func(i, j int) bool) {
	s, n := describe(x, less)
	sorting.Unstable(&s, n)
}

// SliceStable sorts the slice x by less, and keeps equal elements in order.
func SliceStable(x any, less func(i, j int) bool) {
	s, n := describe(x, less)
	sorting.Stable(&s, n)
}

// SliceIsSorted reports whether the slice x is in the order of less.
func SliceIsSorted(x any, less func(i, j int) bool) bool {
	_, n := describe(x, less)
	return inOrder(n, less)
}
