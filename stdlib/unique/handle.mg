// Package unique keeps one copy of each of a set of values, so that comparing two is comparing pointers.
package unique

import (
	"internal/abi"
	"runtime"
	"sync"
	"unsafe"
	"weak"
)

// Handle stands for a value. Two are equal exactly if their values are.
type Handle[T comparable] struct {
	value *T
}

// Value returns a copy of the value.
func (h Handle[T]) Value() T { return *h.value }

// table has the values of one type that still have a Handle.
type table[T comparable] struct {
	sync.Mutex
	copies map[T]weak.Pointer[T]
}

var tables sync.Map // From *abi.Type to *table[T].

// Make returns the Handle for value. The shared copy is freed once no Handle refers to it.
func Make[T comparable](value T) Handle[T] {
	found, ok := tables.Load(abi.TypeFor[T]())
	if !ok {
		found, _ = tables.LoadOrStore(abi.TypeFor[T](), &table[T]{copies: map[T]weak.Pointer[T]{}})
	}
	t := found.(*table[T])
	t.Lock()
	defer t.Unlock()
	if shared := t.copies[value].Value(); shared != nil {
		return Handle[T]{shared}
	}
	shared := new(T)
	*shared = value
	if *shared == *shared { // A NaN could be neither found nor deleted.
		cloneStrings(unsafe.Pointer(shared), abi.TypeFor[T]())
		t.copies[*shared] = weak.Make(shared)
		runtime.AddCleanup(shared, t.forget, *shared)
	}
	return Handle[T]{shared}
}

func (t *table[T]) forget(value T) {
	t.Lock()
	defer t.Unlock()
	if t.copies[value].Value() == nil { // It may have been made again meanwhile.
		delete(t.copies, value)
	}
}

// cloneStrings keeps a short substring from holding on to the text that it was cut from.
func cloneStrings(value unsafe.Pointer, t *abi.Type) {
	if t.Layout == nil {
		return
	}
	switch t.Kind {
	case abi.String:
		text := (*string)(value)
		clone := make([]byte, len(*text))
		copy(clone, *text)
		*text = unsafe.String(unsafe.SliceData(clone), len(clone))
	case abi.Struct:
		for _, field := range (*abi.StructType)(unsafe.Pointer(t)).Fields {
			cloneStrings(unsafe.Add(value, field.Offset), field.Type)
		}
	case abi.Array:
		array := (*abi.ArrayType)(unsafe.Pointer(t))
		for i := range array.Len {
			cloneStrings(unsafe.Add(value, i*array.Elem.Size), array.Elem)
		}
	}
}
