// Package crc computes cyclic redundancy checks of either width, least significant bit first.
package crc

import (
	"internal/checksum"
	"internal/cpu"
	"sync"
	"unsafe"
)

// Word is the type of a check.
type Word interface{ uint32 | uint64 }

// fill sets each entry of table to the remainder of its index.
func fill[W Word](table *[256]W, polynomial W) {
	for i := range table {
		remainder := W(i)
		for range 8 {
			remainder = remainder>>1 ^ polynomial&-(remainder&1)
		}
		table[i] = remainder
	}
}

// Known is a common polynomial, which is prepared once, when first needed.
type Known[W Word] struct {
	Polynomial W
	once       sync.Once
	remainders [256]W
	factors    [4]uint64 // For mgo_crc_fold.
}

func (k *Known[W]) table() *[256]W {
	k.once.Do(func() {
		fill(&k.remainders, k.Polynomial)
		// To move the halves of a lane on by n bits is to multiply them by x^(n+64) and x^n. The product of
		// reversed polynomials comes out one bit further on, so each power is one less.
		width := 8 * int(unsafe.Sizeof(k.Polynomial))
		for i, exponent := range [...]int{128 + 63, 128 - 1, 512 + 63, 512 - 1} {
			power := W(1) << (width - 1)
			for range exponent {
				power = power>>1 ^ k.Polynomial&-(power&1)
			}
			k.factors[i] = uint64(power) << (64 - width)
		}
	})
	return &k.remainders
}

// MakeTable returns a table for the polynomial, which is shared if that is known.
func MakeTable[W Word](known *[2]Known[W], polynomial W) *[256]W {
	for i := range known {
		if known[i].Polynomial == polynomial {
			return known[i].table()
		}
	}
	table := new([256]W)
	fill(table, polynomial)
	return table
}

func mgo_crc_fold(folded *[2]uint64, data *byte, size int, factors *[4]uint64)

// Update continues a check. With a known table, carry-less multiplication first shortens the data.
func Update[W Word](known *[2]Known[W], check W, table *[256]W, p []byte) W {
	check = ^check
	for i := range known {
		for k := &known[i]; table == &k.remainders && len(p) >= 32 && cpu.Has(cpu.CarrylessMultiply); {
			folded, size := [2]uint64{uint64(check)}, min(len(p), cpu.Chunk)&^15
			mgo_crc_fold(&folded, &p[0], size, &k.factors)
			check, p = divide(0, table, (*[16]byte)(unsafe.Pointer(&folded))[:]), p[size:]
		}
	}
	return ^divide(check, table, p)
}

func divide[W Word](remainder W, table *[256]W, p []byte) W {
	for _, c := range p {
		remainder = remainder>>8 ^ table[byte(remainder)^c]
	}
	return remainder
}

// New starts a check. Its marshalled state holds a check of the table itself, so that it is not taken up
// with another polynomial.
func New[W Word](name, magic string, known *[2]Known[W], table *[256]W) *checksum.Digest {
	size := int(unsafe.Sizeof(table[0]))
	algorithm := checksum.Algorithm{Package: name, Magic: magic, Size: size, BlockSize: 1, Variant: func(b []byte) []byte {
		var entries []byte
		for _, entry := range table {
			entries = checksum.AppendBigEndian(entries, uint64(entry), size)
		}
		return checksum.AppendBigEndian(b, uint64(Update(known, 0, known[0].table(), entries)), size)
	}}
	return algorithm.New(func(s checksum.State, p []byte) checksum.State {
		return checksum.State{Low: uint64(Update(known, W(s.Low), table, p))}
	})
}
