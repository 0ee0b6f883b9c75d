// Package reflectlite is the little of reflect that sort, context and errors need, which lie below it.
package reflectlite

import (
	"internal/abi"
	"unsafe"
)

// Type is a value's dynamic type.
type Type struct{ *abi.Type }

// TypeOf returns the dynamic type of v, which must not be nil.
func TypeOf(v any) Type { return Type{abi.Unpack(v).Type} }

// String returns the type as reflect prints it.
func (t Type) String() string { return t.Type.String }

// Comparable reports whether == is defined for the type.
func (t Type) Comparable() bool { return t.Type.Comparable() }

// The kinds that package errors asks about.
const Ptr, Interface = abi.Pointer, abi.Interface

func (t Type) Kind() abi.Kind { return t.Type.Kind }
func (t Type) Elem() Type     { return Type{t.Element()} }

func (t Type) Implements(u Type) bool {
	return t.Type == u.Type || len(u.Interface().Methods) == 0 || findItab(u.Interface(), t.Type) != nil
}

// AssignableTo is for a t that has methods. The only such type without a name is a struct, or a pointer.
func (t Type) AssignableTo(u Type) bool {
	if t.Kind() == abi.Struct && u.Kind() == abi.Struct && t.Named() != u.Named() {
		a, b := t.Struct(), u.Struct()
		same := a.PkgPath == b.PkgPath && len(a.Fields) == len(b.Fields)
		for i := 0; same && i < len(a.Fields); i++ {
			same = a.Fields[i] == b.Fields[i]
		}
		return same
	}
	return t == u || u.Kind() == Interface && t.Implements(u)
}

//go:linkname findItab runtime.findItab
func findItab(i *abi.InterfaceType, t *abi.Type) *abi.Itab

func mgo_move(to, from unsafe.Pointer, size uintptr, layout *abi.Layout)

// Value is the content of an interface.
type Value struct{ words abi.Eface }

// ValueOf returns the Value that holds v.
func ValueOf(v any) Value { return Value{abi.Unpack(v)} }

func (v Value) Type() Type     { return Type{v.words.Type} }
func (v Value) IsNil() bool    { return v.words.Data == nil }
func (v Value) Elem() Variable { return Variable{v.words.Type.Element(), v.words.Data} }

// Variable is what a pointer points to.
type Variable struct {
	t  *abi.Type
	at unsafe.Pointer
}

// Set takes a value that is assignable to the variable.
func (v Variable) Set(x Value) {
	switch {
	case v.t.Direct():
		*(*unsafe.Pointer)(v.at) = x.words.Data
	case v.t.Kind != Interface:
		mgo_move(v.at, x.words.Data, v.t.Size, v.t.Layout)
	case len(v.t.Interface().Methods) == 0:
		*(*abi.Eface)(v.at) = x.words
	default:
		*(*abi.Iface)(v.at) = abi.Iface{Itab: findItab(v.t.Interface(), x.words.Type), Data: x.words.Data}
	}
}

type misuse string

func (m misuse) Error() string { return string(m) }

func (v Value) slice(method string) abi.SliceValue {
	if v.words.Type == nil {
		panic(misuse("reflect: call of " + method + " on zero Value"))
	}
	if v.words.Type.Kind != abi.Slice {
		panic(misuse("reflect: call of " + method + " on " + v.words.Type.String + " Value"))
	}
	return *(*abi.SliceValue)(v.words.Data)
}

// Len returns the slice's length.
func (v Value) Len() int { return v.slice("reflect.Value.Len").Len }

func swapperOf[T any](slice abi.SliceValue) func(i, j int) {
	elements := unsafe.Slice((*T)(slice.Data), slice.Len)
	return func(i, j int) { elements[i], elements[j] = elements[j], elements[i] }
}

// swapperInParts takes each element for so many Ts.
func swapperInParts[T any](slice abi.SliceValue, size uintptr) func(i, j int) {
	var part T
	parts := int(size / unsafe.Sizeof(part))
	if parts == 1 {
		return swapperOf[T](slice)
	}
	return func(i, j int) {
		a, b := unsafe.Slice((*T)(elementAt(slice, i, size)), parts), unsafe.Slice((*T)(elementAt(slice, j, size)), parts)
		for k := range a {
			a[k], b[k] = b[k], a[k]
		}
	}
}

func elementAt(slice abi.SliceValue, i int, size uintptr) unsafe.Pointer {
	if uint(i) >= uint(slice.Len) {
		panic("reflect: slice index out of range")
	}
	return unsafe.Add(slice.Data, uintptr(i)*size)
}

// Swapper returns a function that swaps two elements of a slice.
func Swapper(v any) func(i, j int) {
	slice := ValueOf(v).slice("Swapper")
	element := abi.Unpack(v).Type.Element()
	size, layout := element.Size, element.Layout
	switch {
	case slice.Len < 2:
		return func(i, j int) { _, _ = elementAt(slice, i, size), elementAt(slice, j, size) }
	case element.Kind == abi.String:
		return swapperOf[string](slice)
	case layout == nil && size%8 == 0:
		return swapperInParts[uint64](slice, size)
	case layout == nil && size%4 == 0:
		return swapperInParts[uint32](slice, size)
	case layout == nil:
		return swapperInParts[byte](slice, size)
	case size == 8:
		return swapperOf[unsafe.Pointer](slice)
	}
	// Only the words that hold pointers may pass through the write barrier, and those must.
	isPointer := make([]bool, size/8)
	mask := unsafe.Slice((*uint64)(unsafe.Add(unsafe.Pointer(layout), unsafe.Sizeof(*layout))), (layout.PointerWords+63)/64)
	for i := range isPointer {
		word := uintptr(i) % (layout.Size / 8)
		isPointer[i] = word < layout.PointerWords && mask[word/64]>>(word%64)&1 != 0
	}
	return func(i, j int) {
		a, b := elementAt(slice, i, size), elementAt(slice, j, size)
		for k, pointer := range isPointer {
			if pointer {
				swap[unsafe.Pointer](a, b, k)
			} else {
				swap[uint64](a, b, k)
			}
		}
	}
}

func swap[T any](a, b unsafe.Pointer, word int) {
	x, y := (*T)(unsafe.Add(a, word*8)), (*T)(unsafe.Add(b, word*8))
	*x, *y = *y, *x
}
