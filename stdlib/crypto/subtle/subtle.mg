// Package subtle has operations whose time does not depend on the values that they work on. A truth
// value is 1 or 0.
package subtle

import (
	"internal/abi"
	"unsafe"
)

// opaque hides a value from the optimiser, which would otherwise see that it is a truth value and might
// branch on it.
func opaque(n int) int { return abi.AtomicLoad(&n) }

// ConstantTimeCompare reports whether x and y are equal. Its time depends on their lengths.
func ConstantTimeCompare(x, y []byte) int {
	if len(x) != len(y) {
		return 0
	}
	var differences byte
	for i, c := range x {
		differences |= c ^ y[i]
	}
	return ConstantTimeByteEq(differences, 0)
}

// ConstantTimeByteEq reports whether x == y.
func ConstantTimeByteEq(x, y uint8) int { return ConstantTimeEq(int32(x), int32(y)) }

// ConstantTimeEq reports whether x == y.
func ConstantTimeEq(x, y int32) int { return ConstantTimeLessOrEq(int(uint32(x^y)), 0) }

// ConstantTimeLessOrEq reports whether x <= y. Neither may be negative.
func ConstantTimeLessOrEq(x, y int) int { return int(uint(opaque(x-y-1)) >> 63) }

// ConstantTimeSelect returns x if v is true, and otherwise y.
func ConstantTimeSelect(v, x, y int) int { return y ^ (x^y)&opaque(-v) }

// ConstantTimeCopy copies y to x if v is true. It panics if their lengths differ.
func ConstantTimeCopy(v int, x, y []byte) {
	if len(x) != len(y) {
		panic("subtle: slices have different lengths")
	}
	mask := byte(opaque(-v))
	for i, c := range y {
		x[i] ^= (x[i] ^ c) & mask
	}
}

// XORBytes sets dst to x ^ y for the length of the shorter, and returns that. It panics if dst is too
// short, or overlaps either in part.
func XORBytes(dst, x, y []byte) int {
	n := min(len(x), len(y))
	if n > len(dst) {
		panic("subtle.XORBytes: dst too short")
	}
	for _, source := range [...][]byte{x, y} {
		if distance := address(dst) - address(source); distance != 0 && max(distance, -distance) < n {
			panic("subtle.XORBytes: invalid overlap")
		}
	}
	for i := range n {
		dst[i] = x[i] ^ y[i]
	}
	return n
}

func address(b []byte) int { return int(uintptr(abi.NoEscape(unsafe.Pointer(unsafe.SliceData(b))))) }

// WithDataIndependentTiming calls f. There is no mode to switch on in x86-64.
func WithDataIndependentTiming(f func()) { f() }
