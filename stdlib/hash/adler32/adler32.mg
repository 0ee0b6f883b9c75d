// Package adler32 implements the Adler-32 checksum of RFC 1950.
package adler32

import (
	"hash"
	"internal/checksum"
)

// Size is the size of the checksum in bytes.
const Size = 4

var algorithm = checksum.Algorithm{
	Package: "hash/adler32", Magic: "adl\x01", Size: Size, BlockSize: 4, Initial: checksum.State{Low: 1},
}

func update(s checksum.State, p []byte) checksum.State {
	const modulus, longestWithoutOverflow = 65521, 1 << 20
	bytes, sums := s.Low&0xFFFF, s.Low>>16
	for len(p) > 0 {
		n := min(len(p), longestWithoutOverflow)
		for _, c := range p[:n] {
			bytes += uint64(c)
			sums += bytes
		}
		bytes, sums, p = bytes%modulus, sums%modulus, p[n:]
	}
	return checksum.State{Low: sums<<16 | bytes}
}

// New starts a checksum.
func New() hash.Hash32 { return algorithm.New(update) }

// Checksum returns the checksum of data.
func Checksum(data []byte) uint32 { return uint32(update(algorithm.Initial, data).Low) }
