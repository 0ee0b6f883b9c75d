package reflect

import (
	"internal/abi"
	"unsafe"
)

// Comparable reports whether comparing v with == would not panic.
func (v Value) Comparable() bool {
	switch v.Kind() {
	case Invalid:
		return false
	case Interface:
		return v.IsNil() || v.Elem().Comparable()
	case Array, Struct:
		for i := range v.partCount() {
			if !v.partAt(i).Comparable() {
				return false
			}
		}
	}
	return v.typ.Comparable()
}

// partCount and partAt treat arrays, slices and structs alike.
func (v Value) partCount() int {
	if v.Kind() == Struct {
		return v.NumField()
	}
	return v.Len()
}

func (v Value) partAt(i int) Value {
	if v.Kind() == Struct {
		return v.Field(i)
	}
	return v.Index(i)
}

// Equal reports whether v == u, looking through interfaces. Values of different types are unequal.
func (v Value) Equal(u Value) bool {
	if v.Kind() == Interface {
		v = v.Elem()
	}
	if u.Kind() == Interface {
		u = u.Elem()
	}
	if v.typ != u.typ || v.typ == nil {
		return v.typ == u.typ
	}
	if v.Kind() == Struct || v.Kind() == Array && v.Len() > 0 {
		for i := range v.partCount() {
			if !v.partAt(i).Equal(u.partAt(i)) {
				return false
			}
		}
		return true
	}
	if !v.typ.Comparable() {
		panic("reflect.Value.Equal: values of type " + v.typ.String + " are not comparable")
	}
	return equalValues(v.typ, v.address(), u.address())
}

// DeepEqual is like ==, but compares what pointers, slices, maps and interfaces hold. Nil differs
// from empty, and functions are equal only if both are nil. It ends on cyclic values.
func DeepEqual(x, y any) bool { return new(deepComparison).equal(ValueOf(x), ValueOf(y)) }

type deepComparison struct {
	references int // How many have been followed. Most comparisons end before they need a table.
	begun      map[referencePair]struct{}
}

type referencePair struct {
	a, b   unsafe.Pointer
	length int
	t      *abi.Type
}

func (c *deepComparison) equal(a, b Value) bool {
	if a.typ != b.typ || a.typ == nil {
		return a.typ == b.typ
	}
	switch a.Kind() {
	case Func:
		return a.IsNil() && b.IsNil()
	case Chan, UnsafePointer:
		return a.word() == b.word()
	case Interface:
		return c.equal(a.Elem(), b.Elem())
	case Array, Struct:
		return c.equalParts(a, b)
	case Pointer, Slice, Map:
		return c.equalReferences(a, b)
	}
	return equalValues(a.typ, a.ptr, b.ptr)
}

func (c *deepComparison) equalParts(a, b Value) bool {
	if elem := a.typ.Element(); elem != nil && elem.PlainMemory() && elem.Layout == nil {
		x, _ := a.elements("DeepEqual")
		y, _ := b.elements("DeepEqual")
		return abi.CompareBytes(x.Data, y.Data, uintptr(x.Len)*elem.Size) == 0
	}
	for i := range a.partCount() {
		if !c.equal(a.partAt(i), b.partAt(i)) {
			return false
		}
	}
	return true
}

func (c *deepComparison) equalReferences(a, b Value) bool {
	pair := referencePair{a.word(), b.word(), 0, a.typ}
	if a.Kind() != Pointer {
		if pair.length = a.Len(); pair.length != b.Len() {
			return false
		}
	}
	switch {
	case pair.a == pair.b:
		return true
	case pair.a == nil || pair.b == nil:
		return false
	case c.hasBegun(pair):
		return true // Any difference will be found by that first comparison.
	case a.Kind() == Pointer:
		return c.equal(a.Elem(), b.Elem())
	case a.Kind() == Slice:
		return c.equalParts(a, b)
	}
	for it := a.MapRange(); it.Next(); {
		key, elem := it.entry("DeepEqual")
		if !c.equal(elem, b.MapIndex(key)) {
			return false
		}
	}
	return true
}

func (c *deepComparison) hasBegun(pair referencePair) bool {
	if c.references++; c.references < 32 {
		return false
	}
	if c.begun == nil {
		c.begun = map[referencePair]struct{}{}
	}
	_, found := c.begun[pair]
	c.begun[pair] = struct{}{}
	return found
}
