package reflect

import (
	"internal/abi"
	"unsafe"
)

// This file moves values in and out of registers as compiled code does; see runtime/abi/values.h.

const resultRegisters = 4

func resultsInMemory(t *abi.FuncType) bool {
	var count uintptr
	for _, result := range t.Out {
		count += abi.Leaves(result)
	}
	return count > abi.MaxLeaves
}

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
	return transfer{r.Ints[:resultRegisters], r.Floats[:resultRegisters], r.Rest[:], toRegisters}
}

func (x *transfer) nextRegister(float bool) (register unsafe.Pointer) {
	switch {
	case float && len(x.floats) > 0:
		register, x.floats = unsafe.Pointer(&x.floats[0]), x.floats[1:]
	case !float && len(x.ints) > 0:
		register, x.ints = unsafe.Pointer(&x.ints[0]), x.ints[1:]
	case len(x.rest) > 0:
		register, x.rest = unsafe.Pointer(&x.rest[0]), x.rest[1:]
	default:
		panic("reflect: function has too many parameters")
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
		x.scalars(abi.TypeFor[[2]unsafe.Pointer](), p)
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
	case abi.Leaves(v.typ) > abi.MaxLeaves:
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
	case abi.Leaves(t) > abi.MaxLeaves:
		x.pointer(&word)
		return copyOf(t, word, 0)
	}
	v := fresh(t, 0)
	x.scalars(t, v.ptr)
	return v
}

// resultStruct returns the struct that holds t's results when they are returned in memory.
func resultStruct(t *abi.FuncType) *abi.StructType {
	fields := make([]abi.StructField, len(t.Out))
	for i, result := range t.Out {
		fields[i].Type = result
	}
	return layOutStruct(fields)
}
