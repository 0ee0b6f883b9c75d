package runtime

import (
	"internal/abi"
	"unsafe"
)

// Maps are Swiss tables: hash tables with open addressing. Beside the array of slots lies an array with one control
// byte for each slot. The control bytes form groups of 16, which one vector instruction can search. Some bits of a
// key's hash choose the first group to probe. Seven more are its *tag*, which is stored in the control byte, and rules
// out nearly every other key in the group without reading it.
//
// A large map is split into many tables, so that no insertion has to rehash more than one table's entries. Another 32
// bits of the hash are the key's *position*, and the leading bits of that are an index into a directory of tables
// (extendible hashing).
//
// All that a map knows of its key and element types is in an abi.MapSlots: their sizes, and the functions that hash and
// compare keys. The compiler calls the generic functions in this file, in which that record is a constant. So the
// search is compiled afresh for each type of map, with its hash and comparison inline. The code that grows a map is
// shared by all types; see map_growth.mg.
//
// Invariants
//
//	M1. A search ends at the first group that has an empty slot, and some group always has one.
//	M2. A slot that is not full is zeroed.
//	M3. Entries never move within an array of slots, and those in an array that has been replaced
//	    never change again. Iterators rely on both.
//	M4. A table holds the keys whose positions start with the same `depth` bits. Tables split and
//	    never merge, so a boundary between two of them is one for good.
type hashMap struct {
	count     int            // It comes first, as in Go, since some libraries read it.
	only      table          // Unused once there is a directory.
	directory unsafe.Pointer // An array of 1<<depth pointers to tables. Neighbours may share one.
	seed      uintptr        // Zero until the map has a table.
	clears    uint32         // Tells iterators that the map has been cleared.
	shift     uint8          // Turns a position into an index in the directory.
	writing   uint8          // Set during a change, so that a racing goroutine notices.
	history   uint8          // Whether deletions have shrunk it, and whether that was in vain.
	// The control bytes of the first table, which has only smallCapacity slots.
	smallControl [groupSize]byte
}

type table struct {
	control unsafe.Pointer
	slots   unsafe.Pointer
	mask    uint32 // Turns a hash into the index of a group's first slot.
	used    int32  // How many slots are full.
	room    int32  // How many more empty slots may be filled before the table must grow.
	depth   uint8
}

const (
	groupSize    = 16
	positionBits = 32
)

// Control bytes.
const (
	slotEmpty   = 0
	slotDeleted = 1    // A tombstone: the slot is free, but searches must go on past its group.
	slotFull    = 0x80 // With the tag in the low bits.
)

func tagOf(hash uintptr) byte        { return byte(hash>>57) | slotFull }
func positionOf(hash uintptr) uint32 { return uint32(hash >> (57 - positionBits)) }

func (t *table) controlAt(index uintptr) *byte { return (*byte)(unsafe.Add(t.control, index)) }

func (t *table) slotAt(s *abi.MapSlots, index uintptr) unsafe.Pointer {
	return unsafe.Add(t.slots, index*s.Size)
}

//mgo:inline
func (m *hashMap) tableAt(position uint32) *table {
	if m.directory == nil {
		return &m.only
	}
	return (*[1 << positionBits]*table)(m.directory)[position>>(m.shift%positionBits)]
}

// hash only glances at a string while the map is small: comparing a few keys in vain costs less than
// hashing all of one.
//
//mgo:inline
//mgo:noescape
func (m *hashMap) hash(s *abi.MapSlots, key unsafe.Pointer) uintptr {
	if s.StringKey && m.seed == smallSeed {
		return hashRoughly(*(*string)(key))
	}
	return s.Hash(key, m.seed)
}

