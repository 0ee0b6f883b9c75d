package abi

import "unsafe"

// Array returns the whole descriptor of an array type. Those below do the same for other kinds.
func (t *Type) Array() *ArrayType { return (*ArrayType)(unsafe.Pointer(t)) }

// Chan returns the whole descriptor of a channel type.
func (t *Type) Chan() *ChanType { return (*ChanType)(unsafe.Pointer(t)) }

// Func returns the whole descriptor of a function type.
func (t *Type) Func() *FuncType { return (*FuncType)(unsafe.Pointer(t)) }

// Interface returns the whole descriptor of an interface type.
func (t *Type) Interface() *InterfaceType { return (*InterfaceType)(unsafe.Pointer(t)) }

// Map returns the whole descriptor of a map type.
func (t *Type) Map() *MapType { return (*MapType)(unsafe.Pointer(t)) }

// Struct returns the whole descriptor of a struct type.
func (t *Type) Struct() *StructType { return (*StructType)(unsafe.Pointer(t)) }

// Element returns the element type of an array, channel, map, pointer or slice, or else nil.
func (t *Type) Element() *Type {
	switch t.Kind {
	case Pointer, Slice:
		return (*ElemType)(unsafe.Pointer(t)).Elem
	case Array:
		return t.Array().Elem
	case Chan:
		return t.Chan().Elem
	case Map:
		return t.Map().Elem
	}
	return nil
}

// MethodSet returns the methods of a type that is not an interface.
func (t *Type) MethodSet() []Method {
	if t.Extra == nil {
		return nil
	}
	return t.Extra.Methods
}

// Unbox returns the dynamic type and the data word of the value at p, whose type t is an interface.
func (t *Type) Unbox(p unsafe.Pointer) (*Type, unsafe.Pointer) {
	if len(t.Interface().Methods) == 0 {
		return (*Eface)(p).Type, (*Eface)(p).Data
	}
	if i := (*Iface)(p); i.Itab != nil {
		return i.Itab.Type, i.Data
	}
	return nil, nil
}

// Unpack returns the two words of v.
func Unpack(v any) Eface { return *(*Eface)(unsafe.Pointer(&v)) }

// Pack returns the interface value with the given words.
func Pack(t *Type, data unsafe.Pointer) any { return *(*any)(unsafe.Pointer(&Eface{t, data})) }
