package runtime

import (
	"internal/abi"
	"unsafe"
)

// Hashing rests on one step: multiply two words and fold the halves of the product together. Each
// map has a random seed, so that nobody can choose keys that collide. A key of several parts is hashed
// by passing each part's hash as the seed of the next. hashPart says how to hash a part, both for the
// compiler, which knows the parts of a map's key, and for hashValue, which finds them in a descriptor.

// Odd numbers with no pattern: the first digits of the fractions of the golden ratio and of pi.
const (
	goldenBits = 0x9e3779b97f4a7c15
	piBits     = 0x243f6a8885a308d3
)

func fold(x, y uint64) uint64 {
	hi, lo := abi.Mul64(x, y)
	return hi ^ lo
}

func hashWord(x uint64, seed uintptr) uintptr { return uintptr(fold(x^uint64(seed), goldenBits)) }

//mgo:inline
func hashString(s string, seed uintptr) uintptr {
	return hashBytes(unsafe.Pointer(unsafe.StringData(s)), uintptr(len(s)), seed)
}

func load8(p unsafe.Pointer, at uintptr) uint64  { return uint64(*(*uint8)(unsafe.Add(p, at))) }
func load32(p unsafe.Pointer, at uintptr) uint64 { return uint64(*(*uint32)(unsafe.Add(p, at))) }
func load64(p unsafe.Pointer, at uintptr) uint64 { return *(*uint64)(unsafe.Add(p, at)) }

// hashBytes covers its input with loads that may overlap, so that few branches depend on the length.
//
//mgo:inline
func hashBytes(p unsafe.Pointer, n, seed uintptr) uintptr {
	left, right := uint64(seed), uint64(seed)*piBits+goldenBits
	switch {
	case n-4 <= 12:
		inner := n >> 3 << 2
		left ^= load32(p, 0)<<32 | load32(p, inner)
		right ^= load32(p, n-4)<<32 | load32(p, n-4-inner)
	case n > 16:
		left = absorb(p, n, left, right) ^ load64(p, n-16)
		right ^= load64(p, n-8)
	case n > 0:
		left ^= load8(p, 0)<<16 | load8(p, n/2)<<8 | load8(p, n-1)
	}
	return hashWord(fold(left, right), n)
}

// hashRoughly hashes a string's length and four of its bytes. Only the top bits are well mixed.
//
//mgo:inline
func hashRoughly(s string) uintptr {
	p, n := unsafe.Pointer(unsafe.StringData(s)), uintptr(len(s))
	if n == 0 {
		return 0
	}
	return uintptr(load8(p, 0)|load8(p, n/2)<<8|load8(p, n-1-n/8)<<16|load8(p, n-1)<<24|uint64(n)<<32) * goldenBits
}

// equalKeys is a == b for a map's search, where they are probably equal and short, and a call would cost more than the test.
//
//mgo:export
//mgo:inline
func equalKeys(a, b string) bool {
	p, q, n := unsafe.Pointer(unsafe.StringData(a)), unsafe.Pointer(unsafe.StringData(b)), uintptr(len(a))
	switch {
	case len(a) != len(b):
		return false
	case p == q:
		return true
	case n-4 <= 12:
		inner := n >> 3 << 2
		return load32(p, 0)^load32(q, 0)|(load32(p, inner)^load32(q, inner))|
			(load32(p, n-4)^load32(q, n-4))|(load32(p, n-4-inner)^load32(q, n-4-inner)) == 0
	case n-1 < 3:
		return load8(p, 0)^load8(q, 0)|(load8(p, n/2)^load8(q, n/2))|(load8(p, n-1)^load8(q, n-1)) == 0
	}
	return a == b
}

// absorb hashes all but the last 16 or fewer of n bytes, in two chains that run side by side.
//
//go:noinline
func absorb(p unsafe.Pointer, n uintptr, even, secret uint64) uint64 {
	odd := even + piBits
	at := uintptr(0)
	for ; n-at > 32; at += 32 {
		even = fold(load64(p, at)^even, load64(p, at+8)^secret)
		odd = fold(load64(p, at+16)^odd, load64(p, at+24)^secret)
	}
	if n-at > 16 {
		even = fold(load64(p, at)^even, load64(p, at+8)^secret)
	}
	return even + odd
}

