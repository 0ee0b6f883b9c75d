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
//
// Libraries take descriptors apart through package unsafe. So the fields up to Kind are where Go has
// them, and the whole has Go's size, which puts the element and key types that follow in place too.
type Type struct {
	Size         uintptr
	PointerBytes uintptr // No pointer lies beyond these.
	Hash         uint32  // Of the type's identity.
	Flags        TypeFlags
	Align        uint8
	FieldAlign   uint8
	Kind         Kind
	Extra        *Extra  // Nil for a type with no name and no methods.
	Layout       *Layout // Nil without pointers. An array has that of its innermost element.
	*Spelling
}

// TypeFlags holds facts about a type. All but Comparable have the bits that Go gives them.
type TypeFlags uint8

// The parts of TypeFlags, each of which has a method of Type that describes it.
const (
	Named       TypeFlags = 1 << 2
	PlainMemory TypeFlags = 1 << 3
	Direct      TypeFlags = 1 << 5
	Comparable  TypeFlags = 1 << 7
)

// Named reports whether the type is defined or predeclared.
func (t *Type) Named() bool { return t.Flags&Named != 0 }

// Direct reports whether an interface holds the value itself, which is one pointer, and not its address.
func (t *Type) Direct() bool { return t.Flags&Direct != 0 }

// Comparable reports whether == is defined.
func (t *Type) Comparable() bool { return t.Flags&Comparable != 0 }

// PlainMemory reports whether == compares every byte and nothing else.
func (t *Type) PlainMemory() bool { return t.Flags&PlainMemory != 0 }

// Spelling is a type as reflect prints it.
type Spelling struct {
	String string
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

	// Entry is the declared method itself, if it is exported and Code only leads to it. Else it is zero.
	Entry uintptr
}

// ArrayType describes an array.
type ArrayType struct {
	Type
	Elem *Type
	_    uintptr // Puts Len where Go has it.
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
	Hasher    func(key unsafe.Pointer, seed uintptr) uintptr // Slots.Hash, where libraries look for it.
	// A defined map type keeps its underlying type in the program. Otherwise reflect.MapOf would make
	// that anew with another hash function, and converting between the two would lose the keys.
	Underlying *Type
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
// several, so compare Type, not addresses. The layout is Go's.
type Itab struct {
	Interface *InterfaceType
	Type      *Type
	Hash      uint32     // That of Type.
	Code      [1]uintptr // Really one for each of the interface's methods.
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
