package maps

import (
	"internal/abi"
	"unsafe"
)

//go:linkname mgoCloneMap runtime.cloneMap
func mgoCloneMap(m unsafe.Pointer, s *abi.MapSlots) unsafe.Pointer

func Clone[M ~map[K]V, K comparable, V any](m M) M {
	if m == nil {
		return nil
	}
	clone := mgoCloneMap(*(*unsafe.Pointer)(unsafe.Pointer(&m)), abi.SlotsFor[K, V]())
	return *(*M)(unsafe.Pointer(&clone))
}
