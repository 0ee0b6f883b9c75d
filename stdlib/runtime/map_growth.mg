package runtime

import (
	"internal/abi"
	"unsafe"
)

// smallCapacity is the number of slots in a map's first table. All may be filled: the unused half
// of its one group stays empty, which satisfies M1, and the lowest free slot is always taken first.
const smallCapacity = 8

func newMap(s *abi.MapSlots, hint int) *hashMap {
	m := &hashMap{seed: uintptr(mgo_random())}
	if hint > smallCapacity {
		m.reserve(s, uintptr(hint))
	}
	return m
}

// reserve makes room for count entries in a new map. As in Go, an absurd count is ignored.
func (m *hashMap) reserve(s *abi.MapSlots, count uintptr) {
	if !fitsInMemory(count, 4*(s.Size+1)) {
		return
	}
	capacity := uintptr(groupSize)
	for loadLimit(capacity) < int(count) {
		capacity *= 2
	}
	m.rebuild(s, capacity)
}

// loadLimit says how many of a table's slots may be full or deleted.
func loadLimit(capacity uintptr) int {
	if capacity == smallCapacity {
		return smallCapacity
	}
	return int(capacity - capacity/8)
}

func (m *hashMap) capacity() uintptr {
	if m.control == unsafe.Pointer(&m.smallControl) {
		return smallCapacity
	}
	return m.mask + groupSize
}

// firstFree returns the first slot that is not full on the path that a search for hash takes.
func (t *table) firstFree(hash uintptr) uintptr {
	group := hash & t.mask
	for step := uintptr(groupSize); ; step += groupSize {
		if free := abi.HighBits(unsafe.Add(t.control, group)) ^ 0xffff; free != 0 {
			return group + uintptr(abi.TrailingZeros(free))
		}
		group = (group + step) & t.mask
	}
}

// addSlot claims a slot for a key that is not in the map.
//
//go:noinline
func (m *hashMap) addSlot(s *abi.MapSlots, hash uintptr) unsafe.Pointer {
	if m.room <= 0 {
		m.grow(s)
	}
	index := m.firstFree(hash)
	if *m.controlAt(index) == slotEmpty {
		m.room--
	}
	return m.claim(s, index, hash)
}

//go:noinline
func (m *hashMap) grow(s *abi.MapSlots) {
	if m.control == nil {
		m.slots = mgo_alloc(smallCapacity*s.Size, s.Layout)
		m.control = unsafe.Pointer(&m.smallControl)
		m.room = smallCapacity
		return
	}
	capacity := m.capacity()
	// If deleted slots took much of the room, a table of the same size wins it back.
	if m.count > loadLimit(capacity)*3/4 {
		capacity *= 2
	}
	m.rebuild(s, capacity)
}

// rebuild copies the entries to a new table, and leaves the old one as it is (M3).
//
//mgo:noescape
func (m *hashMap) rebuild(s *abi.MapSlots, capacity uintptr) {
	old := m.table
	fresh := table{mgo_alloc(capacity, nil), mgo_alloc(capacity*s.Size, s.Layout), capacity - groupSize}
	for group := uintptr(0); old.control != nil && group <= old.mask; group += groupSize {
		for full := abi.HighBits(unsafe.Add(old.control, group)); full != 0; full &= full - 1 {
			slot := old.slotAt(s, group+uintptr(abi.TrailingZeros(full)))
			hash := s.Hash(s, slot, m.seed)
			index := fresh.firstFree(hash)
			*fresh.controlAt(index) = tagOf(hash)
			mgo_move(fresh.slotAt(s, index), slot, s.Size, s.Layout)
		}
	}
	m.table = fresh
	m.room = loadLimit(capacity) - m.count
}

func clearMap(m *hashMap, s *abi.MapSlots) {
	if mapLen(m) == 0 {
		return
	}
	m.beginWrite()
	capacity := m.capacity()
	mgo_clear(m.control, capacity, nil)
	mgo_clear(m.slots, capacity*s.Size, s.Layout)
	m.count, m.room = 0, loadLimit(capacity)
	m.clears++
	m.endWrite()
}