func hashFloat(f float64, seed uintptr) uintptr {
	if f != f {
		return uintptr(mgo_random()) // No two NaNs are equal, so spread them out.
	}
	return hashWord(abi.BitCast[uint64](f+0), seed) // Adding zero turns -0 into 0.
}

func hashInterface(v any, seed uintptr) uintptr {
	e := abi.Unpack(v)
	return hashBoxed(e.Type, e.Data, seed)
}

// hashBoxed hashes an interface's data word, whose dynamic type is t.
func hashBoxed(t *abi.Type, data unsafe.Pointer, seed uintptr) uintptr {
	if t == nil {
		return hashWord(0, seed)
	}
	if !t.Comparable() {
		panicUnhashable(t, seed)
	}
	seed ^= uintptr(t.Hash) << 32
	switch {
	case t.Direct():
		return hashWord(uint64(uintptr(abi.NoEscape(data))), seed)
	case t.Kind == abi.String:
		return hashString(*(*string)(data), seed)
	}
	return hashValue(t, data, seed)
}

// emptyMapSeed is the seed for a key that is looked up in an empty map. Go's message for an unhashable one is
// different then.
const emptyMapSeed = 0

//mgo:noreturn
func panicUnhashable(t *abi.Type, seed uintptr) {
	if seed == emptyMapSeed {
		panic(plainError("hash of unhashable type: " + t.String))
	}
	panic(errorString("hash of unhashable type " + t.String))
}

// hashPart hashes a value that is not taken apart: any but an array or a struct, or one of those that
// is plain memory. An interface must have been converted to any. The compiler passes constants for
// kind and size, so only one case is left.
//
//mgo:export
//mgo:inline
func hashPart(kind abi.Kind, size uintptr, p unsafe.Pointer, seed uintptr) uintptr {
	switch kind {
	case abi.String:
		return hashString(*(*string)(p), seed)
	case abi.Pointer, abi.UnsafePointer, abi.Chan:
		return hashWord(uint64(uintptr(*(*unsafe.Pointer)(p))), seed)
	case abi.Interface:
		return hashBoxed((*abi.Eface)(p).Type, (*abi.Eface)(p).Data, seed)
	case abi.Float32:
		return hashFloat(float64(*(*float32)(p)), seed)
	case abi.Float64:
		return hashFloat(*(*float64)(p), seed)
	case abi.Complex64:
		return hashFloat(float64(imag(*(*complex64)(p))), hashFloat(float64(real(*(*complex64)(p))), seed))
	case abi.Complex128:
		return hashFloat(imag(*(*complex128)(p)), hashFloat(real(*(*complex128)(p)), seed))
	}
	switch size {
	case 1:
		return hashWord(load8(p, 0), seed)
	case 2:
		return hashWord(uint64(*(*uint16)(p)), seed)
	case 4:
		return hashWord(load32(p, 0), seed)
	case 8:
		return hashWord(load64(p, 0), seed)
	}
	return hashBytes(p, size, seed)
}

// hashValue hashes the value at p, whose type must be comparable.
func hashValue(t *abi.Type, p unsafe.Pointer, seed uintptr) uintptr {
	switch {
	case t.Kind == abi.Interface:
		dynamic, data := t.Unbox(p)
		return hashBoxed(dynamic, data, seed)
	case t.Kind == abi.Array && !t.PlainMemory():
		array := t.Array()
		for i := range array.Len {
			seed = hashValue(array.Elem, unsafe.Add(p, i*array.Elem.Size), seed)
		}
		return seed
	case t.Kind == abi.Struct && !t.PlainMemory():
		fields := t.Struct().Fields
		for i := range fields {
			if field := &fields[i]; field.Name != "_" {
				seed = hashValue(field.Type, unsafe.Add(p, field.Offset), seed)
			}
		}
		return seed
	}
	return hashPart(t.Kind, t.Size, p, seed)
}
