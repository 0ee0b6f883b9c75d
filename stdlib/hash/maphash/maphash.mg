// Package maphash offers the hash that maps use. It is not for cryptography, and a seed means
// nothing outside its process.
package maphash

import (
	"hash"
	"internal/abi"
	"unsafe"
)

func mgo_random() uint64

//go:linkname hashString runtime.hashString
func hashString(s string, seed uintptr) uintptr

// Seed chooses one of many hash functions. Only MakeSeed gives a valid one.
type Seed struct {
	s uintptr
}

// MakeSeed returns a random seed.
func MakeSeed() Seed { return Seed{uintptr(mgo_random()) | 1} }

func (seed Seed) value() uintptr {
	if seed.s == 0 {
		panic("maphash: use of uninitialized Seed")
	}
	return seed.s
}

// Input is hashed a block at a time, so that how it is split into writes makes no difference.
const blockSize = 128

// String returns the hash of s.
func String(seed Seed, s string) uint64 {
	state := seed.value()
	for ; len(s) > blockSize; s = s[blockSize:] {
		state = hashString(s[:blockSize], state)
	}
	return uint64(hashString(s, state))
}

func view(b []byte) string { return unsafe.String(unsafe.SliceData(b), len(b)) }

// Bytes returns the hash of b.
func Bytes(seed Seed, b []byte) uint64 { return String(seed, view(b)) }

// Comparable returns a hash of v that is the same for equal values.
func Comparable[T comparable](seed Seed, v T) uint64 {
	return uint64(abi.SlotsFor[T, struct{}]().Hash(unsafe.Pointer(&v), seed.value()))
}

// WriteComparable adds x to what h has hashed.
func WriteComparable[T comparable](h *Hash, x T) {
	sum := Comparable(h.Seed(), x)
	h.Write((*[8]byte)(unsafe.Pointer(&sum))[:])
}

// Hash hashes the bytes that are written to it. Its zero value takes a random seed.
type Hash struct {
	_      [0]func() // Forbids comparison.
	seed   Seed
	state  uintptr // The hash of the blocks before this one.
	length int
	block  [blockSize]byte
}

// Seed returns h's seed.
func (h *Hash) Seed() Seed {
	if h.seed.s == 0 {
		h.SetSeed(MakeSeed())
	}
	return h.seed
}

// SetSeed sets h's seed, and forgets what was written.
func (h *Hash) SetSeed(seed Seed) { h.seed, h.state, h.length = seed, seed.value(), 0 }

// Reset forgets what was written, and keeps the seed.
func (h *Hash) Reset() { h.SetSeed(h.Seed()) }

// WriteString adds s. It never fails.
func (h *Hash) WriteString(s string) (int, error) {
	h.Seed()
	for rest := s; rest != ""; {
		if h.length == blockSize {
			h.state, h.length = hashString(view(h.block[:]), h.state), 0
		}
		copied := copy(h.block[h.length:], rest)
		h.length, rest = h.length+copied, rest[copied:]
	}
	return len(s), nil
}

// Write adds b. It never fails.
func (h *Hash) Write(b []byte) (int, error) { return h.WriteString(view(b)) }

// WriteByte adds b. It never fails.
func (h *Hash) WriteByte(b byte) error {
	_, err := h.Write([]byte{b})
	return err
}

// Sum64 returns the hash of what has been written.
func (h *Hash) Sum64() uint64 {
	h.Seed()
	return uint64(hashString(view(h.block[:h.length]), h.state))
}

// Sum appends Sum64 to b, lowest byte first.
func (h *Hash) Sum(b []byte) []byte {
	sum := h.Sum64()
	return append(b, (*[8]byte)(unsafe.Pointer(&sum))[:]...)
}

// Size returns the number of bytes that Sum appends.
func (h *Hash) Size() int { return 8 }

// BlockSize returns the number of bytes that are hashed at a time.
func (h *Hash) BlockSize() int { return blockSize }

// Clone returns a copy that has the same seed and contents.
func (h *Hash) Clone() (hash.Cloner, error) {
	h.Seed()
	clone := *h
	return &clone, nil
}
