package abi

import "unsafe"

// MaxLeaves is the most scalars that a value, or a function's results, can have and still be passed
// as scalars; see runtime/abi/values.h.
const MaxLeaves = 12

// Leaves counts the scalars in a value of type t.
func Leaves(t *Type) uintptr {
	switch t.Kind {
	case String, Interface, Complex64, Complex128:
		return 2
	case Slice:
		return 3
	case Array:
		array := (*ArrayType)(unsafe.Pointer(t))
		return array.Len * Leaves(array.Elem)
	case Struct:
		var count uintptr
		for _, field := range (*StructType)(unsafe.Pointer(t)).Fields {
			count += Leaves(field.Type)
		}
		return count
	}
	return 1
}
