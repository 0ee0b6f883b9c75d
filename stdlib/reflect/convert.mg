package reflect

import (
	"internal/abi"
	"strconv"
	"unsafe"
)

type conversion func(v Value, to *abi.Type) Value

// Convert returns v converted to t. It panics unless CanConvert holds.
func (v Value) Convert(t Type) Value {
	convert := conversionBetween(v.require(v.IsValid(), "Convert"), t.descriptor())
	if convert == nil {
		panic("reflect.Value.Convert: value of type " + v.typ.String + " cannot be converted to type " + t.String())
	}
	return convert(v, t.descriptor())
}

// CanConvert reports whether the language lets v be converted to t, and that would not panic.
func (v Value) CanConvert(t Type) bool {
	if !v.Type().ConvertibleTo(t) {
		return false
	}
	array := arrayBehind(t.descriptor())
	return v.Kind() != Slice || array == nil || int(array.Len) <= v.Len()
}

// arrayBehind returns t if it is an array, or the array that it points to, or nil.
func arrayBehind(t *abi.Type) *abi.ArrayType {
	if t.Kind == abi.Pointer {
		t = t.Element()
	}
	if t.Kind != abi.Array {
		return nil
	}
	return t.Array()
}

func isReal(k abi.Kind) bool { return isInteger(k) || k.IsFloat() }

func isText(t *abi.Type) bool {
	return t.Kind == abi.Slice && (t.Element() == abi.TypeFor[byte]() || t.Element() == abi.TypeFor[rune]())
}

// conversionBetween returns nil if there is none.
func conversionBetween(from, to *abi.Type) conversion {
	switch {
	case sameUnderlying(from, to, true), assignableAsIs(from, to),
		from.Kind == abi.Pointer && to.Kind == abi.Pointer && !from.Named() && !to.Named() &&
			sameUnderlying(from.Element(), to.Element(), true):
		return relabel
	case isReal(from.Kind) && isReal(to.Kind), from.Kind.IsComplex() && to.Kind.IsComplex():
		return convertNumber
	case to.Kind == abi.String && (isInteger(from.Kind) || isText(from)):
		return toString
	case from.Kind == abi.String && isText(to):
		return fromString
	case from.Kind == abi.Slice && arrayBehind(to) != nil && arrayBehind(to).Elem == from.Element():
		return toArray
	case implements(from, to):
		return toInterface
	}
	return nil
}

func relabel(v Value, to *abi.Type) Value {
	v = v.detached()
	v.typ = to
	return v
}

func convertNumber(v Value, to *abi.Type) Value {
	result := fresh(to, v.restriction())
	switch {
	case v.CanComplex():
		to.StoreComplex(result.ptr, v.Complex())
	case v.CanFloat():
		storeNumber(to, result.ptr, v.Float())
	case v.CanInt():
		storeNumber(to, result.ptr, v.Int())
	default:
		storeNumber(to, result.ptr, v.Uint())
	}
	return result
}

func storeNumber[T int64 | uint64 | float64](t *abi.Type, p unsafe.Pointer, x T) {
	switch {
	case t.Kind.IsFloat():
		t.StoreFloat(p, float64(x))
	case t.Kind.IsSigned():
		t.StoreUint(p, uint64(int64(x)))
	default:
		t.StoreUint(p, uint64(x))
	}
}

func toString(v Value, to *abi.Type) Value {
	s := "\ufffd"
	switch {
	case v.CanInt() && v.Int() == int64(rune(v.Int())):
		s = string(rune(v.Int()))
	case v.CanUint() && v.Uint() < 1<<31:
		s = string(rune(v.Uint()))
	case v.Kind() == Slice && v.typ.Element().Kind == abi.Uint8:
		s = string(v.Bytes())
	case v.Kind() == Slice:
		s = string(*(*[]rune)(v.ptr))
	}
	return valueAt(to, unsafe.Pointer(&s), v.restriction())
}

func fromString(v Value, to *abi.Type) Value {
	result := fresh(to, v.restriction())
	if to.Element().Kind == abi.Uint8 {
		*(*[]byte)(result.ptr) = []byte(v.String())
	} else {
		*(*[]rune)(result.ptr) = []rune(v.String())
	}
	return result
}

// toArray converts a slice to an array or a pointer to one.
func toArray(v Value, to *abi.Type) Value {
	if length := int(arrayBehind(to).Len); length > v.Len() {
		target := "array"
		if to.Kind == abi.Pointer {
			target = "pointer to array"
		}
		panic("reflect: cannot convert slice with length " + strconv.Itoa(v.Len()) + " to " + target +
			" with length " + strconv.Itoa(length))
	}
	if to.Kind == abi.Pointer {
		return fromWord(to, v.slice().Data, v.restriction())
	}
	return copyOf(to, v.slice().Data, v.restriction())
}

func toInterface(v Value, to *abi.Type) Value {
	result := fresh(to, v.restriction())
	storeInterface(result.ptr, to, v)
	return result
}

// storeInterface stores v at p as an interface of type t, which it must implement.
func storeInterface(p unsafe.Pointer, t *abi.Type, v Value) {
	dynamic, word := v.boxed()
	if len(t.Interface().Methods) == 0 {
		*(*abi.Eface)(p) = abi.Eface{Type: dynamic, Data: word}
	} else {
		*(*abi.Iface)(p) = abi.Iface{Itab: findItab(t.Interface(), dynamic), Data: word}
	}
}
