package fmt

import (
	"cmp"
	"internal/abi"
	"slices"
	"unsafe"
)

// An operand is a value to print, in the form that an interface has.
type operand struct {
	t      *abi.Type      // Nil for a nil interface.
	word   unsafe.Pointer // The value if t.Direct, and otherwise its address.
	hidden abi.ValueFlags // Says if it lies behind an unexported field, so that its methods are not called.
}

func operandOf(arg any) operand { return operand{abi.Unpack(arg).Type, abi.Unpack(arg).Data, 0} }

func operandAt(t *abi.Type, p unsafe.Pointer, hidden abi.ValueFlags) operand {
	if t.Direct {
		p = *(*unsafe.Pointer)(p)
	}
	return operand{t, p, hidden}
}

// reflected returns what v holds, if v is a reflect.Value.
func (v operand) reflected() (inner operand, ok bool) {
	if v.t.Kind != abi.Struct || v.t.Extra == nil || v.t.Extra.PkgPath != "reflect" || v.t.Extra.Name != "Value" {
		return operand{}, false
	}
	value := (*abi.Value)(v.word)
	if value.Flags&abi.Indirect != 0 {
		return operandAt(value.Type, value.Word, value.Flags&abi.ReadOnly), true
	}
	return operand{value.Type, value.Word, value.Flags & abi.ReadOnly}, true
}

// restriction returns what is hidden of the elements of v.
func (v operand) restriction() abi.ValueFlags {
	if v.hidden != 0 {
		return abi.Unexported
	}
	return 0
}

func (v operand) part(t *abi.Type, offset uintptr, hidden abi.ValueFlags) operand {
	if v.t.Direct {
		return operand{t, v.word, hidden} // It is v's one pointer, or else it is empty.
	}
	return operandAt(t, unsafe.Add(v.word, offset), hidden)
}

func (v operand) field(i int) operand {
	f, hidden := &v.t.Struct().Fields[i], v.hidden&abi.Unexported
	if !f.Exported && f.Embedded {
		hidden |= abi.UnexportedEmbedded
	} else if !f.Exported {
		hidden |= abi.Unexported
	}
	return v.part(f.Type, f.Offset, hidden)
}

func (v operand) slice() *abi.SliceValue { return (*abi.SliceValue)(v.word) }

// length and element are for arrays and slices.
func (v operand) length() int {
	if v.t.Kind == abi.Array {
		return int(v.t.Array().Len)
	}
	return v.slice().Len
}

func (v operand) element(i int) operand {
	elem := v.t.Element()
	if v.t.Kind == abi.Array {
		return v.part(elem, uintptr(i)*elem.Size, v.restriction())
	}
	return operandAt(elem, unsafe.Add(v.slice().Data, uintptr(i)*elem.Size), v.restriction())
}

// dynamic returns what the interface v holds.
func (v operand) dynamic() operand {
	t, word := v.t.Unbox(v.word)
	return operand{t, word, v.restriction()}
}

// address returns the number that %p prints, if v has one.
func (v operand) address() (address uintptr, ok bool) {
	switch v.t.Kind {
	case abi.Func, abi.Slice:
		if v.word != nil {
			address = *(*uintptr)(v.word) // That of the code, or of the elements.
		}
		return address, true
	case abi.Chan, abi.Map, abi.Pointer, abi.UnsafePointer:
		return uintptr(v.word), true
	}
	return 0, false
}

//mgo:link runtime.iterateAny
func iterateAny(m unsafe.Pointer, s *abi.MapSlots) func() unsafe.Pointer

func mgo_alloc(size uintptr, layout *abi.Layout) unsafe.Pointer
func mgo_move(to, from unsafe.Pointer, size uintptr, layout *abi.Layout)

type mapEntry struct {
	key, elem operand
}

func (v operand) sortedEntries() (entries []mapEntry) {
	t, hidden := v.t.Map(), v.restriction()
	next := iterateAny(v.word, t.Slots)
	for slot := next(); slot != nil; slot = next() {
		copied := mgo_alloc(t.Slots.Size, t.Slots.Layout) // A String method may change the map.
		mgo_move(copied, slot, t.Slots.Size, t.Slots.Layout)
		slot = copied
		elem := unsafe.Add(slot, t.Slots.ElemOffset)
		entries = append(entries, mapEntry{operandAt(t.Key, slot, hidden), operandAt(t.Elem, elem, hidden)})
	}
	slices.SortFunc(entries, func(a, b mapEntry) int { return compareKeys(a.key, b.key) })
	return entries
}

// compareKeys orders any two keys, so that a map always prints alike.
func compareKeys(a, b operand) (order int) {
	t := a.t
	switch {
	case t != b.t || t == nil:
		return cmp.Compare(uintptr(unsafe.Pointer(t)), uintptr(unsafe.Pointer(b.t)))
	case t.Kind.IsSigned():
		return cmp.Compare(t.LoadInt(a.word), t.LoadInt(b.word))
	case t.Kind.IsUnsigned() || t.Kind == abi.Bool:
		return cmp.Compare(t.LoadUint(a.word), t.LoadUint(b.word))
	case t.Kind.IsFloat():
		return cmp.Compare(t.LoadFloat(a.word), t.LoadFloat(b.word))
	case t.Kind.IsComplex():
		x, y := t.LoadComplex(a.word), t.LoadComplex(b.word)
		return cmp.Or(cmp.Compare(real(x), real(y)), cmp.Compare(imag(x), imag(y)))
	case t.Kind == abi.String:
		return cmp.Compare(*(*string)(a.word), *(*string)(b.word))
	case t.Kind == abi.Interface:
		return compareKeys(a.dynamic(), b.dynamic())
	case t.Kind == abi.Struct:
		for i := 0; i < len(t.Struct().Fields) && order == 0; i++ {
			order = compareKeys(a.field(i), b.field(i))
		}
		return order
	case t.Kind == abi.Array:
		for i := 0; i < a.length() && order == 0; i++ {
			order = compareKeys(a.element(i), b.element(i))
		}
		return order
	}
	return cmp.Compare(uintptr(a.word), uintptr(b.word))
}
