package runtime

import (
	"internal/abi"
	"unsafe"
)

// A mapIterator is the state of a range loop, during which the map may grow. It visits the tables in order of position,
// starting from a random one. On reaching a table it keeps pointers to that table's arrays, and walks those. If growth
// replaces them meanwhile, the old arrays still list each key exactly once (M3). The iterator then looks each key up in
// the map, to learn whether it is still present and what its element is now.
type mapIterator abi.MapIterator

//mgo:export
func mapIterate[K comparable, V any](m *hashMap, it *mapIterator) { it.begin(m) }

//mgo:export
func mapNext[K comparable, V any](it *mapIterator) (*K, *V) {
	s := abi.SlotsFor[K, V]()
	slot := it.next(s)
	if slot == nil {
		return nil, nil
	}
	return (*K)(s.KeyIn(slot)), (*V)(s.ElemIn(slot))
}

func (it *mapIterator) begin(m *hashMap) {
	if mapLen(m) == 0 {
		return
	}
	random := mgo_random()
	it.Map, it.Clears = unsafe.Pointer(m), m.clears
	it.Group, it.Rotation = uint32(random), uint32(random%smallCapacity)
	it.Position = random >> 32 &^ (m.tableAt(uint32(random>>32)).span() - 1)
	it.End = it.Position + 1<<positionBits // This is a boundary too, however tables split (M4).
}

// next returns the slot of the next entry, or nil.
//
//mgo:inline
func (it *mapIterator) next(s *abi.MapSlots) unsafe.Pointer {
	m := (*hashMap)(it.Map)
	if raceEnabled {
		raceRead(it.Map)
	}
	for {
		for it.Pending == 0 {
			for it.GroupsLeft == 0 {
				if it.Position == it.End {
					return nil
				}
				if m.writing != 0 {
					fatal("concurrent map iteration and map write")
				}
				t := m.tableAt(uint32(it.Position))
				it.Position += t.span()
				it.Table, it.Control, it.Slots, it.Mask = unsafe.Pointer(t), t.control, t.slots, t.mask
				if t.used != 0 {
					it.GroupsLeft = t.mask/groupSize + 1
				}
			}
			it.GroupsLeft--
			it.Group = (it.Group + groupSize) & it.Mask
			full := abi.HighBits(unsafe.Add(it.Control, it.Group))
			it.Pending = (full | full<<groupSize) >> (it.Rotation % groupSize) & 0xffff
		}
		index := uintptr(it.Group + (uint32(abi.TrailingZeros(it.Pending))+it.Rotation)%groupSize)
		it.Pending &= it.Pending - 1
		if m.writing != 0 {
			fatal("concurrent map iteration and map write")
		}
		if *(*byte)(unsafe.Add(it.Control, index)) < slotFull {
			continue
		}
		slot := unsafe.Add(it.Slots, index*s.Size)
		if it.Control != (*table)(it.Table).control {
			slot = m.follow(s, slot, it.Clears)
		}
		if slot != nil {
			return slot
		}
	}
}

// follow returns the present slot of an entry from an old array, or nil if the entry is gone.
//
//go:noinline
//mgo:noescape
func (m *hashMap) follow(s *abi.MapSlots, old unsafe.Pointer, clears uint32) unsafe.Pointer {
	if m.clears != clears {
		return nil
	}
	key := s.KeyIn(old)
	if !s.Equal(key, key) {
		return old // No lookup finds a NaN, so nothing but clear can have changed or removed its entry.
	}
	if slot, found := lookupSlot(m, s, key); found {
		return slot
	}
	return nil
}

// iterateAny and nextAny are for maps whose type is known only at run time.
func iterateAny(m *hashMap, it *mapIterator) { it.begin(m) }

func nextAny(it *mapIterator, s *abi.MapSlots) (key, elem unsafe.Pointer) {
	if slot := it.next(s); slot != nil {
		return s.KeyIn(slot), s.ElemIn(slot)
	}
	return nil, nil
}
