package reflect

import (
	"internal/abi"
	"unsafe"
)

func (v Value) kind() abi.Kind { return abi.Kind(v.flag & abi.KindMask) }

// CanInt reports whether v is a signed integer.
func (v Value) CanInt() bool { return v.kind().IsSigned() }

// Int returns the value of a signed integer.
func (v Value) Int() int64 { return v.require(v.CanInt(), "Int").LoadInt(v.ptr) }

// SetInt converts x to v's type and assigns it.
func (v Value) SetInt(x int64) {
	v.requireSettable("SetInt")
	v.require(v.CanInt(), "SetInt").StoreUint(v.ptr, uint64(x))
}

// OverflowInt reports whether v's type cannot hold x.
func (v Value) OverflowInt(x int64) bool {
	return asType(v.require(v.CanInt(), "OverflowInt")).OverflowInt(x)
}

// CanUint reports whether v is an unsigned integer.
func (v Value) CanUint() bool { return v.kind().IsUnsigned() }

// Uint returns the value of an unsigned integer.
func (v Value) Uint() uint64 { return v.require(v.CanUint(), "Uint").LoadUint(v.ptr) }

// SetUint converts x to v's type and assigns it.
func (v Value) SetUint(x uint64) {
	v.requireSettable("SetUint")
	v.require(v.CanUint(), "SetUint").StoreUint(v.ptr, x)
}

// OverflowUint reports whether v's type cannot hold x.
func (v Value) OverflowUint(x uint64) bool {
	return asType(v.require(v.CanUint(), "OverflowUint")).OverflowUint(x)
}

// CanFloat reports whether v is a floating-point number.
func (v Value) CanFloat() bool { return v.kind().IsFloat() }

// Float returns the value of a floating-point number.
func (v Value) Float() float64 { return v.require(v.CanFloat(), "Float").LoadFloat(v.ptr) }

// SetFloat converts x to v's type and assigns it.
func (v Value) SetFloat(x float64) {
	v.requireSettable("SetFloat")
	v.require(v.CanFloat(), "SetFloat").StoreFloat(v.ptr, x)
}

// OverflowFloat reports whether v's type cannot hold x.
func (v Value) OverflowFloat(x float64) bool {
	return asType(v.require(v.CanFloat(), "OverflowFloat")).OverflowFloat(x)
}

// CanComplex reports whether v is a complex number.
func (v Value) CanComplex() bool { return v.kind().IsComplex() }

// Complex returns the value of a complex number.
func (v Value) Complex() complex128 { return v.require(v.CanComplex(), "Complex").LoadComplex(v.ptr) }

// SetComplex converts x to v's type and assigns it.
func (v Value) SetComplex(x complex128) {
	v.requireSettable("SetComplex")
	v.require(v.CanComplex(), "SetComplex").StoreComplex(v.ptr, x)
}

// OverflowComplex reports whether v's type cannot hold x.
func (v Value) OverflowComplex(x complex128) bool {
	return asType(v.require(v.CanComplex(), "OverflowComplex")).OverflowComplex(x)
}

// Bool returns the value of a bool.
func (v Value) Bool() bool {
	v.as(Bool, "Bool")
	return *(*bool)(v.ptr)
}

// String returns the value of a string. For any other kind it returns "<T Value>".
func (v Value) String() string {
	switch v.Kind() {
	case String:
		return *(*string)(v.ptr)
	case Invalid:
		return "<invalid Value>"
	}
	return "<" + v.typ.String + " Value>"
}

// variable returns the address of v, which must be settable and of the given kind.
func (v Value) variable(kind Kind, method string) unsafe.Pointer {
	v.requireSettable(method)
	v.as(kind, method)
	return v.ptr
}

// SetBool assigns x to a bool.
func (v Value) SetBool(x bool) { *(*bool)(v.variable(Bool, "SetBool")) = x }

// SetString assigns x to a string.
func (v Value) SetString(x string) { *(*string)(v.variable(String, "SetString")) = x }

// SetPointer assigns x to an unsafe.Pointer.
func (v Value) SetPointer(x unsafe.Pointer) {
	*(*unsafe.Pointer)(v.variable(UnsafePointer, "SetPointer")) = x
}
