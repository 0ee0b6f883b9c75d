package reflect

import (
	"internal/abi"
	"unsafe"
)

// Names of Go's package reflect that popular packages borrow by //go:linkname. They also borrow the
// methods of rtype.

func toType(t *abi.Type) Type {
	if t == nil {
		return nil
	}
	return asType(t)
}

func (t *rtype) ptrTo() *abi.Type { return pointerTo(&t.t) }
func ifaceIndir(t *abi.Type) bool { return !t.Direct() }

func add(p unsafe.Pointer, offset uintptr, _ string) unsafe.Pointer { return unsafe.Add(p, offset) }

func ifaceE2I(t *abi.Type, from any, to unsafe.Pointer) { storeInterface(to, t, ValueOf(from)) }

// typelinks lists the types without a name, as offsets from the start of a section. Given a single
// section, borrowers assume that every type of the program lies among those listed, so there are two.
func typelinks() (sections []unsafe.Pointer, offsets [][]int32) {
	base := unsafe.Pointer(abi.TypeFor[int]())
	var list []int32
	for _, t := range abi.Types() {
		list = append(list, int32(uintptr(unsafe.Pointer(t))-uintptr(base)))
	}
	return []unsafe.Pointer{base, base}, [][]int32{list, nil}
}

func rtypeOff(section unsafe.Pointer, offset int32) *abi.Type {
	return (*abi.Type)(unsafe.Add(section, offset))
}

func resolveTypeOff(section unsafe.Pointer, offset int32) *abi.Type { return rtypeOff(section, offset) }

func typesByString(spelling string) (found []*abi.Type) {
	for _, t := range abi.Types() {
		if t.String == spelling {
			found = append(found, t)
		}
	}
	return found
}

//go:linkname newarray runtime.newarray
func newarray(t *abi.Type, count int) unsafe.Pointer

func unsafe_New(t *abi.Type) unsafe.Pointer                 { return fresh(t, 0).ptr }
func unsafe_NewArray(t *abi.Type, count int) unsafe.Pointer { return newarray(t, count) }
func typedmemmove(t *abi.Type, to, from unsafe.Pointer)     { move(t, to, from) }
func typedmemclr(t *abi.Type, p unsafe.Pointer)             { mgo_clear(p, t.Size, t.Layout) }

func typedslicecopy(t *abi.Type, to, from abi.SliceValue) int {
	count := min(to.Len, from.Len)
	mgo_move(to.Data, from.Data, uintptr(count)*t.Size, t.Layout)
	return count
}

// growslice returns a copy of s with room for n more elements. What lay beyond its length is kept.
func growslice(t *abi.Type, s abi.SliceValue, n int) abi.SliceValue {
	kept, needed := s.Cap, max(s.Len+n, s.Cap)
	s.Data, s.Cap = growSlice(s.Data, kept, kept, needed, t.Size, t.Layout)
	if t.Layout == nil {
		mgo_clear(unsafe.Add(s.Data, uintptr(kept)*t.Size), uintptr(needed-kept)*t.Size, nil)
	}
	return s
}

func makemap(t *abi.MapType, hint int) unsafe.Pointer { return newMap(t.Slots, hint) }
func maplen(m unsafe.Pointer) int                     { return mapLen(m) }
func mapaccess(t *abi.MapType, m, key unsafe.Pointer) unsafe.Pointer {
	return lookupAny(m, t.Slots, key)
}
func mapdelete(t *abi.MapType, m, key unsafe.Pointer)        { deleteAny(m, t.Slots, key) }
func mapassign0(t *abi.MapType, m, key, elem unsafe.Pointer) { mapassign(t, m, key, elem) }

func mapassign(t *abi.MapType, m, key, elem unsafe.Pointer) {
	typedmemmove(t.Elem, assignAny(m, t.Slots, key), elem)
}

func mapassign_faststr(t *abi.MapType, m unsafe.Pointer, key string, elem unsafe.Pointer) {
	mapassign(t, m, unsafe.Pointer(&key), elem)
}

// A borrowedIterator is the start of the runtime's type of that name.
type borrowedIterator struct{ key, elem unsafe.Pointer }

//go:linkname beginBorrowed runtime.mapiterinit
func beginBorrowed(t *abi.MapType, m unsafe.Pointer, it *borrowedIterator)

//go:linkname advanceBorrowed runtime.mapiternext
func advanceBorrowed(it *borrowedIterator)

func mapiterinit(t *abi.MapType, m unsafe.Pointer, it *borrowedIterator) { beginBorrowed(t, m, it) }
func mapiternext(it *borrowedIterator)                                   { advanceBorrowed(it) }
func mapiterkey(it *borrowedIterator) unsafe.Pointer                     { return it.key }
func mapiterelem(it *borrowedIterator) unsafe.Pointer                    { return it.elem }
