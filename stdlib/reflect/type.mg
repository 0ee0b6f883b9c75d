package reflect

import (
	"internal/abi"
	"iter"
	"unsafe"
)

// Type is a Go type. Identical types are equal, so a Type can be a map's key. A method that makes
// sense only for some kinds panics for the others.
type Type interface {
	// Kind says what sort of type this is.
	Kind() Kind
	// String spells the type, with packages by their short names.
	String() string
	// Name returns a defined type's name, or else "".
	Name() string
	// PkgPath returns the import path of the package that defines the type, or else "".
	PkgPath() string
	// Size returns the number of bytes in a value.
	Size() uintptr
	// Align returns the alignment of a variable.
	Align() int
	// FieldAlign returns the alignment of a field.
	FieldAlign() int

	// NumMethod counts an interface's methods, or another type's exported ones.
	NumMethod() int
	// Method returns one of those, in order of name.
	Method(int) Method
	// MethodByName finds one of those.
	MethodByName(string) (Method, bool)
	// Methods yields each of those.
	Methods() iter.Seq[Method]

	// Implements reports whether the type implements the interface u.
	Implements(u Type) bool
	// AssignableTo reports whether a value can be assigned to a variable of type u.
	AssignableTo(u Type) bool
	// ConvertibleTo reports whether a value can be converted to u, though that may still panic.
	ConvertibleTo(u Type) bool
	// Comparable reports whether == is defined, though it may still panic.
	Comparable() bool
	// CanSeq reports whether Value.Seq can range over a value.
	CanSeq() bool
	// CanSeq2 reports whether Value.Seq2 can range over a value.
	CanSeq2() bool

	// Bits returns the size of a number in bits.
	Bits() int
	// OverflowInt reports whether a signed integer type cannot hold x.
	OverflowInt(x int64) bool
	// OverflowUint reports whether an unsigned integer type cannot hold x.
	OverflowUint(x uint64) bool
	// OverflowFloat reports whether a floating-point type cannot hold x.
	OverflowFloat(x float64) bool
	// OverflowComplex reports whether a complex type cannot hold x.
	OverflowComplex(x complex128) bool

	// Elem returns the element type of an array, channel, map, pointer or slice.
	Elem() Type
	// Key returns a map's key type.
	Key() Type
	// Len returns an array's length.
	Len() int
	// ChanDir returns a channel's direction.
	ChanDir() ChanDir

	// NumField counts a struct's fields.
	NumField() int
	// Field returns one of those.
	Field(i int) StructField
	// Fields yields each of those.
	Fields() iter.Seq[StructField]
	// FieldByIndex follows a path of field numbers through nested structs.
	FieldByIndex(index []int) StructField
	// FieldByName finds a field, which may be promoted from an embedded struct.
	FieldByName(name string) (StructField, bool)
	// FieldByNameFunc finds the shallowest field whose name matches, unless there are several.
	FieldByNameFunc(match func(string) bool) (StructField, bool)

	// NumIn counts a function's parameters.
	NumIn() int
	// In returns the type of one of those.
	In(i int) Type
	// Ins yields the type of each of those.
	Ins() iter.Seq[Type]
	// IsVariadic reports whether the last of those is "...T", which In gives as []T.
	IsVariadic() bool
	// NumOut counts a function's results.
	NumOut() int
	// Out returns the type of one of those.
	Out(i int) Type
	// Outs yields the type of each of those.
	Outs() iter.Seq[Type]

	descriptor() *abi.Type
}

// rtype is the one implementation of Type.
type rtype struct {
	t abi.Type
}

func asType(t *abi.Type) Type { return (*rtype)(unsafe.Pointer(t)) }

// TypeOf returns the dynamic type of i, or nil if i is nil.
func TypeOf(i any) Type {
	if t := abi.Unpack(i).Type; t != nil {
		return asType((*abi.Type)(abi.NoEscape(unsafe.Pointer(t))))
	}
	return nil
}

