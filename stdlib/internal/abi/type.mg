// Package abi declares the type descriptors that the compiler emits. The compiler fills in these
// very declarations, by field name, so they are the only definition of the format.
//
// Each type has one descriptor in a program, so types are identical when their addresses are equal.
// Descriptors live outside the heap, and the collector never follows a pointer to or from one.
package abi

import "unsafe"

// Kind has the values of reflect.Kind.
type Kind uint8

// The kinds of type.
const (
	Invalid Kind = iota
	Bool
	Int
	Int8
	Int16
	Int32
	Int64
	Uint
	Uint8
	Uint16
	Uint32
	Uint64
	Uintptr
	Float32
	Float64
	Complex64
	Complex128
	Array
	Chan
	Func
	Interface
	Map
	Pointer
	Slice
	String
	Struct
	UnsafePointer
)

// Layout says which words of a value are pointers; see runtime/abi/values.h.
type Layout struct {
	Size         uintptr
	PointerWords uintptr
	// The mask follows.
}

// Type starts every descriptor. For a composite kind it is the first field of a larger struct.
type Type struct {
	Size   uintptr
	Layout *Layout // Nil without pointers. An array has that of its innermost element.
	Hash   uint32  // Of the type's identity.
	Kind   Kind
	Align  uint8
	// Direct says that an interface holds the value itself, which is one pointer, and not its address.
	Direct bool
	// Comparable says that == is defined. PlainMemory says that it compares every byte and nothing else.
	Comparable  bool
	PlainMemory bool
	String      string // As reflect prints it.
	Extra       *Extra // Nil for a type with no name and no methods.
}

// Extra describes a type's name and methods.
type Extra struct {
	Name      string // Empty for a type literal. An instance's includes its arguments.
	PkgPath   string
	Methods   []Method // Exported names first, then by name. Empty for an interface.
	PointerTo *Type    // Set if that type has methods. Any other is found in Types, or made.
}

// MethodKey is a method's name and signature. Equal ones have one address.
type MethodKey struct {
	Name    string
	PkgPath string // Empty if the name is exported.
	Type    *FuncType
}

// Method is a member of a method set.
type Method struct {
	Key  *MethodKey
	Code uintptr // Takes an interface's data word as its receiver.
}

// ArrayType describes an array.
type ArrayType struct {
	Type
	Elem *Type
	Len  uintptr
}

// ChanType describes a channel.
type ChanType struct {
	Type
	Elem *Type
	Dir  int // As reflect.ChanDir.
}

// ElemType describes a pointer or a slice.
type ElemType struct {
	Type
	Elem *Type
}

// FuncType describes a function.
type FuncType struct {
	Type
	In, Out  []*Type
	Variadic bool
}

// InterfaceType describes an interface.
type InterfaceType struct {
	Type
	Methods []*MethodKey // In the order of Extra.Methods.
}

// MapType describes a map.
type MapType struct {
	Type
	Key, Elem *Type
	Slots     *MapSlots
}

// MapSlots is all that a map's operations need to know of its type. A slot is a struct{key; elem}.
type MapSlots struct {
	Size, KeySize, ElemOffset, ElemSize uintptr
	Layout, KeyLayout, ElemLayout       *Layout
	// Hash and Equal are compiled for the key type. Key is nil in what the compiler emits: it is
	// for the functions of a map type that reflect makes.
	Hash  func(slots *MapSlots, key unsafe.Pointer, seed uintptr) uintptr
	Equal func(slots *MapSlots, a, b unsafe.Pointer) bool
	Key   *Type
}

// StructField describes a field.
type StructField struct {
	Name     string
	Tag      string
	Type     *Type
	Offset   uintptr
	Embedded bool
	Exported bool
}

// StructType describes a struct.
type StructType struct {
	Type
	PkgPath string // Of its unexported fields.
	Fields  []StructField
}

// Itab is the first word of an interface value that has methods. One pair of types may have
// several, so compare Type, not addresses.
type Itab struct {
	Type *Type
	Code [1]uintptr // Really one for each of the interface's methods.
}

// Eface is the layout of an interface value without methods.
type Eface struct {
	Type *Type
	Data unsafe.Pointer
}

// Iface is the layout of an interface value with methods.
type Iface struct {
	Itab *Itab
	Data unsafe.Pointer
}
