package runtime

import (
	"internal/abi"
	"unsafe"
)

const (
	// smallCapacity is the number of slots in a map's first table. All of them may be filled. The table has a whole
	// group of 16 control bytes, and the lowest free slot is always taken first, so the upper eight stay empty, which
	// satisfies M1.
	smallCapacity = 8
	// smallSeed is the seed of every map that has that table. So few keys can do no harm by colliding.
	smallSeed = 1
	// maxCapacity is the size at which a table splits rather than doubles. Moving its entries takes
	// well under a millisecond, and the directory of a million entries fits in a few lines of the cache.
	maxCapacity = 1 << 15
	// A map's tables fill at the same pace. So that they do not all split at once, each gives up a
	// random part of its room, of up to this many slots.
	maxStagger = maxCapacity / 16
)

// newMap is small enough to inline, so that a map that does not escape starts on the stack.
//
//mgo:inline
func newMap(s *abi.MapSlots, hint int) *hashMap {
	m := new(hashMap)
	if hint > smallCapacity {
		m.reserve(s, uintptr(hint))
	}
	return m
}

//mgo:inline
func (m *hashMap) startSmall(s *abi.MapSlots) {
	m.only.slots = mgo_alloc(smallCapacity*s.Size, s.Layout)
	m.only.control = abi.NoEscape(unsafe.Pointer(&m.smallControl)) // It is only ever reached through m.
	m.only.room = smallCapacity
	m.seed = smallSeed
}

func randomSeed() uintptr { return uintptr(mgo_random()) | 1<<63 }

// reserve makes room for count entries in a new map. As in Go, an absurd count is ignored.
//
//go:noinline
func (m *hashMap) reserve(s *abi.MapSlots, count uintptr) {
	if !fitsInMemory(count, 4*(s.Size+1)) {
		return
	}
	m.seed = randomSeed()
	if count <= loadLimit(maxCapacity) {
		m.only = newTable(s, capacityFor(count), 0)
		return
	}
	depth := uint8(1)
	for (count+count/32)>>depth > loadLimit(maxCapacity)-maxStagger { // Some tables get more than their share.
		depth++
	}
	tables := make([]*table, 1<<depth)
	for i := range tables {
		tables[i] = new(newTable(s, maxCapacity, depth))
	}
	m.directory, m.shift = unsafe.Pointer(&tables[0]), positionBits-depth
}

func newTable(s *abi.MapSlots, capacity uintptr, depth uint8) table {
	room := loadLimit(capacity)
	if capacity == maxCapacity && depth > 0 {
		room -= uintptr(mgo_random() % maxStagger)
	}
	return table{
		control: mgo_alloc(capacity, nil), slots: mgo_alloc_dense(capacity*s.Size, s.Layout),
		mask: uint32(capacity - groupSize), room: int32(room), depth: depth,
	}
}

// loadLimit says how many of a table's slots may be full or deleted.
func loadLimit(capacity uintptr) uintptr { return max(capacity-capacity/8, smallCapacity) }

func capacityFor(count uintptr) uintptr {
	capacity := uintptr(groupSize)
	for loadLimit(capacity) < count {
		capacity *= 2
	}
	return capacity
}

func (m *hashMap) capacity(t *table) uintptr {
	if m.seed == smallSeed {
		return smallCapacity
	}
	return uintptr(t.mask) + groupSize
}

// isSparse says that a table should shrink, since range and clear would spend their time on empty
// groups. That is never so for one of up to 512 slots.
func (t *table) isSparse() bool { return uint32(t.used)+8 < t.mask/64 }

func (t *table) shrunkCapacity() uintptr { return capacityFor(2 * uintptr(t.used)) }

// The values of hashMap.history. A map that is filled and drained again and again keeps its tables.
const (
	neverShrunk = iota
	shrunk
	refilled
)

//go:noinline
func (m *hashMap) shrink(s *abi.MapSlots, t *table) {
	m.history = shrunk
	m.rebuild(s, t, t.shrunkCapacity())
}

// span returns how many positions belong to the table (M4).
func (t *table) span() uint64 { return 1 << positionBits >> (t.depth % 64) }

// tables yields each of the map's tables once, with the first of its positions.
//
//mgo:inline
func (m *hashMap) tables(yield func(uint32, *table) bool) {
	for position := uint64(0); position < 1<<positionBits; {
		t := m.tableAt(uint32(position))
		if !yield(uint32(position), t) {
			return
		}
		position += t.span()
	}
}

// entries visits each slot that is full.
//
//mgo:inline
func (t *table) entries(s *abi.MapSlots, visit func(slot unsafe.Pointer)) {
	for group := uintptr(0); group <= uintptr(t.mask); group += groupSize {
		for full := abi.HighBits(unsafe.Add(t.control, group)); full != 0; full &= full - 1 {
			visit(t.slotAt(s, group+uintptr(abi.TrailingZeros(full))))
		}
	}
}

// grow makes room in t, which is the table for the position.
//
//go:noinline
func (m *hashMap) grow(s *abi.MapSlots, t *table, position uint32) {
	capacity := m.capacity(t)
	if m.seed == smallSeed {
		m.seed = randomSeed()
	}
	if m.history == shrunk && capacity >= 1024 {
		m.history = refilled
	}
	switch {
	case uintptr(t.used) <= loadLimit(capacity)*3/4:
		m.rebuild(s, t, capacity) // Tombstones took much of the room, and rehashing clears them.
	// If many hashes collide, splitting would double the directory without end.
	case capacity < maxCapacity || 1<<t.depth > m.count:
		m.rebuild(s, t, 2*capacity)
	default:
		m.split(s, t, position)
	}
}

