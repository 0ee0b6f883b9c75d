package reflect

import (
	"internal/abi"
	"strconv"
	"sync"
	"sync/atomic"
	"unsafe"
)

// literals holds every type without a name, by its spelling, so that each has only one descriptor.
// It also keeps those made here alive, since the collector ignores most pointers to descriptors.
var literals struct {
	sync.Mutex
	bySpelling map[string][]*abi.Type
}

func addLiterals(types ...*abi.Type) {
	if literals.bySpelling == nil {
		literals.bySpelling = map[string][]*abi.Type{}
		addLiterals(abi.Types()...)
	}
	for _, t := range types {
		literals.bySpelling[t.String] = append(literals.bySpelling[t.String], t)
	}
}

// addLoaded is called by package internal/repl, with the descriptors that have joined the running program.
func addLoaded(types []*abi.Type) {
	literals.Lock()
	defer literals.Unlock()
	addLiterals(types...)
}

// intern returns the descriptor that is identical to t, which becomes that one if there is none.
func intern(t *abi.Type) *abi.Type {
	literals.Lock()
	defer literals.Unlock()
	addLiterals()
	for _, known := range literals.bySpelling[t.String] {
		if sameUnderlying(known, t, false) {
			return known
		}
	}
	t.Hash = uint32(hashString(t.String, 0))
	addLiterals(t)
	return t
}

// like returns the start of a descriptor for a type that is laid out and compared as T is.
func like[T any](spelling string) abi.Type {
	t := *abi.TypeFor[T]()
	t.Spelling = &abi.Spelling{String: spelling}
	return t
}

// An elemCache remembers pointer or slice types by their element type. Readers take no lock.
type elemCache struct {
	recent [256]atomic.Pointer[abi.ElemType]
	all    sync.Map
}

var pointerCache, sliceCache elemCache

func (c *elemCache) get(elem *abi.Type, prefix string, start func(string) abi.Type) *abi.Type {
	entry := &c.recent[byte(elem.Hash)]
	if t := entry.Load(); t != nil && t.Elem == elem {
		return &t.Type
	}
	if known, ok := c.all.Load(elem); ok {
		return known.(*abi.Type)
	}
	t := intern(&(&abi.ElemType{Type: start(prefix + elem.String), Elem: elem}).Type)
	c.all.Store(elem, t)
	entry.Store((*abi.ElemType)(unsafe.Pointer(t)))
	return t
}

func pointerTo(t *abi.Type) *abi.Type {
	if t.Extra != nil && t.Extra.PointerTo != nil {
		return t.Extra.PointerTo
	}
	return pointerCache.get(t, "*", like[*byte])
}

// PointerTo returns the type *t.
func PointerTo(t Type) Type { return asType(pointerTo(t.descriptor())) }

// PtrTo is the old name of PointerTo.
func PtrTo(t Type) Type { return PointerTo(t) }

// SliceOf returns the type []t.
func SliceOf(t Type) Type { return asType(sliceCache.get(t.descriptor(), "[]", like[[]byte])) }

// ArrayOf returns the type [length]elem.
func ArrayOf(length int, elem Type) Type {
	e := elem.descriptor()
	if length < 0 {
		panic("reflect: negative length passed to ArrayOf")
	}
	if overflow, _ := abi.Mul64(uint64(length), uint64(e.Size)); overflow != 0 {
		panic("reflect.ArrayOf: array size would exceed virtual address space")
	}
	t := &abi.ArrayType{Elem: e, Len: uintptr(length), Type: abi.Type{
		Size: uintptr(length) * e.Size, Kind: abi.Array, Align: e.Align, FieldAlign: e.Align,
		Flags:    e.Flags & (abi.Comparable | abi.PlainMemory),
		Spelling: &abi.Spelling{String: "[" + strconv.Itoa(length) + "]" + e.String},
	}}
	if length > 0 && e.Layout != nil {
		t.Layout, t.PointerBytes = e.Layout, t.Size-e.Size+e.PointerBytes
	}
	if length == 1 {
		t.Flags |= e.Flags & abi.Direct
	}
	return asType(intern(&t.Type))
}

// ChanOf returns the type of a channel of t.
func ChanOf(dir ChanDir, t Type) Type {
	if dir != RecvDir && dir != SendDir && dir != BothDir {
		panic("reflect.ChanOf: invalid dir")
	}
	if t.Size() >= 1<<16 {
		panic("reflect.ChanOf: element size too large")
	}
	elem := t.String()
	if dir == BothDir && elem[0] == '<' {
		elem = "(" + elem + ")"
	}
	channel := &abi.ChanType{Type: like[chan byte](dir.String() + " " + elem), Elem: t.descriptor(), Dir: int(dir)}
	return asType(intern(&channel.Type))
}

// MapOf returns the type map[key]elem.
func MapOf(key, elem Type) Type {
	k, e := key.descriptor(), elem.descriptor()
	if !k.Comparable() {
		panic("reflect.MapOf: invalid key type " + k.String)
	}
	slots := &abi.MapSlots{
		KeySize: k.Size, ElemSize: e.Size, KeyLayout: k.Layout, ElemLayout: e.Layout,
		IndirectKey: k.Size > abi.MaxInSlot, IndirectElem: e.Size > abi.MaxInSlot, StringKey: k.Kind == abi.String,
		Hash:  func(key unsafe.Pointer, seed uintptr) uintptr { return hashValue(k, key, seed) },
		Equal: func(a, b unsafe.Pointer) bool { return equalValues(k, a, b) },
	}
	stored := func(t *abi.Type) *abi.Type {
		if t.Size > abi.MaxInSlot {
			return abi.TypeFor[unsafe.Pointer]()
		}
		return t
	}
	slots.Size, slots.Layout = stored(k).Size, stored(k).Layout
	if e.Size > 0 {
		slot := layOutStruct([]abi.StructField{{Type: stored(k)}, {Type: stored(e)}})
		slots.Size, slots.Layout, slots.ElemOffset = slot.Size, slot.Layout, slot.Fields[1].Offset
	}
	t := &abi.MapType{Type: like[map[int]int]("map[" + k.String + "]" + e.String), Key: k, Elem: e}
	t.Slots, t.Hasher = slots, slots.Hash
	return asType(intern(&t.Type))
}

// FuncOf returns the type of a function. If it is variadic, its last parameter must be a slice.
func FuncOf(in, out []Type, variadic bool) Type {
	if variadic && (len(in) == 0 || in[len(in)-1].Kind() != Slice) {
		panic("reflect.FuncOf: last arg of variadic func must be slice")
	}
	descriptors := func(types []Type) (list []*abi.Type) {
		for _, t := range types {
			list = append(list, t.descriptor())
		}
		return list
	}
	return asType(funcOf(descriptors(in), descriptors(out), variadic))
}

func funcOf(in, out []*abi.Type, variadic bool) *abi.Type {
	spelling := "func(" + spellList(in, variadic) + ")"
	if len(out) == 1 {
		spelling += " " + out[0].String
	} else if len(out) > 1 {
		spelling += " (" + spellList(out, false) + ")"
	}
	return intern(&(&abi.FuncType{Type: like[func()](spelling), In: in, Out: out, Variadic: variadic}).Type)
}

func spellList(types []*abi.Type, variadic bool) (list string) {
	for i, t := range types {
		if i > 0 {
			list += ", "
		}
		if variadic && i == len(types)-1 {
			return list + "..." + t.Element().String
		}
		list += t.String
	}
	return list
}
