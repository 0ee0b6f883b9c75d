// Package weak has pointers that do not keep their targets alive.
package weak

import (
	"sync"
	"unsafe"
)

func mgo_weak_handle(pointer unsafe.Pointer, fresh *uintptr) *uintptr
func mgo_weak_value(handle *uintptr) unsafe.Pointer

// Pointer is a weak pointer to a T. Two are equal if they were made from equal pointers, even once
// the object has gone. The zero Pointer is the one made from nil.
type Pointer[T any] struct {
	_      [0]*T    // Forbids conversion to a Pointer to another type.
	handle *uintptr // The collector clears this word when the object becomes unreachable.
}

// Make returns a weak pointer to *ptr.
func Make[T any](ptr *T) Pointer[T] {
	if ptr == nil {
		return Pointer[T]{}
	}
	return Pointer[T]{handle: handleFor(unsafe.Pointer(ptr))}
}

// Value returns the pointer that p was made from, or nil if its object has become unreachable.
func (p Pointer[T]) Value() *T {
	if p.handle == nil {
		return nil
	}
	return (*T)(mgo_weak_value(p.handle))
}

// immortal has the handles of addresses outside the heap.
var immortal struct {
	sync.Mutex
	handles map[uintptr]*uintptr
}

func handleFor(pointer unsafe.Pointer) *uintptr {
	fresh := new(uintptr)
	if handle := mgo_weak_handle(pointer, fresh); handle != nil {
		return handle
	}
	*fresh = uintptr(pointer)
	immortal.Lock()
	defer immortal.Unlock()
	if immortal.handles == nil {
		immortal.handles = map[uintptr]*uintptr{}
	}
	if immortal.handles[*fresh] == nil {
		immortal.handles[*fresh] = fresh
	}
	return immortal.handles[*fresh]
}