// rebuild copies a table's entries to new arrays, and leaves the old ones as they are (M3).
//
//go:noinline
func (m *hashMap) rebuild(s *abi.MapSlots, t *table, capacity uintptr) {
	fresh := newTable(s, capacity, t.depth)
	distribute(s, m.seed, t, &fresh, &fresh)
	*t = fresh
}

// distribute rehashes the entries of `from` into low and high. Their positions all begin with the same from.depth bits,
// and the next bit chooses the table.
//
//mgo:noescape
func distribute(s *abi.MapSlots, seed uintptr, from, low, high *table) {
	bit, halves := uint32(from.span()/2), [2]*table{low, high}
	from.entries(s, func(slot unsafe.Pointer) {
		hash := s.Hash(s.KeyIn(slot), seed)
		half := min(positionOf(hash)&bit, 1) // An index, since a branch would be mispredicted half the time.
		if to := halves[half].claim(s, hash); s.Size == 16 && s.Layout == nil {
			*(*[2]uint64)(to) = *(*[2]uint64)(slot) // The commonest slot is worth saving a call.
		} else {
			mgo_move(to, slot, s.Size, s.Layout)
		}
	})
}

// split replaces t by two tables, each with half of its positions.
func (m *hashMap) split(s *abi.MapSlots, t *table, position uint32) {
	low, high := new(newTable(s, m.capacity(t), t.depth+1)), new(newTable(s, m.capacity(t), t.depth+1))
	distribute(s, m.seed, t, low, high)
	if m.directory == nil || t.depth == positionBits-m.shift {
		tables := make([]*table, 2<<t.depth)
		for i := 0; m.directory != nil && i < len(tables); i++ {
			tables[i] = m.tableAt(uint32(i) << (m.shift - 1))
		}
		m.directory, m.shift = unsafe.Pointer(&tables[0]), positionBits-1-t.depth
	}
	first := position &^ uint32(t.span()-1)
	m.install(low, first)
	m.install(high, first+uint32(low.span()))
	t.control, t.slots = nil, nil // An iterator in t sees that its arrays have been replaced.
}

// install points the directory at t for all of its positions, from the first.
func (m *hashMap) install(t *table, first uint32) {
	entries := unsafe.Slice((**table)(m.directory), 1<<(positionBits-m.shift))
	for i := range t.span() >> m.shift {
		entries[uint64(first>>m.shift)+i] = t
	}
}

// clearMap keeps each table for the next entries, unless it was mostly empty already. So its work is
// in proportion to what the map holds now.
func clearMap(m *hashMap, s *abi.MapSlots) {
	if raceEnabled {
		raceWrite(unsafe.Pointer(m))
	}
	if mapLen(m) == 0 {
		return
	}
	m.beginWrite()
	for _, t := range m.tables {
		capacity := m.capacity(t)
		if t.isSparse() {
			*t = newTable(s, t.shrunkCapacity(), t.depth)
		} else if t.room < int32(loadLimit(capacity)) {
			t.zeroSlots(s, capacity)
			mgo_clear(t.control, capacity, nil)
			t.used, t.room = 0, int32(loadLimit(capacity))
		}
	}
	m.count = 0
	m.clears++
	m.endWrite()
}

func (t *table) zeroSlots(s *abi.MapSlots, capacity uintptr) {
	if uintptr(t.used) >= capacity/16 {
		mgo_clear(t.slots, capacity*s.Size, s.Layout)
		return
	}
	t.entries(s, func(slot unsafe.Pointer) { mgo_clear(slot, s.Size, s.Layout) })
}

// cloneMap copies whole tables. The clone has the same seed, so no key is hashed.
func cloneMap(m *hashMap, s *abi.MapSlots) *hashMap {
	clone := new(hashMap)
	if mapLen(m) == 0 {
		return clone
	}
	if m.writing != 0 {
		fatal("concurrent map clone and map write")
	}
	clone.count, clone.seed, clone.shift = m.count, m.seed, m.shift
	if m.directory != nil {
		clone.directory = unsafe.Pointer(&make([]*table, 1<<(positionBits-m.shift))[0])
	}
	for position, t := range m.tables {
		to, capacity := &clone.only, m.capacity(t)
		if m.directory != nil {
			to = new(table)
			to.depth = t.depth
			clone.install(to, position)
		}
		if m.seed == smallSeed {
			clone.startSmall(s)
		} else {
			*to = newTable(s, capacity, t.depth)
		}
		to.used, to.room = t.used, t.room
		abi.CopyBytes(to.control, t.control, capacity)
		mgo_move(to.slots, t.slots, capacity*s.Size, s.Layout)
		if s.IndirectKey {
			to.unshare(s, 0, s.KeySize, s.KeyLayout)
		}
		if s.IndirectElem {
			to.unshare(s, s.ElemOffset, s.ElemSize, s.ElemLayout)
		}
	}
	return clone
}

// unshare replaces what each slot points to, at the offset, by a copy.
func (t *table) unshare(s *abi.MapSlots, offset, size uintptr, layout *abi.Layout) {
	t.entries(s, func(slot unsafe.Pointer) {
		pointer, fresh := (*unsafe.Pointer)(unsafe.Add(slot, offset)), mgo_alloc(size, layout)
		mgo_move(fresh, *pointer, size, layout)
		*pointer = fresh
	})
}