// TypeFor returns the type T.
func TypeFor[T any]() Type { return asType(abi.TypeFor[T]()) }

func (t *rtype) descriptor() *abi.Type { return &t.t }
func (t *rtype) Kind() Kind            { return Kind(t.t.Kind) }
func (t *rtype) String() string        { return t.t.String }
func (t *rtype) Size() uintptr         { return t.t.Size }
func (t *rtype) Align() int            { return int(t.t.Align) }
func (t *rtype) FieldAlign() int       { return int(t.t.Align) }
func (t *rtype) Comparable() bool      { return t.t.Comparable() }

func (t *rtype) Name() string {
	if !t.t.Named() {
		return ""
	}
	return t.t.Extra.Name
}

func (t *rtype) PkgPath() string {
	if !t.t.Named() {
		return ""
	}
	return t.t.Extra.PkgPath
}

// require returns the descriptor, or panics if the method does not apply to it.
func (t *rtype) require(applies bool, method, what string) *abi.Type {
	if !applies {
		panic("reflect: " + method + " of non-" + what + " type " + t.t.String)
	}
	return &t.t
}

func (t *rtype) as(kind Kind, method string) *abi.Type {
	return t.require(t.Kind() == kind, method, kindNames[kind])
}

func (t *rtype) Bits() int {
	if t.Kind() < Int || t.Kind() > Complex128 {
		panic("reflect: Bits of non-arithmetic Type " + t.t.String)
	}
	return int(t.t.Size) * 8
}

func (t *rtype) OverflowInt(x int64) bool {
	spare := 64 - 8*t.require(t.t.Kind.IsSigned(), "OverflowInt", "int").Size
	return x<<spare>>spare != x
}

func (t *rtype) OverflowUint(x uint64) bool {
	return x>>(8*t.require(t.t.Kind.IsUnsigned(), "OverflowUint", "uint").Size) != 0
}

func (t *rtype) OverflowFloat(x float64) bool {
	return t.require(t.t.Kind.IsFloat(), "OverflowFloat", "float").Kind == abi.Float32 && overflowsFloat32(x)
}

func (t *rtype) OverflowComplex(x complex128) bool {
	return t.require(t.t.Kind.IsComplex(), "OverflowComplex", "complex").Kind == abi.Complex64 &&
		(overflowsFloat32(real(x)) || overflowsFloat32(imag(x)))
}

func overflowsFloat32(x float64) bool {
	const maxFloat32 = 0x1p128 - 0x1p104
	return abi.Abs(x) > maxFloat32 && x-x == 0
}

func (t *rtype) Elem() Type {
	elem := t.t.Element()
	if elem == nil {
		panic("reflect: Elem of invalid type " + t.t.String)
	}
	return asType(elem)
}

func (t *rtype) Key() Type            { return asType(t.as(Map, "Key").Map().Key) }
func (t *rtype) Len() int             { return int(t.as(Array, "Len").Array().Len) }
func (t *rtype) ChanDir() ChanDir     { return ChanDir(t.as(Chan, "ChanDir").Chan().Dir) }
func (t *rtype) IsVariadic() bool     { return t.as(Func, "IsVariadic").Func().Variadic }
func (t *rtype) NumIn() int           { return len(t.as(Func, "NumIn").Func().In) }
func (t *rtype) NumOut() int          { return len(t.as(Func, "NumOut").Func().Out) }
func (t *rtype) In(i int) Type        { return asType(t.as(Func, "In").Func().In[i]) }
func (t *rtype) Out(i int) Type       { return asType(t.as(Func, "Out").Func().Out[i]) }
func (t *rtype) Ins() iter.Seq[Type]  { return each(len(t.as(Func, "Ins").Func().In), t.In) }
func (t *rtype) Outs() iter.Seq[Type] { return each(len(t.as(Func, "Outs").Func().Out), t.Out) }

func each[T any](count int, at func(int) T) iter.Seq[T] {
	return func(yield func(T) bool) {
		for i := 0; i < count && yield(at(i)); i++ {
		}
	}
}
