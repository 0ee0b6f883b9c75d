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

// intern returns the descriptor that is identical to t, which becomes that one if there is none.
func intern(t *abi.Type) *abi.Type {
	literals.Lock()
	defer literals.Unlock()
	add := func(t *abi.Type) { literals.bySpelling[t.String] = append(literals.bySpelling[t.String], t) }
	if literals.bySpelling == nil {
		literals.bySpelling = map[string][]*abi.Type{}
		for _, compiled := range abi.Types() {
			add(compiled)
		}
	}
	for _, known := range literals.bySpelling[t.String] {
		if sameUnderlying(known, t, false) {
			return known
		}
	}
	t.Hash = uint32(hashString(t.String, 0))
	add(t)
	return t
}

// like returns the start of a descriptor for a type that is laid out and compared as T is.
func like[T any](spelling string) abi.Type {
	t := *abi.TypeFor[T]()
	t.String, t.Extra = spelling, nil
	return t
}

// An elemCache remembers recent pointer or slice types by their element type, without a lock.
type elemCache [256]atomic.Pointer[abi.ElemType]

var pointerCache, sliceCache elemCache

func (c *elemCache) get(elem *abi.Type, prefix string, start func(string) abi.Type) *abi.Type {
	entry := &c[byte(elem.Hash)]
	if t := entry.Load(); t != nil && t.Elem == elem {
		return &t.Type
	}
	t := intern(&(&abi.ElemType{Type: start(prefix + elem.String), Elem: elem}).Type)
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
	if !fitsInMemory(uintptr(length), e.Size) {
		panic("reflect.ArrayOf: array size would exceed virtual address space")
	}
	t := &abi.ArrayType{Elem: e, Len: uintptr(length), Type: abi.Type{
		Size: uintptr(length) * e.Size, Kind: abi.Array, Align: e.Align, Direct: length == 1 && e.Direct,
		Comparable: e.Comparable, PlainMemory: e.PlainMemory, String: "[" + strconv.Itoa(length) + "]" + e.String,
	}}
	if length > 0 {
		t.Layout = e.Layout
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
	if !k.Comparable {
		panic("reflect.MapOf: invalid key type " + k.String)
	}
	slots := &abi.MapSlots{
		Size: k.Size, KeySize: k.Size, ElemSize: e.Size, Layout: k.Layout, KeyLayout: k.Layout, ElemLayout: e.Layout,
		Hash:  func(s *abi.MapSlots, key unsafe.Pointer, seed uintptr) uintptr { return hashKey(s.Key, key, seed) },
		Equal: func(s *abi.MapSlots, a, b unsafe.Pointer) bool { return equalValues(s.Key, a, b) },
		Key:   k,
	}
	if e.Size > 0 {
		slot := layOutStruct([]abi.StructField{{Type: k}, {Type: e}})
		slots.Size, slots.Layout, slots.ElemOffset = slot.Size, slot.Layout, slot.Fields[1].Offset
	}
	t := &abi.MapType{Type: like[map[int]int]("map[" + k.String + "]" + e.String), Key: k, Elem: e, Slots: slots}
	return asType(intern(&t.Type))
}

// hashKey must agree with FunctionLowering::hash, since a map can be converted to a type that was compiled.
func hashKey(t *abi.Type, p unsafe.Pointer, seed uintptr) uintptr {
	switch {
	case t.Size == 0:
	case t.PlainMemory && t.Size <= 8 && t.Size&(t.Size-1) == 0:
		return hashWord(t.LoadUint(p), seed)
	case t.PlainMemory && abi.Leaves(t) > 4, t.Kind != abi.Struct && t.Kind != abi.Array:
		return hashValue(t, p, seed)
	case t.Kind == abi.Array:
		for i := range t.Array().Len {
			seed = hashKey(t.Element(), unsafe.Add(p, i*t.Element().Size), seed)
		}
	default:
		for _, f := range t.Struct().Fields {
			if f.Name != "_" {
				seed = hashKey(f.Type, unsafe.Add(p, f.Offset), seed)
			}
		}
	}
	return seed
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
