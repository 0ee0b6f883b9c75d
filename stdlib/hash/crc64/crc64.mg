// Package crc64 implements cyclic redundancy checks of 64 bits.
package crc64

import (
	"hash"
	"internal/crc"
)

// Size is the size of a check in bytes.
const Size = 8

// Common polynomials, with their bits reversed.
const (
	ISO  = 0xD800000000000000 // Of ISO 3309.
	ECMA = 0xC96C5795D7870F42 // Of ECMA 182.
)

var known = &[2]crc.Known[uint64]{{Polynomial: ISO}, {Polynomial: ECMA}}

// Table speeds up the check with one polynomial. It must not be changed.
type Table [256]uint64

// MakeTable returns the table of a polynomial.
func MakeTable(poly uint64) *Table { return (*Table)(crc.MakeTable(known, poly)) }

// Update returns the check of p after the bytes whose check is given.
func Update(check uint64, tab *Table, p []byte) uint64 {
	return crc.Update(known, check, (*[256]uint64)(tab), p)
}

// Checksum returns the check of data.
func Checksum(data []byte, tab *Table) uint64 { return Update(0, tab, data) }

// New starts a check.
func New(tab *Table) hash.Hash64 {
	return crc.New("hash/crc64", "crc\x02", known, (*[256]uint64)(tab))
}
