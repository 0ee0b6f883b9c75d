// Package bytealg has the searches that Go's bytes and strings are built on. Go writes them in assembly.
package bytealg

import (
	"internal/abi"
	"unsafe"
)

// MaxLen is the longest pattern that the callers may give to Index. Up to MaxBruteForce bytes of text they always do.
const (
	MaxLen        = 63
	MaxBruteForce = 1 << 62
)

// Cutover is how many false starts a caller's own search may have in n bytes before it turns to Index.
func Cutover(n int) int { return 0 }

func view(b []byte) string { return *(*string)(unsafe.Pointer(&b)) }

// These are the searches of search.mg, for bytes.

func Index(s, pattern []byte) int        { return IndexString(view(s), view(pattern)) }
func IndexByte(s []byte, c byte) int     { return IndexByteString(view(s), c) }
func LastIndexByte(s []byte, c byte) int { return LastIndexByteString(view(s), c) }
func IndexAny(s []byte, set string) int  { return IndexAnyString(view(s), set) }
func Count(s []byte, c byte) int         { return CountString(view(s), c) }

// Equal reports whether a and b have the same bytes.
func Equal(a, b []byte) bool { return string(a) == string(b) }

// Compare returns -1, 0 or 1 as a sorts before, with or after b.
func Compare(a, b []byte) int { return CompareString(view(a), view(b)) }

// CompareString is Compare for strings.
func CompareString(a, b string) int {
	difference := abi.CompareBytes(address(a, 0), address(b, 0), uintptr(min(len(a), len(b))))
	if difference == 0 {
		difference = len(a) - len(b)
	}
	return max(-1, min(difference, 1))
}

func mgo_alloc_bytes(size uintptr) unsafe.Pointer
func mgo_round_up_size(size uintptr, pointers bool) uintptr

// MakeNoZero returns n bytes, and spare capacity, that the caller must fill before it shows them.
func MakeNoZero(n int) []byte {
	if uint(n) > 1<<48 {
		return make([]byte, n) // It panics.
	}
	capacity := mgo_round_up_size(uintptr(n), false)
	return unsafe.Slice((*byte)(mgo_alloc_bytes(capacity)), capacity)[:n]
}

// PrimeRK is the base of the rolling hash, which takes a text's bytes for the digits of a number.
const PrimeRK = 16777619

// roll hashes the first n bytes met on going through s by `step` from `at`. It also returns PrimeRK to the n.
func roll[T string | []byte](s T, at, step, n int) (hash, power uint32) {
	power = 1
	for i := range n {
		hash, power = hash*PrimeRK+uint32(s[at+i*step]), power*PrimeRK
	}
	return hash, power
}

// HashStrRev hashes a pattern from its end, and returns the factor that takes a byte out of such a hash.
func HashStrRev[T string | []byte](pattern T) (hash, power uint32) {
	return roll(pattern, len(pattern)-1, -1, len(pattern))
}

// IndexRabinKarp returns the index of the first pattern in s, or -1, in linear time. The pattern is no longer than s.
func IndexRabinKarp[T string | []byte](s, pattern T) int { return searchByHash(s, pattern, 0, +1) }

// LastIndexRabinKarp finds the last.
func LastIndexRabinKarp[T string | []byte](s, pattern T) int {
	return searchByHash(s, pattern, len(s)-len(pattern), -1)
}

func searchByHash[T string | []byte](s, pattern T, at, step int) int {
	n, oldest := len(pattern), 0 // The offset of the byte that next leaves the window.
	if step < 0 {
		oldest = n - 1
	}
	wanted, power := roll(pattern, oldest, step, n)
	hash, _ := roll(s, at+oldest, step, n)
	for hash != wanted || string(s[at:at+n]) != string(pattern) {
		if at+step < 0 || at+step+n > len(s) {
			return -1
		}
		hash = hash*PrimeRK + uint32(s[at+oldest+n*step]) - power*uint32(s[at+oldest])
		at += step
	}
	return at
}
