package reflect

import (
	"internal/abi"
	"slices"
)

func operand(u Type, method string) *abi.Type {
	if u == nil {
		panic("reflect: nil type passed to Type." + method)
	}
	return u.descriptor()
}

func (t *rtype) Implements(u Type) bool {
	iface := operand(u, "Implements")
	if iface.Kind != abi.Interface {
		panic("reflect: non-interface type passed to Type.Implements")
	}
	return implements(&t.t, iface)
}

func (t *rtype) AssignableTo(u Type) bool {
	to := operand(u, "AssignableTo")
	return assignableAsIs(&t.t, to) || implements(&t.t, to)
}

func (t *rtype) ConvertibleTo(u Type) bool {
	return conversionBetween(&t.t, operand(u, "ConvertibleTo")) != nil
}

func implements(t, iface *abi.Type) bool {
	if iface.Kind != abi.Interface {
		return false
	}
	wanted := iface.Interface().Methods
	if t.Kind != abi.Interface {
		return len(wanted) == 0 || findItab(iface.Interface(), t) != nil
	}
	for _, key := range t.Interface().Methods {
		if len(wanted) > 0 && wanted[0] == key {
			wanted = wanted[1:]
		}
	}
	return len(wanted) == 0
}

// assignableAsIs reports whether a value of type from can be assigned without changing its bits.
func assignableAsIs(from, to *abi.Type) bool {
	switch {
	case from == to:
		return true
	case from.Kind != to.Kind || from.Named() && to.Named():
		return false
	case from.Kind == abi.Chan && ChanDir(from.Chan().Dir) == BothDir:
		return from.Element() == to.Element()
	}
	return sameUnderlying(from, to, false)
}

// identical compares types. Only ignoring tags can make two descriptors alike.
func identical(a, b *abi.Type, ignoreTags bool) bool {
	return a == b || ignoreTags && !a.Named() && !b.Named() && sameUnderlying(a, b, true)
}

func sameUnderlying(a, b *abi.Type, ignoreTags bool) bool {
	if a.Kind != b.Kind || a.Element() != nil && !identical(a.Element(), b.Element(), ignoreTags) {
		return false
	}
	same := func(a, b *abi.Type) bool { return identical(a, b, ignoreTags) }
	switch a.Kind {
	case abi.Array:
		return a.Array().Len == b.Array().Len
	case abi.Chan:
		return a.Chan().Dir == b.Chan().Dir
	case abi.Map:
		return same(a.Map().Key, b.Map().Key)
	case abi.Interface:
		return slices.Equal(a.Interface().Methods, b.Interface().Methods)
	case abi.Func:
		f, g := a.Func(), b.Func()
		return f.Variadic == g.Variadic && slices.EqualFunc(f.In, g.In, same) && slices.EqualFunc(f.Out, g.Out, same)
	case abi.Struct:
		s, t := a.Struct(), b.Struct()
		return slices.EqualFunc(s.Fields, t.Fields, func(f, g abi.StructField) bool {
			return f.Name == g.Name && f.Embedded == g.Embedded && same(f.Type, g.Type) &&
				(ignoreTags || f.Tag == g.Tag) && (f.Exported || s.PkgPath == t.PkgPath)
		})
	}
	return true
}

// assignedTo returns v as a value of type t, or panics in the name of context.
func (v Value) assignedTo(t *abi.Type, context string) Value {
	switch {
	case v.typ == t:
		return v
	case assignableAsIs(v.typ, t):
		return Value{t, v.ptr, v.flag}
	case implements(v.typ, t):
		return toInterface(v, t)
	}
	panic(context + ": value of type " + v.typ.String + " is not assignable to type " + t.String)
}
