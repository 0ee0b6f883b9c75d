// Package fnv implements the FNV-1 and FNV-1a hashes of Fowler, Noll and Vo. They are not cryptographic.
package fnv

import (
	"hash"
	"internal/checksum"
	"math/bits"
)

type state = checksum.State

// The 32-bit hashes work in 64 bits too: the upper half never affects the lower, and is not shown.
const prime32, prime64 = 1<<24 + 0x193, 1<<40 + 0x1B3

func multiplyFirst(h, prime uint64, p []byte) state {
	for _, c := range p {
		h = h*prime ^ uint64(c)
	}
	return state{Low: h}
}

func xorFirst(h, prime uint64, p []byte) state {
	for _, c := range p {
		h = (h ^ uint64(c)) * prime
	}
	return state{Low: h}
}

// timesPrime128 multiplies by 2^88 + 0x13B.
func timesPrime128(s state) state {
	carry, low := bits.Mul64(s.Low, 0x13B)
	return state{High: s.High*0x13B + s.Low<<24 + carry, Low: low}
}

func algorithm(number byte, size int, initial state, update func(state, []byte) state) checksum.Algorithm {
	return checksum.Algorithm{Package: "hash/fnv", Magic: "fnv" + string(rune(number)), Size: size, BlockSize: 1, Initial: initial, Update: update}
}

var (
	basis32  = state{Low: 0x811C9DC5}
	basis64  = state{Low: 0xCBF29CE484222325}
	basis128 = state{High: 0x6C62272E07BB0142, Low: 0x62B821756295C58D}

	fnv32  = algorithm(1, 4, basis32, func(s state, p []byte) state { return multiplyFirst(s.Low, prime32, p) })
	fnv32a = algorithm(2, 4, basis32, func(s state, p []byte) state { return xorFirst(s.Low, prime32, p) })
	fnv64  = algorithm(3, 8, basis64, func(s state, p []byte) state { return multiplyFirst(s.Low, prime64, p) })
	fnv64a = algorithm(4, 8, basis64, func(s state, p []byte) state { return xorFirst(s.Low, prime64, p) })
	fnv128 = algorithm(5, 16, basis128, func(s state, p []byte) state {
		for _, c := range p {
			s = timesPrime128(s)
			s.Low ^= uint64(c)
		}
		return s
	})
	fnv128a = algorithm(6, 16, basis128, func(s state, p []byte) state {
		for _, c := range p {
			s.Low ^= uint64(c)
			s = timesPrime128(s)
		}
		return s
	})
)

// New32 starts an FNV-1 hash of 32 bits.
func New32() hash.Hash32 { return fnv32.New() }

// New32a starts an FNV-1a hash of 32 bits.
func New32a() hash.Hash32 { return fnv32a.New() }

// New64 starts an FNV-1 hash of 64 bits.
func New64() hash.Hash64 { return fnv64.New() }

// New64a starts an FNV-1a hash of 64 bits.
func New64a() hash.Hash64 { return fnv64a.New() }

// New128 starts an FNV-1 hash of 128 bits.
func New128() hash.Hash { return fnv128.New() }

// New128a starts an FNV-1a hash of 128 bits.
func New128a() hash.Hash { return fnv128a.New() }
