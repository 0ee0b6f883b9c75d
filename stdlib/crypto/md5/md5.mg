// Package md5 implements MD5, of RFC 1321. It is broken: collisions can be made.
package md5

import (
	"crypto"
	"hash"
	"internal/blockhash"
	"math/bits"
)

// The sizes of a hash and of a block, in bytes.
const (
	Size      = 16
	BlockSize = 64
)

func init() {
	crypto.RegisterHash(crypto.MD5, New)
}

// New starts an MD5 hash.
func New() hash.Hash { return md5.New() }

// Sum returns the MD5 hash of data.
func Sum(data []byte) (sum [Size]byte) {
	md5.Sum(sum[:0], data)
	return sum
}

var md5 = blockhash.Algorithm[uint32]{
	Package: "crypto/md5", Magic: "md5\x01", Size: Size, Words: 4, Compress: compress, LittleEndian: true,
	Initial: [8]uint32{
		0x67452301, 0xefcdab89, 0x98badcfe, 0x10325476,
	},
}

// sines holds the fractions of |sin 1| to |sin 64|.
var sines = [4][16]uint32{
	{
		0xd76aa478, 0xe8c7b756, 0x242070db, 0xc1bdceee, 0xf57c0faf, 0x4787c62a, 0xa8304613, 0xfd469501,
		0x698098d8, 0x8b44f7af, 0xffff5bb1, 0x895cd7be, 0x6b901122, 0xfd987193, 0xa679438e, 0x49b40821,
	},
	{
		0xf61e2562, 0xc040b340, 0x265e5a51, 0xe9b6c7aa, 0xd62f105d, 0x02441453, 0xd8a1e681, 0xe7d3fbc8,
		0x21e1cde6, 0xc33707d6, 0xf4d50d87, 0x455a14ed, 0xa9e3e905, 0xfcefa3f8, 0x676f02d9, 0x8d2a4c8a,
	},
	{
		0xfffa3942, 0x8771f681, 0x6d9d6122, 0xfde5380c, 0xa4beea44, 0x4bdecfa9, 0xf6bb4b60, 0xbebfbc70,
		0x289b7ec6, 0xeaa127fa, 0xd4ef3085, 0x04881d05, 0xd9d4d039, 0xe6db99e5, 0x1fa27cf8, 0xc4ac5665,
	},
	{
		0xf4292244, 0x432aff97, 0xab9423a7, 0xfc93a039, 0x655b59c3, 0x8f0ccc92, 0xffeff47d, 0x85845dd1,
		0x6fa87e4f, 0xfe2ce6e0, 0xa3014314, 0x4e0811a1, 0xf7537e82, 0xbd3af235, 0x2ad7d2bb, 0xeb86d391,
	},
}

// stage runs sixteen rounds, which take the words from first on, a stride apart.
//
//mgo:inline
func stage(a, b, c, d uint32, words, sines *[16]uint32, first, stride int, turns [4]int, mix func(b, c, d uint32) uint32) (_, _, _, _ uint32) {
	for i := 0; i < 16; i += 4 {
		a = b + bits.RotateLeft32(a+sines[i]+words[(first+i*stride)&15]+mix(b, c, d), turns[0])
		d = a + bits.RotateLeft32(d+sines[i+1]+words[(first+(i+1)*stride)&15]+mix(a, b, c), turns[1])
		c = d + bits.RotateLeft32(c+sines[i+2]+words[(first+(i+2)*stride)&15]+mix(d, a, b), turns[2])
		b = c + bits.RotateLeft32(b+sines[i+3]+words[(first+(i+3)*stride)&15]+mix(c, d, a), turns[3])
	}
	return a, b, c, d
}

func compress(state *[8]uint32, blocks []byte) {
	for ; len(blocks) >= BlockSize; blocks = blocks[BlockSize:] {
		w := blockhash.Words[uint32](blocks)
		a, b, c, d := state[0], state[1], state[2], state[3]
		a, b, c, d = stage(a, b, c, d, w, &sines[0], 0, 1, [4]int{7, 12, 17, 22}, func(b, c, d uint32) uint32 { return d ^ b&(c^d) })
		a, b, c, d = stage(a, b, c, d, w, &sines[1], 1, 5, [4]int{5, 9, 14, 20}, func(b, c, d uint32) uint32 { return c&^d + b&d })
		a, b, c, d = stage(a, b, c, d, w, &sines[2], 5, 3, [4]int{4, 11, 16, 23}, func(b, c, d uint32) uint32 { return b ^ (c ^ d) })
		a, b, c, d = stage(a, b, c, d, w, &sines[3], 0, 7, [4]int{6, 10, 15, 21}, func(b, c, d uint32) uint32 { return c ^ (b | ^d) })
		for i, word := range [...]uint32{a, b, c, d} {
			state[i] += word
		}
	}
}
