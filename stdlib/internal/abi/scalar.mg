package abi

import "unsafe"

// IsSigned reports whether k is a signed integer.
func (k Kind) IsSigned() bool { return Int <= k && k <= Int64 }

// IsUnsigned reports whether k is an unsigned integer.
func (k Kind) IsUnsigned() bool { return Uint <= k && k <= Uintptr }

// IsFloat reports whether k is a floating-point number.
func (k Kind) IsFloat() bool { return k == Float32 || k == Float64 }

// IsComplex reports whether k is a complex number.
func (k Kind) IsComplex() bool { return k == Complex64 || k == Complex128 }

// LoadUint reads the integer of type t at p, and extends it with zeros.
func (t *Type) LoadUint(p unsafe.Pointer) uint64 {
	switch t.Size {
	case 8:
		return *(*uint64)(p)
	case 4:
		return uint64(*(*uint32)(p))
	case 2:
		return uint64(*(*uint16)(p))
	}
	return uint64(*(*uint8)(p))
}

// LoadInt reads the integer of type t at p, and extends its sign.
func (t *Type) LoadInt(p unsafe.Pointer) int64 {
	spare := (64 - 8*t.Size) % 64
	return int64(t.LoadUint(p)) << spare >> spare
}

// LoadFloat reads the floating-point number of type t at p.
func (t *Type) LoadFloat(p unsafe.Pointer) float64 {
	if t.Kind == Float32 {
		return float64(*(*float32)(p))
	}
	return *(*float64)(p)
}

// LoadComplex reads the complex number of type t at p.
func (t *Type) LoadComplex(p unsafe.Pointer) complex128 {
	if t.Kind == Complex64 {
		return complex128(*(*complex64)(p))
	}
	return *(*complex128)(p)
}

// StoreUint writes the low bits of x to the integer of type t at p, which may be signed.
func (t *Type) StoreUint(p unsafe.Pointer, x uint64) {
	switch t.Size {
	case 8:
		*(*uint64)(p) = x
	case 4:
		*(*uint32)(p) = uint32(x)
	case 2:
		*(*uint16)(p) = uint16(x)
	default:
		*(*uint8)(p) = uint8(x)
	}
}

// StoreFloat writes x to the floating-point number of type t at p.
func (t *Type) StoreFloat(p unsafe.Pointer, x float64) {
	if t.Kind == Float32 {
		*(*float32)(p) = float32(x)
	} else {
		*(*float64)(p) = x
	}
}

// StoreComplex writes x to the complex number of type t at p.
func (t *Type) StoreComplex(p unsafe.Pointer, x complex128) {
	if t.Kind == Complex64 {
		*(*complex64)(p) = complex64(x)
	} else {
		*(*complex128)(p) = x
	}
}
