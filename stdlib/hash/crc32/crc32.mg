// Package crc32 implements cyclic redundancy checks of 32 bits.
package crc32

import (
	"hash"
	"internal/crc"
)

// Size is the size of a check in bytes.
const Size = 4

// Common polynomials, with their bits reversed.
const (
	IEEE       = 0xedb88320 // Of Ethernet, gzip and PNG.
	Castagnoli = 0x82f63b78 // Of iSCSI.
	Koopman    = 0xeb31d82e
)

var known = &[2]crc.Known[uint32]{{Polynomial: IEEE}, {Polynomial: Castagnoli}}

// Table speeds up the check with one polynomial. It must not be changed.
type Table [256]uint32

// MakeTable returns the table of a polynomial.
func MakeTable(poly uint32) *Table { return (*Table)(crc.MakeTable(known, poly)) }

// Update returns the check of p after the bytes whose check is given.
func Update(check uint32, tab *Table, p []byte) uint32 {
	return crc.Update(known, check, (*[256]uint32)(tab), p)
}

// Checksum returns the check of data.
func Checksum(data []byte, tab *Table) uint32 { return Update(0, tab, data) }

// New starts a check.
func New(tab *Table) hash.Hash32 {
	return crc.New("hash/crc32", "crc\x01", known, (*[256]uint32)(tab))
}

// IEEETable is the table of the IEEE polynomial.
var IEEETable = MakeTable(IEEE)

// NewIEEE starts a check with the IEEE polynomial.
func NewIEEE() hash.Hash32 { return New(IEEETable) }

// ChecksumIEEE returns the check of data with the IEEE polynomial.
func ChecksumIEEE(data []byte) uint32 { return Checksum(data, IEEETable) }