// search returns the index of key's slot. It uses quadratic probing: each step is one group longer than the last. That
// visits every group, since their number is a power of two.
//
//mgo:inline
//mgo:noescape
func (t *table) search(s *abi.MapSlots, key unsafe.Pointer, hash uintptr) (index uintptr, found bool) {
	group := hash & uintptr(t.mask)
	// The first look nearly always decides. It is kept apart so that it does not pay for what is hoisted from the loops.
	if matches := abi.MatchBytes(unsafe.Add(t.control, group), tagOf(hash)); matches != 0 {
		if index = group + uintptr(abi.TrailingZeros(matches)); s.Equal(key, s.KeyIn(t.slotAt(s, index))) {
			return index, true
		}
	} else if abi.MatchBytes(unsafe.Add(t.control, group), slotEmpty) != 0 {
		return 0, false
	}
	for step := uintptr(groupSize); ; step += groupSize {
		control := unsafe.Add(t.control, group)
		for matches := abi.MatchBytes(control, tagOf(hash)); matches != 0; matches &= matches - 1 {
			index = group + uintptr(abi.TrailingZeros(matches))
			if s.Equal(key, s.KeyIn(t.slotAt(s, index))) {
				return index, true
			}
		}
		if abi.MatchBytes(control, slotEmpty) != 0 {
			return 0, false
		}
		group = (group + step) & uintptr(t.mask)
	}
}

// beginWrite and endWrite set and clear a flag around each change, which catches most unsynchronised use of a map with
// no locked instruction. The loads are atomic only so that the optimiser does not remove them, or the stores between
// them.
func (m *hashMap) beginWrite() {
	if abi.AtomicLoad(&m.writing) != 0 {
		fatal("concurrent map writes")
	}
	m.writing = 1
}

func (m *hashMap) endWrite() {
	if abi.AtomicLoad(&m.writing) == 0 {
		fatal("concurrent map writes")
	}
	m.writing = 0
}

// checkHashable panics if the key cannot be hashed, as it must even if the map is empty.
//
//mgo:inline
//mgo:noescape
func checkHashable(s *abi.MapSlots, key unsafe.Pointer) {
	if !s.StringKey {
		s.Hash(key, emptyMapSeed)
	}
}

// lookupSlot returns key's slot, if it has one.
//
//mgo:inline
//mgo:noescape
func lookupSlot(m *hashMap, s *abi.MapSlots, key unsafe.Pointer) (slot unsafe.Pointer, found bool) {
	if raceEnabled {
		raceRead(unsafe.Pointer(m))
	}
	if m == nil || m.count == 0 {
		checkHashable(s, key)
		return nil, false
	}
	if abi.AtomicLoad(&m.writing) != 0 { // A plain load would be hoisted out of a loop, and see no race.
		fatal("concurrent map read and map write")
	}
	hash := m.hash(s, key)
	t := m.tableAt(positionOf(hash))
	index, found := t.search(s, key, hash)
	return t.slotAt(s, index), found
}

// assignSlot returns key's slot, which it adds if need be. The caller stores the key even if an
// equal one is there, since 0.0 and -0.0 can be told apart, and then calls endWrite.
//
//mgo:inline
//mgo:noescape
func assignSlot(m *hashMap, s *abi.MapSlots, key unsafe.Pointer) (slot unsafe.Pointer) {
	if m == nil {
		panicNilMap()
	}
	if raceEnabled {
		raceWrite(unsafe.Pointer(m))
	}
	if m.seed == 0 {
		m.startSmall(s)
	}
	hash := m.hash(s, key)
	m.beginWrite()
	t := m.tableAt(positionOf(hash))
	if index, found := t.search(s, key, hash); found {
		return t.slotAt(s, index)
	}
	if t.room <= 0 {
		m.grow(s, t, positionOf(hash))
		hash = s.Hash(key, m.seed) // A map that was small has a new seed.
		t = m.tableAt(positionOf(hash))
	}
	m.count++
	slot = t.claim(s, hash)
	if s.IndirectKey {
		*(*unsafe.Pointer)(slot) = mgo_alloc(s.KeySize, s.KeyLayout)
	}
	if s.IndirectElem {
		*(*unsafe.Pointer)(unsafe.Add(slot, s.ElemOffset)) = mgo_alloc(s.ElemSize, s.ElemLayout)
	}
	return slot
}

