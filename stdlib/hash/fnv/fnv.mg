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

func multiplyFirst(prime uint64) func(state, []byte) state {
	return func(s state, p []byte) state {
		for _, c := range p {
			s.Low = s.Low*prime ^ uint64(c)
		}
		return s
	}
}

func xorFirst(prime uint64) func(state, []byte) state {
	return func(s state, p []byte) state {
		for _, c := range p {
			s.Low = (s.Low ^ uint64(c)) * prime
		}
		return s
	}
}

// timesPrime128 multiplies by 2^88 + 0x13B.
func timesPrime128(s state) state {
	carry, low := bits.Mul64(s.Low, 0x13B)
	return state{High: s.High*0x13B + s.Low<<24 + carry, Low: low}
}

func multiplyFirst128(s state, p []byte) state {
	for _, c := range p {
		s = timesPrime128(s)
		s.Low ^= uint64(c)
	}
	return s
}

func xorFirst128(s state, p []byte) state {
	for _, c := range p {
		s.Low ^= uint64(c)
		s = timesPrime128(s)
	}
	return s
}

func algorithm(magic string, size int, basis state) *checksum.Algorithm {
	return &checksum.Algorithm{Package: "hash/fnv", Magic: magic, Size: size, BlockSize: 1, Initial: basis}
}

var (
	basis32  = state{Low: 0x811C9DC5}
	basis64  = state{Low: 0xCBF29CE484222325}
	basis128 = state{High: 0x6C62272E07BB0142, Low: 0x62B821756295C58D}

	fnv32, fnv32a   = algorithm("fnv\x01", 4, basis32), algorithm("fnv\x02", 4, basis32)
	fnv64, fnv64a   = algorithm("fnv\x03", 8, basis64), algorithm("fnv\x04", 8, basis64)
	fnv128, fnv128a = algorithm("fnv\x05", 16, basis128), algorithm("fnv\x06", 16, basis128)
)

// New32 starts an FNV-1 hash of 32 bits.
func New32() hash.Hash32 { return fnv32.New(multiplyFirst(prime32)) }

// New32a starts an FNV-1a hash of 32 bits.
func New32a() hash.Hash32 { return fnv32a.New(xorFirst(prime32)) }

// New64 starts an FNV-1 hash of 64 bits.
func New64() hash.Hash64 { return fnv64.New(multiplyFirst(prime64)) }

// New64a starts an FNV-1a hash of 64 bits.
func New64a() hash.Hash64 { return fnv64a.New(xorFirst(prime64)) }

// New128 starts an FNV-1 hash of 128 bits.
func New128() hash.Hash { return fnv128.New(multiplyFirst128) }

// New128a starts an FNV-1a hash of 128 bits.
func New128a() hash.Hash { return fnv128a.New(xorFirst128) }
