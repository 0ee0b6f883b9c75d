package runtime

import (
	"internal/abi"
	"unsafe"
)

// Names of Go's runtime, for maps, that popular packages borrow by //go:linkname.

func makemap_small() *hashMap                               { return new(hashMap) }
func makemap(t *abi.MapType, hint int, _ *hashMap) *hashMap { return newMap(t.Slots, hint) }
func mapclear(t *abi.MapType, m *hashMap)                   { clearMap(m, t.Slots) }

func mapdelete(t *abi.MapType, m *hashMap, key unsafe.Pointer) { deleteAny(m, t.Slots, key) }

func mapassign(t *abi.MapType, m *hashMap, key unsafe.Pointer) unsafe.Pointer {
	return assignAny(m, t.Slots, key)
}

// mapaccess2 points to a zero element if the key is absent.
func mapaccess2(t *abi.MapType, m *hashMap, key unsafe.Pointer) (unsafe.Pointer, bool) {
	if elem := lookupAny(m, t.Slots, key); elem != nil {
		return elem, true
	}
	if t.Elem.Size > unsafe.Sizeof(zeroVal) {
		return newobject(t.Elem), false
	}
	return unsafe.Pointer(&zeroVal), false
}

func mapaccess2_fast32(t *abi.MapType, m *hashMap, key uint32) (unsafe.Pointer, bool) {
	return mapaccess2(t, m, unsafe.Pointer(&key))
}

func mapaccess2_fast64(t *abi.MapType, m *hashMap, key uint64) (unsafe.Pointer, bool) {
	return mapaccess2(t, m, unsafe.Pointer(&key))
}

func mapaccess2_faststr(t *abi.MapType, m *hashMap, key string) (unsafe.Pointer, bool) {
	return mapaccess2(t, m, unsafe.Pointer(&key))
}

func mapassign_fast32(t *abi.MapType, m *hashMap, key uint32) unsafe.Pointer {
	return mapassign(t, m, unsafe.Pointer(&key))
}

func mapassign_fast64(t *abi.MapType, m *hashMap, key uint64) unsafe.Pointer {
	return mapassign(t, m, unsafe.Pointer(&key))
}

func mapassign_fast32ptr(t *abi.MapType, m *hashMap, key unsafe.Pointer) unsafe.Pointer {
	return mapassign(t, m, unsafe.Pointer(&key))
}

func mapassign_fast64ptr(t *abi.MapType, m *hashMap, key unsafe.Pointer) unsafe.Pointer {
	return mapassign(t, m, unsafe.Pointer(&key))
}

func mapassign_faststr(t *abi.MapType, m *hashMap, key string) unsafe.Pointer {
	return mapassign(t, m, unsafe.Pointer(&key))
}

// A borrowedIterator is the start of a struct that the borrower declares. It reads the first two
// fields, and leaves room for two more pointers.
type borrowedIterator struct {
	key, elem unsafe.Pointer
	slots     *abi.MapSlots
	state     *mapIterator
}

func mapiterinit(t *abi.MapType, m *hashMap, it *borrowedIterator) {
	it.slots, it.state = t.Slots, new(mapIterator)
	it.state.begin(m)
	mapiternext(it)
}

func mapiternext(it *borrowedIterator) { it.key, it.elem = nextAny(it.state, it.slots) }
