// Package hex encodes bytes as hexadecimal digits.
package hex

import (
	"errors"
	"fmt"
	"internal/radix"
	"io"
	"slices"
	"unsafe"
)

// ErrLength says that the input has an odd number of digits.
var ErrLength = errors.New("encoding/hex: odd length hex string")

// InvalidByteError is a byte of the input that is not a digit.
type InvalidByteError byte

func (e InvalidByteError) Error() string {
	return fmt.Sprintf("encoding/hex: invalid byte: %#U", rune(e))
}

// EncodedLen returns the length of the encoding of n bytes.
func EncodedLen(n int) int { return 2 * n }

// DecodedLen returns the number of bytes that x digits decode to.
func DecodedLen(x int) int { return x / 2 }

// digit and value compute, and look nothing up, so that their loops can use vectors.
func digit(value byte) byte {
	if value < 10 {
		return '0' + value
	}
	return 'a' - 10 + value
}

func value(digit byte) byte { return digit&15 + 9*(digit>>6) }

func isDigit(c byte) bool { return c-'0' < 10 || c|0x20-'a' < 6 }

func allDigits(src []byte) bool {
	var others byte
	for _, c := range src {
		if !isDigit(c) {
			others |= 1
		}
	}
	return others == 0
}

// pairs views b as little-endian pairs of digits.
func pairs(b []byte) []uint16 {
	return unsafe.Slice((*uint16)(unsafe.Pointer(unsafe.SliceData(b))), len(b)/2)
}

// Encode writes the encoding of src to dst, and returns its length.
func Encode(dst, src []byte) int {
	out := pairs(dst[: 2*len(src) : len(dst)])[:len(src)]
	for i, c := range src {
		out[i] = uint16(digit(c>>4)) | uint16(digit(c&15))<<8
	}
	return 2 * len(src)
}

// AppendEncode appends the encoding of src.
func AppendEncode(dst, src []byte) []byte {
	start := len(dst)
	dst = slices.Grow(dst, 2*len(src))[:start+2*len(src)]
	Encode(dst[start:], src)
	return dst
}

// EncodeToString returns the encoding of src.
func EncodeToString(src []byte) string { return radix.String(AppendEncode(nil, src)) }

// Decode writes the decoding of src to dst, or as much as precedes an error, and returns its length.
func Decode(dst, src []byte) (n int, err error) {
	if !allDigits(src) {
		bad := slices.IndexFunc(src, func(c byte) bool { return !isDigit(c) })
		src, err = src[:bad], InvalidByteError(src[bad])
	} else if len(src)%2 == 1 {
		err = ErrLength
	}
	in := pairs(src)
	out := dst[:len(in):len(dst)]
	for i, pair := range in {
		out[i] = value(byte(pair))<<4 | value(byte(pair>>8))
	}
	return len(src) / 2, err
}

// AppendDecode appends the decoding of src, or as much as precedes an error.
func AppendDecode(dst, src []byte) ([]byte, error) {
	return radix.Append(dst, len(src)/2, func(room []byte) (int, error) { return Decode(room, src) })
}

// DecodeString returns the decoding of s, or as much as precedes an error.
func DecodeString(s string) ([]byte, error) { return AppendDecode([]byte{}, radix.Bytes(s)) }

// NewEncoder returns a writer that encodes to w.
func NewEncoder(w io.Writer) io.Writer {
	return &radix.Encoder{Sink: w, GroupSize: 1, Encode: AppendEncode}
}

// NewDecoder returns a reader that decodes r.
func NewDecoder(r io.Reader) io.Reader {
	return &radix.Decoder{Source: r, GroupSize: 2, Unpadded: true, Decode: func(dst, src []byte) ([]byte, error) {
		dst, err := AppendDecode(dst, src)
		if err == ErrLength {
			err = io.ErrUnexpectedEOF
		}
		return dst, err
	}}
}
