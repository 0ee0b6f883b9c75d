// Package hash defines the interfaces of hash functions.
package hash

import "io"

// Hash is a running hash of all that is written to it. Write never fails.
type Hash interface {
	io.Writer
	// Sum appends the hash so far to b.
	Sum(b []byte) []byte
	// Reset starts again.
	Reset()
	// Size returns the number of bytes that Sum appends.
	Size() int
	// BlockSize returns the number of bytes that the function takes in at once.
	BlockSize() int
}

// Hash32 is a hash of 32 bits.
type Hash32 interface {
	Hash
	Sum32() uint32
}

// Hash64 is a hash of 64 bits.
type Hash64 interface {
	Hash
	Sum64() uint64
}

// Cloner is a hash whose state can be copied.
type Cloner interface {
	Hash
	Clone() (Cloner, error)
}

// XOF is a hash from which any number of bytes can be read.
type XOF interface {
	io.Writer
	io.Reader
	Reset()
	BlockSize() int
}
