package runtime

import (
	"internal/abi"
	"unsafe"
)

// A mapIterator walks the table that its map had when it began, from a random place. If the map
// moves to another table meanwhile, the old one still lists each key once (M3), and the new one
// says whether that key is still present and what its element is now.
type mapIterator struct {
	m *hashMap
	table
	group      uintptr
	groupsLeft uintptr
	rotation   uintptr // The slot to begin at in each group.
	pending    uint32  // The slots of this group that are yet to be visited, rotated likewise.
	clears     uint32
}

func mapIterate[K comparable, V any](m *hashMap, it *mapIterator) { it.begin(m) }

func mapNext[K comparable, V any](it *mapIterator) (*K, *V) {
	s := abi.SlotsFor[K, V]()
	slot := it.next(s)
	if slot == nil {
		return nil, nil
	}
	return (*K)(slot), (*V)(unsafe.Add(slot, s.ElemOffset))
}

func (it *mapIterator) begin(m *hashMap) {
	if mapLen(m) == 0 {
		return
	}
	random := uintptr(mgo_random())
	it.m, it.table, it.clears = m, m.table, m.clears
	it.group, it.rotation = random&m.mask, random%smallCapacity
	it.groupsLeft = m.mask/groupSize + 1
}

// next returns the slot of the next entry, or nil.
//
//mgo:inline
func (it *mapIterator) next(s *abi.MapSlots) unsafe.Pointer {
	for {
		for it.pending == 0 {
			if it.groupsLeft == 0 {
				return nil
			}
			it.groupsLeft--
			it.group = (it.group + groupSize) & it.mask
			full := abi.HighBits(unsafe.Add(it.control, it.group))
			it.pending = (full | full<<groupSize) >> (it.rotation % groupSize) & 0xffff
		}
		index := it.group + (uintptr(abi.TrailingZeros(it.pending))+it.rotation)%groupSize
		it.pending &= it.pending - 1
		if it.m.writing != 0 {
			fatal("concurrent map iteration and map write")
		}
		if *it.controlAt(index) < slotFull {
			continue
		}
		slot := it.slotAt(s, index)
		if it.control != it.m.control {
			slot = it.m.follow(s, slot, it.clears)
		}
		if slot != nil {
			return slot
		}
	}
}

// follow returns the present slot of an entry from an old table, or nil if the entry is gone.
//
//go:noinline
//mgo:noescape
func (m *hashMap) follow(s *abi.MapSlots, old unsafe.Pointer, clears uint32) unsafe.Pointer {
	if m.clears != clears {
		return nil
	}
	if !s.Equal(s, old, old) {
		return old // A NaN cannot be found, so nothing but clear can have touched its entry.
	}
	if index, found := m.search(s, old, s.Hash(s, old, m.seed)); found {
		return m.slotAt(s, index)
	}
	return nil
}

// iterateAny returns a function that gives the slots of a map of any type in turn, and then nil.
func iterateAny(m *hashMap, s *abi.MapSlots) func() unsafe.Pointer {
	var it mapIterator
	it.begin(m)
	return func() unsafe.Pointer { return it.next(s) }
}
