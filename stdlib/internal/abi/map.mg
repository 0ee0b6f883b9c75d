package abi

import "unsafe"

// MaxInSlot is the size of the largest key or element that a map's slot holds. For a larger one it
// holds a pointer, so that empty slots cost little and growth moves little.
const MaxInSlot = 128

// MapSlots is all that a map's operations need to know of its type. A slot is a struct{key; elem}.
type MapSlots struct {
	Size, KeySize, ElemOffset, ElemSize  uintptr
	Layout, KeyLayout, ElemLayout        *Layout
	IndirectKey, IndirectElem, StringKey bool
	Hash                                 func(key unsafe.Pointer, seed uintptr) uintptr
	Equal                                func(a, b unsafe.Pointer) bool
}

// KeyIn returns the address of a full slot's key.
//
//mgo:inline
func (s *MapSlots) KeyIn(slot unsafe.Pointer) unsafe.Pointer {
	if s.IndirectKey {
		return *(*unsafe.Pointer)(slot)
	}
	return slot
}

// ElemIn returns the address of a full slot's element.
//
//mgo:inline
func (s *MapSlots) ElemIn(slot unsafe.Pointer) unsafe.Pointer {
	elem := unsafe.Add(slot, s.ElemOffset)
	if s.IndirectElem {
		return *(*unsafe.Pointer)(elem)
	}
	return elem
}

// MapIterator is the state of a range over a map, which only package runtime looks into. It is
// declared here so that a reflect.MapIter can hold one.
type MapIterator struct {
	Map, Table     unsafe.Pointer
	Control, Slots unsafe.Pointer // The arrays that Table had when the iterator came to it.
	Position, End  uint64         // The positions whose tables are yet to be visited.
	Mask           uint32
	Group          uint32
	GroupsLeft     uint32
	Rotation       uint32 // The slot to begin at in each group.
	Pending        uint32 // The slots of this group that are yet to be visited, rotated likewise.
	Clears         uint32
}
