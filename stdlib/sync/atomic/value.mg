package atomic

import (
	"internal/abi"
	"unsafe"
)

// noCopy marks a struct that must not be copied once it is in use.
type noCopy struct{}

// Bool is an atomic bool, which starts false.
type Bool struct {
	_ noCopy
	v uint32
}

func bit(b bool) uint32 {
	if b {
		return 1
	}
	return 0
}

// Load returns the value.
func (x *Bool) Load() bool { return LoadUint32(&x.v) != 0 }

// Store sets the value.
func (x *Bool) Store(val bool) { StoreUint32(&x.v, bit(val)) }

// Swap sets the value and returns the one before.
func (x *Bool) Swap(new bool) (old bool) { return SwapUint32(&x.v, bit(new)) != 0 }

// CompareAndSwap sets the value to new if it is old.
func (x *Bool) CompareAndSwap(old, new bool) (swapped bool) {
	return CompareAndSwapUint32(&x.v, bit(old), bit(new))
}

// Pointer is an atomic *T, which starts nil.
type Pointer[T any] struct {
	_ [0]*T // Forbids conversion to another instance.
	_ noCopy
	v unsafe.Pointer
}

// Load returns the value.
func (x *Pointer[T]) Load() *T { return (*T)(load(&x.v)) }

// Store sets the value.
func (x *Pointer[T]) Store(val *T) { store(&x.v, unsafe.Pointer(val)) }

// Swap sets the value and returns the one before.
func (x *Pointer[T]) Swap(new *T) (old *T) { return (*T)(swap(&x.v, unsafe.Pointer(new))) }

// CompareAndSwap sets the value to new if it is old.
func (x *Pointer[T]) CompareAndSwap(old, new *T) (swapped bool) {
	return compareAndSwap(&x.v, unsafe.Pointer(old), unsafe.Pointer(new))
}

// Value holds values of any one type, which the first store decides.
type Value struct {
	box *any // An interface is two words, so each is boxed to make it one.
}

// Load returns the value, or nil if there has been no store.
func (v *Value) Load() (val any) { return unbox(load(&v.box)) }

func unbox(box *any) any {
	if box == nil {
		return nil
	}
	return *box
}

func sameType(a, b any) bool { return abi.Unpack(a).Type == abi.Unpack(b).Type }

// Store sets the value, which must not be nil.
func (v *Value) Store(val any) { v.replace("store", val, nil) }

// Swap sets the value and returns the one before.
func (v *Value) Swap(new any) (old any) {
	old, _ = v.replace("swap", new, nil)
	return old
}

// CompareAndSwap sets the value to new if it equals old.
func (v *Value) CompareAndSwap(old, new any) (swapped bool) {
	if old != nil && new != nil && !sameType(old, new) {
		panic("sync/atomic: compare and swap of inconsistently typed values")
	}
	_, swapped = v.replace("compare and swap", new, &old)
	return swapped
}

// replace stores value, unless expected is given and differs from what is there.
func (v *Value) replace(operation string, value any, expected *any) (old any, done bool) {
	if value == nil {
		panic("sync/atomic: " + operation + " of nil value into Value")
	}
	for {
		box := load(&v.box)
		old = unbox(box)
		if old != nil && !sameType(old, value) {
			panic("sync/atomic: " + operation + " of inconsistently typed value into Value")
		}
		if expected != nil && old != *expected {
			return old, false
		}
		if compareAndSwap(&v.box, box, &value) {
			return old, true
		}
	}
}
