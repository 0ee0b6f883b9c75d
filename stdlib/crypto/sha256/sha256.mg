// Package sha256 implements SHA-224 and SHA-256, of FIPS 180-4.
package sha256

import (
	"crypto"
	"hash"
	"internal/blockhash"
	"internal/cpu"
	"math/bits"
)

// The sizes of a hash and of a block, in bytes.
const (
	Size      = 32
	Size224   = 28
	BlockSize = 64
)

func init() {
	crypto.RegisterHash(crypto.SHA224, New224)
	crypto.RegisterHash(crypto.SHA256, New)
}

// New starts a SHA-256 hash.
func New() hash.Hash { return sha256.New() }

// Sum256 returns the SHA-256 hash of data.
func Sum256(data []byte) (sum [Size]byte) {
	sha256.Sum(sum[:0], data)
	return sum
}

// New224 starts a SHA-224 hash.
func New224() hash.Hash { return sha224.New() }

// Sum224 returns the SHA-224 hash of data.
func Sum224(data []byte) (sum [Size224]byte) {
	sha224.Sum(sum[:0], data)
	return sum
}

var sha256 = blockhash.Algorithm[uint32]{
	Package: "crypto/sha256", Magic: "sha\x03", Size: Size, Words: 8, Compress: compress,
	Initial: [8]uint32{
		0x6a09e667, 0xbb67ae85, 0x3c6ef372, 0xa54ff53a, 0x510e527f, 0x9b05688c, 0x1f83d9ab, 0x5be0cd19,
	},
}

var sha224 = blockhash.Algorithm[uint32]{
	Package: "crypto/sha256", Magic: "sha\x02", Size: Size224, Words: 8, Compress: compress,
	Initial: [8]uint32{
		0xc1059ed8, 0x367cd507, 0x3070dd17, 0xf70e5939, 0xffc00b31, 0x68581511, 0x64f98fa7, 0xbefa4fa4,
	},
}

// roundConstants holds the fractions of the cube roots of the first primes.
var roundConstants = [64]uint32{
	0x428a2f98, 0x71374491, 0xb5c0fbcf, 0xe9b5dba5, 0x3956c25b, 0x59f111f1, 0x923f82a4, 0xab1c5ed5,
	0xd807aa98, 0x12835b01, 0x243185be, 0x550c7dc3, 0x72be5d74, 0x80deb1fe, 0x9bdc06a7, 0xc19bf174,
	0xe49b69c1, 0xefbe4786, 0x0fc19dc6, 0x240ca1cc, 0x2de92c6f, 0x4a7484aa, 0x5cb0a9dc, 0x76f988da,
	0x983e5152, 0xa831c66d, 0xb00327c8, 0xbf597fc7, 0xc6e00bf3, 0xd5a79147, 0x06ca6351, 0x14292967,
	0x27b70a85, 0x2e1b2138, 0x4d2c6dfc, 0x53380d13, 0x650a7354, 0x766a0abb, 0x81c2c92e, 0x92722c85,
	0xa2bfe8a1, 0xa81a664b, 0xc24b8b70, 0xc76c51a3, 0xd192e819, 0xd6990624, 0xf40e3585, 0x106aa070,
	0x19a4c116, 0x1e376c08, 0x2748774c, 0x34b0bcb5, 0x391c0cb3, 0x4ed8aa4a, 0x5b9cca4f, 0x682e6ff3,
	0x748f82ee, 0x78a5636f, 0x84c87814, 0x8cc70208, 0x90befffa, 0xa4506ceb, 0xbef9a3f7, 0xc67178f2,
}

// round mixes one word into the state, of which it changes d and h. The caller rotates the names.
//
//mgo:inline
func round(a, b, c, d, e, f, g, h, word uint32) (newD, newH uint32) {
	h += word + (g ^ e&(f^g)) + (bits.RotateLeft32(e, -6) ^ bits.RotateLeft32(e, -11) ^ bits.RotateLeft32(e, -25))
	return d + h, h + (a&b | c&(a|b)) + (bits.RotateLeft32(a, -2) ^ bits.RotateLeft32(a, -13) ^ bits.RotateLeft32(a, -22))
}

func mgo_sha256_blocks(state *[8]uint32, data *byte, size int, constants *[64]uint32)

func compress(state *[8]uint32, blocks []byte) {
	if !cpu.Has(cpu.SHA) {
		compressPortably(state, blocks)
		return
	}
	for at := 0; at < len(blocks); at += cpu.Chunk {
		mgo_sha256_blocks(state, &blocks[at], min(len(blocks)-at, cpu.Chunk), &roundConstants)
	}
}

func compressPortably(state *[8]uint32, blocks []byte) {
	var w [64]uint32
	for ; len(blocks) >= BlockSize; blocks = blocks[BlockSize:] {
		for i, word := range blockhash.Words[uint32](blocks) {
			w[i] = bits.ReverseBytes32(word)
		}
		for i := 16; i < len(w); i++ {
			x, y := w[i-15], w[i-2]
			w[i] = w[i-16] + w[i-7] + (bits.RotateLeft32(x, -7) ^ bits.RotateLeft32(x, -18) ^ x>>3) +
				(bits.RotateLeft32(y, -17) ^ bits.RotateLeft32(y, -19) ^ y>>10)
		}
		a, b, c, d, e, f, g, h := state[0], state[1], state[2], state[3], state[4], state[5], state[6], state[7]
		for i := 0; i < len(w); i += 4 {
			d, h = round(a, b, c, d, e, f, g, h, w[i]+roundConstants[i])
			c, g = round(h, a, b, c, d, e, f, g, w[i+1]+roundConstants[i+1])
			b, f = round(g, h, a, b, c, d, e, f, w[i+2]+roundConstants[i+2])
			a, e = round(f, g, h, a, b, c, d, e, w[i+3]+roundConstants[i+3])
			a, b, c, d, e, f, g, h = e, f, g, h, a, b, c, d
		}
		for i, word := range [...]uint32{a, b, c, d, e, f, g, h} {
			state[i] += word
		}
	}
}
