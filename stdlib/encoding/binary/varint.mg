package binary

import (
	"errors"
	"io"
)

// A varint holds seven bits a byte, lowest first, and sets the top bit of all bytes but its last.
// These are the most bytes that one can take.
const (
	MaxVarintLen16 = 3
	MaxVarintLen32 = 5
	MaxVarintLen64 = 10
)

var errOverflow = errors.New("binary: varint overflows a 64-bit integer")

// zigzag moves the sign to the lowest bit, so that small negative numbers are short too.
func zigzag(x int64) uint64   { return uint64(x<<1 ^ x>>63) }
func unzigzag(u uint64) int64 { return int64(u>>1) ^ -int64(u&1) }

// AppendUvarint appends x as a varint.
func AppendUvarint(buf []byte, x uint64) []byte {
	for ; x > 0x7f; x >>= 7 {
		buf = append(buf, byte(x)|0x80)
	}
	return append(buf, byte(x))
}

// AppendVarint appends x as a signed varint.
func AppendVarint(buf []byte, x int64) []byte { return AppendUvarint(buf, zigzag(x)) }

// PutUvarint writes x as a varint and returns its length. It panics if buf is too short.
func PutUvarint(buf []byte, x uint64) int {
	length := len(AppendUvarint(buf[:0:len(buf)], x))
	_ = buf[length-1]
	return length
}

// PutVarint is like PutUvarint, for a signed varint.
func PutVarint(buf []byte, x int64) int { return PutUvarint(buf, zigzag(x)) }

// Uvarint returns the varint that buf starts with, and its length. The length is 0 if buf is too
// short, and minus the number of bytes read if the value overflows.
func Uvarint(buf []byte) (uint64, int) {
	var x uint64
	for i, b := range buf {
		if i == MaxVarintLen64 || i == MaxVarintLen64-1 && 1 < b && b < 0x80 {
			return 0, -i - 1
		}
		if x |= uint64(b&0x7f) << (7 * i); b < 0x80 {
			return x, i + 1
		}
	}
	return 0, 0
}

// Varint is like Uvarint, for a signed varint.
func Varint(buf []byte) (int64, int) {
	u, length := Uvarint(buf)
	return unzigzag(u), length
}

// ReadUvarint reads a varint. The error is io.EOF only if there was no byte at all.
func ReadUvarint(r io.ByteReader) (uint64, error) {
	var x uint64
	for i := 0; ; i++ {
		b, err := r.ReadByte()
		switch {
		case err == io.EOF && i > 0:
			return x, io.ErrUnexpectedEOF
		case err != nil:
			return x, err
		case i == MaxVarintLen64-1 && b > 1:
			return x, errOverflow
		}
		if x |= uint64(b&0x7f) << (7 * i); b < 0x80 {
			return x, nil
		}
	}
}

// ReadVarint is like ReadUvarint, for a signed varint.
func ReadVarint(r io.ByteReader) (int64, error) {
	u, err := ReadUvarint(r)
	return unzigzag(u), err
}
