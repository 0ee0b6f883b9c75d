package sync

import (
	"internal/race"
	"sync/atomic"
	"unsafe"
)

// Map is a map that any number of goroutines may use at once. Its zero value is empty.
//
// It is a table of linked lists that readers walk without a lock. Writers take turns, and change
// nothing but links: a new value gets a new entry, and a larger table gets copies of them all. So
// whatever a reader finds was in the map at some moment during its call.
type Map struct {
	table   atomic.Pointer[mapTable]
	writing Mutex // Guards count and every change.
	count   int
}

type mapTable struct {
	seed    uintptr
	buckets []mapLink
}

type mapLink = atomic.Pointer[mapEntry]

type mapEntry struct {
	next       mapLink
	hash       uintptr
	key, value any
}

//go:linkname hashInterface runtime.hashInterface
func hashInterface(v any, seed uintptr) uintptr

func mgo_random() uint64

func (t *mapTable) bucket(hash uintptr) *mapLink { return &t.buckets[hash&uintptr(len(t.buckets)-1)] }

// find returns key's entry, or nil, and the link to it.
func (t *mapTable) find(key any, hash uintptr) (*mapLink, *mapEntry) {
	for link := t.bucket(hash); ; {
		entry := link.Load()
		if entry == nil || entry.hash == hash && entry.key == key {
			return link, entry
		}
		link = &entry.next
	}
}

// insert adds at the front of a list, where a Range that has seen the key before will not see it again.
func (t *mapTable) insert(hash uintptr, key, value any) {
	bucket := t.bucket(hash)
	relink(bucket, &mapEntry{hash: hash, key: key, value: value}, bucket.Load())
}

func relink(link *mapLink, entry, next *mapEntry) {
	*(**mapEntry)(unsafe.Pointer(&entry.next)) = next // Nobody else can see it yet.
	link.Store(entry)
}

func (t *mapTable) entries(yield func(*mapEntry) bool) {
	for i := range t.buckets {
		for entry := t.buckets[i].Load(); entry != nil; entry = entry.next.Load() {
			if !yield(entry) {
				return
			}
		}
	}
}

// tableWithRoom returns the table, which it first replaces if that is full. The caller is writing.
func (m *Map) tableWithRoom() *mapTable {
	old := m.table.Load()
	if old != nil && m.count < len(old.buckets) {
		return old
	}
	table := &mapTable{uintptr(mgo_random()), make([]mapLink, max(8, 2*m.count))}
	if old != nil {
		table.seed = old.seed
		for entry := range old.entries {
			table.insert(entry.hash, entry.key, entry.value)
		}
	}
	m.table.Store(table)
	return table
}

// unseen keeps the writers' lock from the race detector, since Go promises no order between them.
//
//mgo:inline
func unseen(step func()) {
	if race.Enabled {
		race.Disable()
		defer race.Enable()
	}
	step()
}

type mapAction int

const (
	keepEntry mapAction = iota
	storeEntry
	deleteEntry
)

// update does to key what decide says, and returns what was there before.
func (m *Map) update(key, value any, decide func(old any, found bool) mapAction) (old any, found bool) {
	unseen(m.writing.Lock)
	defer unseen(m.writing.Unlock)
	table := m.tableWithRoom()
	hash := hashInterface(key, table.seed)
	link, entry := table.find(key, hash)
	if found = entry != nil; found {
		old = entry.value
	}
	switch action := decide(old, found); {
	case action == storeEntry && found:
		relink(link, &mapEntry{hash: hash, key: key, value: value}, entry.next.Load())
	case action == storeEntry:
		table.insert(hash, key, value)
		m.count++
	case action == deleteEntry && found:
		link.Store(entry.next.Load())
		m.count--
	}
	return old, found
}

// Load returns key's value, and whether it has one.
func (m *Map) Load(key any) (value any, ok bool) {
	if table := m.table.Load(); table != nil {
		if _, entry := table.find(key, hashInterface(key, table.seed)); entry != nil {
			return entry.value, true
		}
	} else {
		hashInterface(key, 1) // It panics if the key cannot be hashed.
	}
	return nil, false
}

// Store sets key's value.
func (m *Map) Store(key, value any) { m.Swap(key, value) }

// Swap sets key's value, and returns the one before if there was one.
func (m *Map) Swap(key, value any) (previous any, loaded bool) {
	return m.update(key, value, func(any, bool) mapAction { return storeEntry })
}

// LoadOrStore returns key's value and true if it has one. Otherwise it stores and returns value.
func (m *Map) LoadOrStore(key, value any) (actual any, loaded bool) {
	if actual, loaded = m.Load(key); loaded {
		return actual, true
	}
	actual, loaded = m.update(key, value, func(_ any, found bool) mapAction {
		if found {
			return keepEntry
		}
		return storeEntry
	})
	if !loaded {
		actual = value
	}
	return actual, loaded
}

// Delete removes key.
func (m *Map) Delete(key any) { m.LoadAndDelete(key) }

// LoadAndDelete removes key, and returns its value if it had one.
func (m *Map) LoadAndDelete(key any) (value any, loaded bool) {
	return m.update(key, nil, func(any, bool) mapAction { return deleteEntry })
}

// CompareAndSwap sets key's value to new if it is old, which must be comparable.
func (m *Map) CompareAndSwap(key, old, new any) (swapped bool) {
	return m.updateIfEqual(key, old, new, storeEntry)
}

// CompareAndDelete removes key if its value is old, which must be comparable.
func (m *Map) CompareAndDelete(key, old any) (deleted bool) {
	return m.updateIfEqual(key, old, nil, deleteEntry)
}

func (m *Map) updateIfEqual(key, expected, value any, action mapAction) (equal bool) {
	m.update(key, value, func(old any, found bool) mapAction {
		if equal = found && old == expected; equal {
			return action
		}
		return keepEntry
	})
	return equal
}

// Clear removes every key.
func (m *Map) Clear() {
	unseen(m.writing.Lock)
	m.table.Store(nil)
	m.count = 0
	unseen(m.writing.Unlock)
}

// Range calls f for each entry until f returns false. It visits no key twice, and may or may not
// see changes that are made meanwhile, which f too may make.
func (m *Map) Range(f func(key, value any) bool) {
	table := m.table.Load()
	if table == nil {
		return
	}
	table.entries(func(entry *mapEntry) bool {
		value, ok := m.Load(entry.key) // The entry itself may be stale.
		if !ok && entry.key != entry.key {
			value, ok = entry.value, true
		}
		return !ok || f(entry.key, value)
	})
}
