// Package sha1 implements SHA-1, of FIPS 180-4. It is broken: collisions can be made.
package sha1

import (
	"crypto"
	"hash"
	"internal/blockhash"
	"internal/cpu"
	"math/bits"
)

// The sizes of a hash and of a block, in bytes.
const (
	Size      = 20
	BlockSize = 64
)

func init() {
	crypto.RegisterHash(crypto.SHA1, New)
}

// New starts a SHA-1 hash.
func New() hash.Hash { return sha1.New() }

// Sum returns the SHA-1 hash of data.
func Sum(data []byte) (sum [Size]byte) {
	sha1.Sum(sum[:0], data)
	return sum
}

var sha1 = blockhash.Algorithm[uint32]{
	Package: "crypto/sha1", Magic: "sha\x01", Size: Size, Words: 5, Compress: compress,
	Initial: [8]uint32{
		0x67452301, 0xefcdab89, 0x98badcfe, 0x10325476, 0xc3d2e1f0,
	},
}

// stage runs the twenty rounds from first. The schedule of words is kept in a ring.
//
//mgo:inline
func stage(a, b, c, d, e uint32, w *[16]uint32, first int, mix func(b, c, d uint32) uint32) (_, _, _, _, _ uint32) {
	for i := first; i < first+20; i++ {
		if i >= 16 {
			w[i&15] = bits.RotateLeft32(w[(i-3)&15]^w[(i-8)&15]^w[(i-14)&15]^w[i&15], 1)
		}
		a, b, c, d, e = e+w[i&15]+mix(b, c, d)+bits.RotateLeft32(a, 5), a, bits.RotateLeft32(b, 30), c, d
	}
	return a, b, c, d, e
}

func mgo_sha1_blocks(state *[8]uint32, data *byte, size int)

func compress(state *[8]uint32, blocks []byte) {
	if !cpu.Has(cpu.SHA) {
		compressPortably(state, blocks)
		return
	}
	for at := 0; at < len(blocks); at += cpu.Chunk {
		mgo_sha1_blocks(state, &blocks[at], min(len(blocks)-at, cpu.Chunk))
	}
}

func compressPortably(state *[8]uint32, blocks []byte) {
	var w [16]uint32
	for ; len(blocks) >= BlockSize; blocks = blocks[BlockSize:] {
		for i, word := range blockhash.Words[uint32](blocks) {
			w[i] = bits.ReverseBytes32(word)
		}
		a, b, c, d, e := state[0], state[1], state[2], state[3], state[4]
		a, b, c, d, e = stage(a, b, c, d, e, &w, 0, func(b, c, d uint32) uint32 { return 0x5A827999 + (d ^ b&(c^d)) })
		a, b, c, d, e = stage(a, b, c, d, e, &w, 20, func(b, c, d uint32) uint32 { return 0x6ED9EBA1 + (b ^ c ^ d) })
		a, b, c, d, e = stage(a, b, c, d, e, &w, 40, func(b, c, d uint32) uint32 { return 0x8F1BBCDC + (b&c | d&(b|c)) })
		a, b, c, d, e = stage(a, b, c, d, e, &w, 60, func(b, c, d uint32) uint32 { return 0xCA62C1D6 + (b ^ c ^ d) })
		for i, word := range [...]uint32{a, b, c, d, e} {
			state[i] += word
		}
	}
}
