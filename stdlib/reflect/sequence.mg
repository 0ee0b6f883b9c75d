package reflect

import (
	"internal/abi"
	"iter"
	"unsafe"
)

// yieldType returns the type of t's yield function, if t is an iterator over so many values.
func yieldType(t *abi.Type, values int) *abi.Type {
	if t.Kind != abi.Func || len(t.Func().In) != 1 || len(t.Func().Out) != 0 {
		return nil
	}
	yield := t.Func().In[0]
	if yield.Kind != abi.Func {
		return nil
	}
	if f := yield.Func(); len(f.In) != values || len(f.Out) != 1 || f.Out[0] != abi.TypeFor[bool]() {
		return nil
	}
	return yield
}

func hasEntries(t *abi.Type) bool {
	return t.Kind == abi.Slice || t.Kind == abi.String || t.Kind == abi.Map || arrayBehind(t) != nil
}

func (t *rtype) CanSeq() bool {
	return hasEntries(&t.t) || isInteger(t.t.Kind) || t.Kind() == Chan || yieldType(&t.t, 1) != nil
}

func (t *rtype) CanSeq2() bool { return hasEntries(&t.t) || yieldType(&t.t, 2) != nil }

// Seq yields what a range loop over v with one variable would.
func (v Value) Seq() iter.Seq[Value] {
	if !v.Type().CanSeq() {
		panic("reflect: " + v.typ.String + " cannot produce iter.Seq[Value]")
	}
	return func(yield func(Value) bool) {
		switch {
		case v.Kind() == Func:
			v.callIterator(func(in []Value) bool { return yield(in[0]) })
		case v.Kind() == Chan:
			for x, ok := v.Recv(); ok && yield(x); x, ok = v.Recv() {
			}
		case v.CanInt():
			countUp(v.typ, uint64(max(v.Int(), 0)), yield)
		case v.CanUint():
			countUp(v.typ, v.Uint(), yield)
		case arrayBehind(v.typ) != nil:
			countUp(abi.TypeFor[int](), uint64(v.Len()), yield)
		default:
			v.Seq2()(func(key, _ Value) bool { return yield(key) })
		}
	}
}

func countUp(t *abi.Type, limit uint64, yield func(Value) bool) {
	for i := uint64(0); i < limit; i++ {
		n := i // Its low bytes come first, so they are the number at any width.
		if !yield(valueAt(t, unsafe.Pointer(&n), 0)) {
			return
		}
	}
}

// Seq2 yields what a range loop over v with two variables would.
func (v Value) Seq2() iter.Seq2[Value, Value] {
	if !v.Type().CanSeq2() {
		panic("reflect: " + v.typ.String + " cannot produce iter.Seq2[Value, Value]")
	}
	return func(yield func(Value, Value) bool) {
		switch v.Kind() {
		case Func:
			v.callIterator(func(in []Value) bool { return yield(in[0], in[1]) })
		case Map:
			for it := v.MapRange(); it.Next() && yield(it.Key(), it.Value()); {
			}
		case String:
			for i, r := range v.String() {
				if !yield(ValueOf(i), ValueOf(r)) {
					return
				}
			}
		default:
			for i := 0; i < v.Len() && yield(ValueOf(i), Indirect(v).Index(i)); i++ {
			}
		}
	}
}

func (v Value) callIterator(body func([]Value) bool) {
	yield := MakeFunc(v.Type().In(0), func(in []Value) []Value { return []Value{ValueOf(body(in))} })
	v.Call([]Value{yield})
}
