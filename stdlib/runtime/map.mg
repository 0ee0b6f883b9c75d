package runtime

import (
	"internal/abi"
	"unsafe"
)

// Maps are Swiss tables. Beside an array of slots lies an array with one control byte for each, in
// groups of 16 that a single instruction can search. A key's hash chooses the first group to look
// in, and gives a seven-bit tag that rules out nearly every other key there without reading it.
//
// The table knows nothing of types but an abi.MapSlots. The compiler calls the generic functions in
// this file, where that is a constant, so the search is compiled afresh for each type of map, with
// its hash and comparison inline. Growth is shared by all types; see map_growth.mg.
//
// Invariants
//
//	M1. A search ends at the first group that has an empty slot, and some group always has one.
//	M2. A slot that is not full is zeroed.
//	M3. Entries never move within a table, and a table that has been replaced never changes again.
//	    Iterators rely on both.
type hashMap struct {
	count int
	table
	room    int // How many more empty slots may be filled.
	seed    uintptr
	writing uint32 // Set during a change, so that a racing goroutine notices.
	clears  uint32 // Tells iterators that the map has been cleared.
	// The control bytes of the first table, which has only smallCapacity slots.
	smallControl [groupSize]byte
}

type table struct {
	control unsafe.Pointer
	slots   unsafe.Pointer
	mask    uintptr // Turns a hash into the index of a group's first slot.
}

const groupSize = 16

// Control bytes.
const (
	slotEmpty   = 0
	slotDeleted = 1    // Free, but searches must go on past its group.
	slotFull    = 0x80 // With the tag in the low bits.
)

func tagOf(hash uintptr) byte { return byte(hash>>57) | slotFull }

func (t *table) controlAt(index uintptr) *byte { return (*byte)(unsafe.Add(t.control, index)) }

func (t *table) slotAt(s *abi.MapSlots, index uintptr) unsafe.Pointer {
	return unsafe.Add(t.slots, index*s.Size)
}

// search returns the index of key's slot. The steps between groups grow by one group each time,
// which visits them all since their number is a power of two.
//
//mgo:inline
//mgo:noescape
func (t *table) search(s *abi.MapSlots, key unsafe.Pointer, hash uintptr) (index uintptr, found bool) {
	group := hash & t.mask
	for step := uintptr(groupSize); ; step += groupSize {
		control := unsafe.Add(t.control, group)
		for matches := abi.MatchBytes(control, tagOf(hash)); matches != 0; matches &= matches - 1 {
			index = group + uintptr(abi.TrailingZeros(matches))
			if s.Equal(s, key, t.slotAt(s, index)) {
				return index, true
			}
		}
		if abi.MatchBytes(control, slotEmpty) != 0 {
			return 0, false
		}
		group = (group + step) & t.mask
	}
}

// beginWrite and endWrite catch most races at the price of plain moves. The loads are atomic only
// so that the optimiser keeps them, and the stores between them.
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

// lookupSlot returns the address of key's element, or nil.
//
//mgo:inline
//mgo:noescape
func lookupSlot(m *hashMap, s *abi.MapSlots, key unsafe.Pointer) unsafe.Pointer {
	if m == nil || m.count == 0 {
		s.Hash(s, key, emptyMapSeed)
		return nil
	}
	if m.writing != 0 {
		fatal("concurrent map read and map write")
	}
	if index, found := m.search(s, key, s.Hash(s, key, m.seed)); found {
		return unsafe.Add(m.slotAt(s, index), s.ElemOffset)
	}
	return nil
}

// assignSlot returns key's slot, which it adds if need be. The caller stores the key even if an
// equal one is there, since 0.0 and -0.0 can be told apart, and then calls endWrite.
//
//mgo:inline
//mgo:noescape
func assignSlot(m *hashMap, s *abi.MapSlots, key unsafe.Pointer) unsafe.Pointer {
	if m == nil {
		panicNilMap()
	}
	hash := s.Hash(s, key, m.seed)
	m.beginWrite()
	if m.count != 0 {
		if index, found := m.search(s, key, hash); found {
			return m.slotAt(s, index)
		}
	}
	if m.room > 0 {
		group := hash & m.mask
		if empty := abi.MatchBytes(unsafe.Add(m.control, group), slotEmpty); empty != 0 {
			m.room--
			return m.claim(s, group+uintptr(abi.TrailingZeros(empty)), hash)
		}
	}
	return m.addSlot(s, hash)
}

func (m *hashMap) claim(s *abi.MapSlots, index, hash uintptr) unsafe.Pointer {
	m.count++
	*m.controlAt(index) = tagOf(hash)
	return m.slotAt(s, index)
}

// removeSlot takes key out of the map. If it returns a slot, the caller must zero it (M2).
//
//mgo:inline
//mgo:noescape
func removeSlot(m *hashMap, s *abi.MapSlots, key unsafe.Pointer) (slot unsafe.Pointer) {
	if m == nil || m.count == 0 {
		s.Hash(s, key, emptyMapSeed)
		return nil
	}
	hash := s.Hash(s, key, m.seed)
	m.beginWrite()
	if index, found := m.search(s, key, hash); found {
		m.count--
		if abi.MatchBytes(unsafe.Add(m.control, index&^(groupSize-1)), slotEmpty) != 0 {
			*m.controlAt(index) = slotEmpty // No search has ever gone past this group.
			m.room++
		} else {
			*m.controlAt(index) = slotDeleted
		}
		slot = m.slotAt(s, index)
	}
	m.endWrite()
	return slot
}

//mgo:noreturn
func panicNilMap() { panic(plainError("assignment to entry in nil map")) }

func mapMake[K comparable, V any](hint int) *hashMap { return newMap(abi.SlotsFor[K, V](), hint) }

func mapClear[K comparable, V any](m *hashMap) { clearMap(m, abi.SlotsFor[K, V]()) }

func mapLen(m *hashMap) int {
	if m == nil {
		return 0
	}
	return m.count
}

func mapLookup[K comparable, V any](m *hashMap, key K) *V {
	return (*V)(lookupSlot(m, abi.SlotsFor[K, V](), unsafe.Pointer(&key)))
}

func mapAssign[K comparable, V any](m *hashMap, key K) *V {
	s := abi.SlotsFor[K, V]()
	slot := assignSlot(m, s, unsafe.Pointer(&key))
	*(*K)(slot) = key
	m.endWrite()
	return (*V)(unsafe.Add(slot, s.ElemOffset))
}

func mapDelete[K comparable, V any](m *hashMap, key K) {
	s := abi.SlotsFor[K, V]()
	if slot := removeSlot(m, s, unsafe.Pointer(&key)); slot != nil {
		*(*K)(slot) = *new(K)
		*(*V)(unsafe.Add(slot, s.ElemOffset)) = *new(V)
	}
}

// lookupAny, assignAny and deleteAny are for maps whose type is known only at run time.
func lookupAny(m *hashMap, s *abi.MapSlots, key unsafe.Pointer) unsafe.Pointer {
	return lookupSlot(m, s, key)
}

func assignAny(m *hashMap, s *abi.MapSlots, key, elem unsafe.Pointer) {
	slot := assignSlot(m, s, key)
	mgo_move(slot, key, s.KeySize, s.KeyLayout)
	mgo_move(unsafe.Add(slot, s.ElemOffset), elem, s.ElemSize, s.ElemLayout)
	m.endWrite()
}

func deleteAny(m *hashMap, s *abi.MapSlots, key unsafe.Pointer) {
	if slot := removeSlot(m, s, key); slot != nil {
		mgo_clear(slot, s.Size, s.Layout)
	}
}