// claim takes the first slot that is not full on the path of a search for hash.
//
//mgo:inline
func (t *table) claim(s *abi.MapSlots, hash uintptr) unsafe.Pointer {
	group := hash & uintptr(t.mask)
	for step := uintptr(groupSize); ; step += groupSize {
		if free := abi.HighBits(unsafe.Add(t.control, group)) ^ 0xffff; free != 0 {
			index := group + uintptr(abi.TrailingZeros(free))
			if *t.controlAt(index) == slotEmpty {
				t.room--
			}
			t.used++
			*t.controlAt(index) = tagOf(hash)
			return t.slotAt(s, index)
		}
		group = (group + step) & uintptr(t.mask)
	}
}

// removeSlot takes key out of the map. If it returns a slot, the caller must zero it (M2).
//
//mgo:inline
//mgo:noescape
func removeSlot(m *hashMap, s *abi.MapSlots, key unsafe.Pointer) (slot unsafe.Pointer) {
	if raceEnabled {
		raceWrite(unsafe.Pointer(m))
	}
	if m == nil || m.count == 0 {
		checkHashable(s, key)
		return nil
	}
	hash := m.hash(s, key)
	m.beginWrite()
	t := m.tableAt(positionOf(hash))
	if index, found := t.search(s, key, hash); found {
		m.count--
		t.used--
		if abi.MatchBytes(unsafe.Add(t.control, index&^(groupSize-1)), slotEmpty) != 0 {
			*t.controlAt(index) = slotEmpty // The group has never been full, so no search needs to go past it.
			t.room++
		} else {
			*t.controlAt(index) = slotDeleted
		}
		slot = t.slotAt(s, index)
		if t.isSparse() && m.history != refilled {
			m.shrink(s, t)
		}
	}
	m.endWrite()
	return slot
}

//mgo:noreturn
func panicNilMap() { panic(plainError("assignment to entry in nil map")) }

//mgo:export
func mapMake[K comparable, V any](hint int) *hashMap { return newMap(abi.SlotsFor[K, V](), hint) }

//mgo:export
func mapClear[K comparable, V any](m *hashMap) { clearMap(m, abi.SlotsFor[K, V]()) }

//mgo:export
func mapLen(m *hashMap) int {
	if m == nil {
		return 0
	}
	if raceEnabled {
		raceRead(unsafe.Pointer(m))
	}
	return m.count
}

//mgo:export
func mapLookup[K comparable, V any](m *hashMap, key K) *V {
	s := abi.SlotsFor[K, V]()
	if slot, found := lookupSlot(m, s, unsafe.Pointer(&key)); found {
		return (*V)(s.ElemIn(slot))
	}
	return nil
}

//mgo:export
func mapAssign[K comparable, V any](m *hashMap, key K) *V {
	s := abi.SlotsFor[K, V]()
	slot := assignSlot(m, s, unsafe.Pointer(&key))
	*(*K)(s.KeyIn(slot)) = key
	m.endWrite()
	return (*V)(s.ElemIn(slot))
}

//mgo:export
func mapDelete[K comparable, V any](m *hashMap, key K) {
	s := abi.SlotsFor[K, V]()
	switch slot := removeSlot(m, s, unsafe.Pointer(&key)); {
	case slot == nil:
	case s.IndirectKey || s.IndirectElem:
		mgo_clear(slot, s.Size, s.Layout)
	default:
		*(*K)(slot), *(*V)(s.ElemIn(slot)) = *new(K), *new(V)
	}
}

// lookupAny, assignAny and deleteAny are for maps whose type is known only at run time. The first
// two return the address of key's element.
func lookupAny(m *hashMap, s *abi.MapSlots, key unsafe.Pointer) unsafe.Pointer {
	if slot, found := lookupSlot(m, s, key); found {
		return s.ElemIn(slot)
	}
	return nil
}

func assignAny(m *hashMap, s *abi.MapSlots, key unsafe.Pointer) unsafe.Pointer {
	slot := assignSlot(m, s, key)
	mgo_move(s.KeyIn(slot), key, s.KeySize, s.KeyLayout)
	m.endWrite()
	return s.ElemIn(slot)
}

func deleteAny(m *hashMap, s *abi.MapSlots, key unsafe.Pointer) {
	if slot := removeSlot(m, s, key); slot != nil {
		mgo_clear(slot, s.Size, s.Layout)
	}
}
