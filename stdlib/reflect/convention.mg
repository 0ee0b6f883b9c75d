package reflect

import (
	"internal/abi"
	"sync"
	"unsafe"
)

// This file moves values in and out of registers as compiled code does; see runtime/abi/values.h.

// A transfer copies successive values between memory and the registers that they travel in.
type transfer struct {
	ints        []uintptr // These three hold the registers that are left.
	floats      []uint64
	rest        []uintptr
	toRegisters bool
}

func argumentTransfer(r *abi.Registers, toRegisters bool) transfer {
	return transfer{r.Ints[:], r.Floats[:], r.Rest[:], toRegisters}
}

func resultTransfer(r *abi.Registers, toRegisters bool) transfer {
	return transfer{r.Ints[:abi.ResultRegisters], r.Floats[:abi.ResultRegisters], r.Rest[:], toRegisters}
}

func (x *transfer) nextRegister(float bool) (register unsafe.Pointer) {
	switch {
	case float && len(x.floats) > 0:
		register, x.floats = unsafe.Pointer(&x.floats[0]), x.floats[1:]
	case !float && len(x.ints) > 0:
		register, x.ints = unsafe.Pointer(&x.ints[0]), x.ints[1:]
	default:
		register, x.rest = unsafe.Pointer(&x.rest[0]), x.rest[1:]
	}
	return register
}

func (x *transfer) pointer(p *unsafe.Pointer) {
	if register := (*unsafe.Pointer)(x.nextRegister(false)); x.toRegisters {
		*register = *p
	} else {
		*p = *register
	}
}

func (x *transfer) number(t *abi.Type, p unsafe.Pointer) {
	switch register := (*uint64)(x.nextRegister(t.Kind.IsFloat())); {
	case x.toRegisters:
		*register = t.LoadUint(p)
	case t.Kind == abi.Bool:
		t.StoreUint(p, *register&1)
	default:
		t.StoreUint(p, *register)
	}
}

// scalars transfers each scalar of the value at p.
func (x *transfer) scalars(t *abi.Type, p unsafe.Pointer) {
	switch t.Kind {
	case abi.Chan, abi.Func, abi.Map, abi.Pointer, abi.UnsafePointer:
		x.pointer((*unsafe.Pointer)(p))
	case abi.Interface:
		x.pointer((*unsafe.Pointer)(p))
		x.pointer(&(*abi.Eface)(p).Data)
	case abi.String, abi.Slice:
		x.pointer((*unsafe.Pointer)(p))
		for offset := uintptr(8); offset < t.Size; offset += 8 {
			x.number(abi.TypeFor[int](), unsafe.Add(p, offset))
		}
	case abi.Complex64:
		x.scalars(abi.TypeFor[[2]float32](), p)
	case abi.Complex128:
		x.scalars(abi.TypeFor[[2]float64](), p)
	case abi.Array:
		for offset := uintptr(0); offset < t.Size; offset += t.Element().Size {
			x.scalars(t.Element(), unsafe.Add(p, offset))
		}
	case abi.Struct:
		for _, field := range t.Struct().Fields {
			x.scalars(field.Type, unsafe.Add(p, field.Offset))
		}
	default:
		x.number(t, p)
	}
}

func (x *transfer) put(v Value) {
	switch {
	case v.typ.Direct():
		word := v.word()
		x.pointer(&word)
	case v.typ.PassedByAddress():
		address := copyOf(v.typ, v.ptr, 0).ptr // The callee may change it.
		x.pointer(&address)
	default:
		x.scalars(v.typ, v.ptr)
	}
}

func (x *transfer) take(t *abi.Type) Value {
	var word unsafe.Pointer
	switch {
	case t.Direct():
		x.pointer(&word)
		return fromWord(t, word, 0)
	case t.PassedByAddress():
		x.pointer(&word)
		return copyOf(t, word, 0)
	}
	v := fresh(t, 0)
	x.scalars(t, v.ptr)
	return v
}

var records sync.Map // From listKey to what recordOf has returned.

// recordOf returns the struct in which the last of a function's parameters, or its results, are
// passed in memory.
func recordOf(types []*abi.Type) *abi.Type {
	key := listKey{&types[0], len(types)}
	if known, ok := records.Load(key); ok {
		return known.(*abi.Type)
	}
	fields := make([]abi.StructField, len(types))
	for i, t := range types {
		fields[i].Type = t
	}
	record := &layOutStruct(fields).Type
	records.Store(key, record)
	return record
}

type listKey struct {
	first  **abi.Type
	length int
}

func storeFields(record Value, values []Value) {
	for i, field := range record.typ.Struct().Fields {
		values[i].storeAt(unsafe.Add(record.ptr, field.Offset))
	}
}

func loadFields(record Value, values []Value) {
	for i, field := range record.typ.Struct().Fields {
		values[i] = copyOf(field.Type, unsafe.Add(record.ptr, field.Offset), 0)
	}
}
