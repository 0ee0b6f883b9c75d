// Package binary converts between numbers and bytes: integers of either byte order, values of fixed
// size, and varints.
package binary

import (
	"math/bits"
	"unsafe"
)

// ByteOrder reads and writes integers at the start of a slice.
type ByteOrder interface {
	Uint16([]byte) uint16
	Uint32([]byte) uint32
	Uint64([]byte) uint64
	PutUint16([]byte, uint16)
	PutUint32([]byte, uint32)
	PutUint64([]byte, uint64)
	String() string
}

// AppendByteOrder appends integers to a slice.
type AppendByteOrder interface {
	AppendUint16([]byte, uint16) []byte
	AppendUint32([]byte, uint32) []byte
	AppendUint64([]byte, uint64) []byte
	String() string
}

// The byte orders. The processor's own is little-endian.
var (
	LittleEndian littleEndian
	BigEndian    bigEndian
	NativeEndian nativeEndian
)

type (
	littleEndian struct{}
	bigEndian    struct{}
	nativeEndian struct{ littleEndian }
)

// at returns the integer that b starts with, in the processor's order.
func at[T any](b []byte) *T {
	_ = b[unsafe.Sizeof(*new(T))-1]
	return (*T)(unsafe.Pointer(&b[0]))
}

func appendNative[T any](b []byte, v T) []byte {
	return append(b, unsafe.Slice((*byte)(unsafe.Pointer(&v)), unsafe.Sizeof(v))...)
}

func (littleEndian) Uint16(b []byte) uint16 { return *at[uint16](b) }
func (littleEndian) Uint32(b []byte) uint32 { return *at[uint32](b) }
func (littleEndian) Uint64(b []byte) uint64 { return *at[uint64](b) }

func (littleEndian) PutUint16(b []byte, v uint16) { *at[uint16](b) = v }
func (littleEndian) PutUint32(b []byte, v uint32) { *at[uint32](b) = v }
func (littleEndian) PutUint64(b []byte, v uint64) { *at[uint64](b) = v }

func (littleEndian) AppendUint16(b []byte, v uint16) []byte { return appendNative(b, v) }
func (littleEndian) AppendUint32(b []byte, v uint32) []byte { return appendNative(b, v) }
func (littleEndian) AppendUint64(b []byte, v uint64) []byte { return appendNative(b, v) }

func (bigEndian) Uint16(b []byte) uint16 { return bits.ReverseBytes16(*at[uint16](b)) }
func (bigEndian) Uint32(b []byte) uint32 { return bits.ReverseBytes32(*at[uint32](b)) }
func (bigEndian) Uint64(b []byte) uint64 { return bits.ReverseBytes64(*at[uint64](b)) }

func (bigEndian) PutUint16(b []byte, v uint16) { *at[uint16](b) = bits.ReverseBytes16(v) }
func (bigEndian) PutUint32(b []byte, v uint32) { *at[uint32](b) = bits.ReverseBytes32(v) }
func (bigEndian) PutUint64(b []byte, v uint64) { *at[uint64](b) = bits.ReverseBytes64(v) }

func (bigEndian) AppendUint16(b []byte, v uint16) []byte {
	return appendNative(b, bits.ReverseBytes16(v))
}
func (bigEndian) AppendUint32(b []byte, v uint32) []byte {
	return appendNative(b, bits.ReverseBytes32(v))
}
func (bigEndian) AppendUint64(b []byte, v uint64) []byte {
	return appendNative(b, bits.ReverseBytes64(v))
}

func (littleEndian) String() string   { return "LittleEndian" }
func (littleEndian) GoString() string { return "binary.LittleEndian" }
func (bigEndian) String() string      { return "BigEndian" }
func (bigEndian) GoString() string    { return "binary.BigEndian" }
func (nativeEndian) String() string   { return "NativeEndian" }
func (nativeEndian) GoString() string { return "binary.NativeEndian" }
