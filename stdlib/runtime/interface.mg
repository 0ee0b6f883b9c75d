package runtime

import (
	"internal/abi"
	"unsafe"
)

// An itab is the table of methods in an interface value. The compiler makes those for the conversions that it can see,
// and a type assertion needs others at run time. An itabEntry caches one, or the fact that the type does not implement
// the interface. Entries live outside the heap and are never changed or removed, so readers need no lock.
type itabEntry struct {
	next       uintptr
	implements bool
	itab       abi.Itab // Its array of methods runs on past the end of the struct.
}

// itabBuckets holds the addresses of lists of entries.
var itabBuckets [1024]uintptr

// findItab returns the methods of t that i asks for, or nil if t is nil or lacks one.
//
//mgo:export
func findItab(i *abi.InterfaceType, t *abi.Type) *abi.Itab {
	if t == nil {
		return nil
	}
	bucket := &itabBuckets[(i.Hash^t.Hash)%uint32(len(itabBuckets))]
	entry := (*itabEntry)(unsafe.Pointer(abi.AtomicLoad(bucket)))
	for entry != nil && (entry.itab.Interface != i || entry.itab.Type != t) {
		entry = (*itabEntry)(unsafe.Pointer(entry.next))
	}
	if entry == nil {
		entry = addItab(bucket, i, t)
	}
	if !entry.implements {
		return nil
	}
	return &entry.itab
}

// addItab makes the entry for a type and an interface. Two goroutines may each add one for the same pair, which does no
// harm.
//
//go:noinline
func addItab(bucket *uintptr, i *abi.InterfaceType, t *abi.Type) *itabEntry {
	size := unsafe.Sizeof(itabEntry{}) + uintptr(len(i.Methods))*unsafe.Sizeof(uintptr(0))
	entry := (*itabEntry)(mgo_alloc_forever(size))
	entry.itab.Interface, entry.itab.Type, entry.itab.Hash = i, t, t.Hash
	entry.implements = matchMethods(i, t, unsafe.Slice(&entry.itab.Code[0], len(i.Methods))) == nil
	for {
		entry.next = abi.AtomicLoad(bucket)
		if abi.AtomicCompareAndSwap(bucket, entry.next, uintptr(unsafe.Pointer(entry))) {
			return entry
		}
	}
}

// matchMethods fills code, unless it is nil, and returns the first method of i that t lacks. Both
// lists are in the same order.
func matchMethods(i *abi.InterfaceType, t *abi.Type, code []uintptr) *abi.MethodKey {
	methods := t.MethodSet()
	for n, key := range i.Methods {
		for len(methods) > 0 && methods[0].Key != key {
			methods = methods[1:]
		}
		if len(methods) == 0 {
			return key
		}
		if code != nil {
			code[n] = methods[0].Code
		}
	}
	return nil
}

// equalBoxed compares the data words of two interfaces whose dynamic type is t.
//
//mgo:export
func equalBoxed(t *abi.Type, a, b unsafe.Pointer) bool {
	if !t.Comparable() {
		panicUncomparable(t)
	}
	if t.Direct() {
		return a == b
	}
	return equalValues(t, a, b)
}

//mgo:noreturn
func panicUncomparable(t *abi.Type) { panic(errorString("comparing uncomparable type " + t.String)) }

// equalValues compares the values at a and b, whose type must be comparable.
func equalValues(t *abi.Type, a, b unsafe.Pointer) bool {
	if t.PlainMemory() {
		if t.Size == 8 {
			return load64(a, 0) == load64(b, 0)
		}
		return abi.CompareBytes(a, b, t.Size) == 0
	}
	switch t.Kind {
	case abi.String:
		return equalKeys(*(*string)(a), *(*string)(b))
	case abi.Float32, abi.Float64:
		return t.LoadFloat(a) == t.LoadFloat(b)
	case abi.Complex64, abi.Complex128:
		return t.LoadComplex(a) == t.LoadComplex(b)
	case abi.Interface:
		typeA, dataA := t.Unbox(a)
		typeB, dataB := t.Unbox(b)
		return typeA == typeB && (typeA == nil || equalBoxed(typeA, dataA, dataB))
	case abi.Array:
		array := t.Array()
		for i := range array.Len {
			if at := i * array.Elem.Size; !equalValues(array.Elem, unsafe.Add(a, at), unsafe.Add(b, at)) {
				return false
			}
		}
	case abi.Struct:
		return equalFields(t.Struct().Fields, a, b)
	}
	return true
}

// equalFields compares two structs. As in compiled code, the bytes of strings are read last, or before a field whose
// comparison might panic.
func equalFields(fields []abi.StructField, a, b unsafe.Pointer) bool {
	unread := 0 // The first field whose bytes are still to be compared, if it is a string.
	equalStrings := func(end int) bool {
		for ; unread < end; unread++ {
			f := &fields[unread]
			if f.Type.Kind == abi.String && f.Name != "_" &&
				*(*string)(unsafe.Add(a, f.Offset)) != *(*string)(unsafe.Add(b, f.Offset)) {
				return false
			}
		}
		return true
	}
	for i := range fields {
		f := &fields[i]
		x, y := unsafe.Add(a, f.Offset), unsafe.Add(b, f.Offset)
		switch {
		case f.Name == "_":
		case f.Type.Kind == abi.String:
			if len(*(*string)(x)) != len(*(*string)(y)) {
				return false
			}
		case !f.Type.PlainMemory() && !equalStrings(i), !equalValues(f.Type, x, y):
			return false
		}
	}
	return equalStrings(len(fields))
}
