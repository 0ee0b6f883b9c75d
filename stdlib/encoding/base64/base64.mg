// Package base64 implements the base64 encodings of RFC 4648.
package base64

import (
	"internal/radix"
	"io"
	"slices"
	"strconv"
)

// Encoding is an alphabet of 64 symbols and a padding.
type Encoding struct {
	alphabet radix.Alphabet
	strict   bool
}

const lettersAndDigits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789"

// The standard encoding and the one for URLs, each with and without padding.
var (
	StdEncoding    = NewEncoding(lettersAndDigits + "+/")
	URLEncoding    = NewEncoding(lettersAndDigits + "-_")
	RawStdEncoding = StdEncoding.WithPadding(NoPadding)
	RawURLEncoding = URLEncoding.WithPadding(NoPadding)
)

// The usual values of padding.
const (
	StdPadding rune = '='
	NoPadding  rune = radix.NoPadding
)

// CorruptInputError is the offset of what a decoder could not accept.
type CorruptInputError int64

func (e CorruptInputError) Error() string {
	return "illegal base64 data at input byte " + strconv.FormatInt(int64(e), 10)
}

// NewEncoding returns a padded encoding with the given 64 symbols.
func NewEncoding(encoder string) *Encoding {
	if len(encoder) != 64 {
		panic("encoding alphabet is not 64-bytes long")
	}
	enc := new(Encoding)
	enc.alphabet.Set(encoder)
	return enc
}

// WithPadding returns a copy of enc with another padding, or with NoPadding.
func (enc Encoding) WithPadding(padding rune) *Encoding {
	enc.alphabet.SetPadding(padding)
	return &enc
}

func (enc *Encoding) unpadded() bool { return enc.alphabet.Padding == NoPadding }

// EncodedLen returns the length of the encoding of n bytes.
func (enc *Encoding) EncodedLen(n int) int {
	if enc.unpadded() {
		return n/3*4 + (n%3*8+5)/6
	}
	return (n + 2) / 3 * 4
}

// DecodedLen returns the most bytes that n symbols can decode to.
func (enc *Encoding) DecodedLen(n int) int {
	if enc.unpadded() {
		return n/4*3 + n%4*6/8
	}
	return n / 4 * 3
}

// AppendEncode appends the encoding of src.
func (enc *Encoding) AppendEncode(dst, src []byte) []byte {
	size := enc.EncodedLen(len(src))
	dst = slices.Grow(dst, size)
	enc.Encode(dst[len(dst):len(dst)+size], src)
	return dst[:len(dst)+size]
}

// EncodeToString returns the encoding of src.
func (enc *Encoding) EncodeToString(src []byte) string {
	return radix.String(enc.AppendEncode(nil, src))
}

// AppendDecode appends the decoding of src, or as much as precedes an error.
func (enc *Encoding) AppendDecode(dst, src []byte) ([]byte, error) {
	symbols := len(src)
	for symbols > 0 && rune(src[symbols-1]) == enc.alphabet.Padding {
		symbols--
	}
	return radix.Append(dst, symbols*6/8, func(room []byte) (int, error) { return enc.Decode(room, src) })
}

// DecodeString returns the decoding of s, or as much as precedes an error.
func (enc *Encoding) DecodeString(s string) ([]byte, error) {
	return enc.AppendDecode([]byte{}, radix.Bytes(s))
}

// NewEncoder returns a writer that encodes to w. It must be closed, to write the last group.
func NewEncoder(enc *Encoding, w io.Writer) io.WriteCloser {
	return &radix.Encoder{Sink: w, GroupSize: 3, Encode: enc.AppendEncode}
}

// NewDecoder returns a reader that decodes r.
func NewDecoder(enc *Encoding, r io.Reader) io.Reader {
	return &radix.Decoder{Source: r, GroupSize: 4, SkipBreaks: true, Unpadded: enc.unpadded(), Decode: enc.AppendDecode}
}

// Strict returns a copy of enc that refuses a last symbol whose spare bits are not zero.
func (enc Encoding) Strict() *Encoding {
	enc.strict = true
	return &enc
}

// Encode writes EncodedLen(len(src)) bytes to dst.
func (enc *Encoding) Encode(dst, src []byte) {
	symbols := &enc.alphabet.Symbols
	for ; len(src) >= 3; dst, src = dst[4:], src[3:] {
		group := uint(src[0])<<16 | uint(src[1])<<8 | uint(src[2])
		*(*[4]byte)(dst) = [4]byte{symbols[group>>18], symbols[group>>12&63], symbols[group>>6&63], symbols[group&63]}
	}
	enc.alphabet.EncodeGroup(dst, src, 6, 4)
}

// Decode writes the decoding of src to dst, and returns its length. It skips line breaks.
func (enc *Encoding) Decode(dst, src []byte) (n int, err error) {
	values := &enc.alphabet.Values
	for at := 0; at < len(src) && err == nil; {
		for ; at+4 <= len(src); at, n = at+4, n+3 {
			in := (*[4]byte)(src[at:])
			a, b, c, d := values[in[0]], values[in[1]], values[in[2]], values[in[3]]
			if a|b|c|d == radix.Invalid {
				break
			}
			*(*[3]byte)(dst[n:]) = [3]byte{a<<2 | b>>4, b<<4 | c>>2, c<<6 | d}
		}
		var size int
		at, size, err = enc.decodeGroup(dst[n:], src, at)
		n += size
	}
	return n, err
}

func skipBreaks(src []byte, at int) int {
	for at < len(src) && radix.IsLineBreak(src[at]) {
		at++
	}
	return at
}

// decodeGroup decodes a group that may be short, or hold line breaks or mistakes.
func (enc *Encoding) decodeGroup(dst, src []byte, at int) (next, size int, err error) {
	group, count := 0, 0
	for ; count < 4; count, at = count+1, at+1 {
		if at = skipBreaks(src, at); at == len(src) || enc.alphabet.Values[src[at]] == radix.Invalid {
			break
		}
		group |= int(enc.alphabet.Values[src[at]]) << (18 - 6*count)
	}
	switch {
	case count == 4:
	case at == len(src) && count == 0:
		return at, 0, nil
	case at == len(src):
		if count == 1 || !enc.unpadded() {
			return at, 0, CorruptInputError(at - count)
		}
	case count < 2 || rune(src[at]) != enc.alphabet.Padding:
		return at, 0, CorruptInputError(at)
	default:
		if at = skipBreaks(src, at+1); count == 2 {
			if at == len(src) {
				return at, 0, CorruptInputError(at)
			}
			if rune(src[at]) != enc.alphabet.Padding {
				return at, 0, CorruptInputError(at - 1)
			}
			at = skipBreaks(src, at+1)
		}
		if at < len(src) {
			err = CorruptInputError(at)
		}
	}
	size = count - 1
	if enc.strict && group&(0xFFFFFF>>(8*size)) != 0 {
		return at, 0, CorruptInputError(at - (4 - count))
	}
	for i := range size {
		dst[i] = byte(group >> (16 - 8*i))
	}
	return at, size, err
}
