// Package crc computes cyclic redundancy checks of either width, least significant bit first.
package crc

import (
	"internal/checksum"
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

// Known is a common polynomial, whose tables are built once, when first needed.
type Known[W Word] struct {
	Polynomial W
	// Entry i of slice k is the remainder of byte i followed by k zero bytes.
	slices                [16][256]W
	firstOnce, othersOnce sync.Once
}

func (k *Known[W]) table() *[256]W {
	k.firstOnce.Do(func() { fill(&k.slices[0], k.Polynomial) })
	return &k.slices[0]
}

func (k *Known[W]) fillOthers() {
	for n := 1; n < len(k.slices); n++ {
		for i, remainder := range k.slices[n-1][:] {
			k.slices[n][i] = remainder>>8 ^ k.slices[0][byte(remainder)]
		}
	}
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

// Update continues a check. With a known table it takes sixteen bytes at a step.
func Update[W Word](known *[2]Known[W], check W, table *[256]W, p []byte) W {
	check = ^check
	for i := range known {
		if k := &known[i]; table == &k.slices[0] && len(p) >= 16 {
			k.othersOnce.Do(k.fillOthers)
			for ; len(p) >= 16; p = p[16:] {
				words := (*[2]uint64)(unsafe.Pointer(&p[0]))
				first, second := words[0]^uint64(check), words[1]
				check = 0
				for n := range 8 {
					check ^= k.slices[15-n][byte(first>>(8*n))] ^ k.slices[7-n][byte(second>>(8*n))]
				}
			}
		}
	}
	for _, c := range p {
		check = check>>8 ^ table[byte(check)^c]
	}
	return ^check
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
