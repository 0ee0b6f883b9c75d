// Package base32 implements the base32 encodings of RFC 4648.
package base32

import (
	"internal/radix"
	"io"
	"slices"
	"strconv"
)

// Encoding is an alphabet of 32 symbols and a padding.
type Encoding struct{ alphabet radix.Alphabet }

// The standard encoding, and the one that extends hexadecimal.
var (
	StdEncoding = NewEncoding("ABCDEFGHIJKLMNOPQRSTUVWXYZ234567")
	HexEncoding = NewEncoding("0123456789ABCDEFGHIJKLMNOPQRSTUV")
)

// The usual values of padding.
const (
	StdPadding rune = '='
	NoPadding  rune = radix.NoPadding
)

// CorruptInputError is the offset of what a decoder could not accept.
type CorruptInputError int64

func (e CorruptInputError) Error() string {
	return "illegal base32 data at input byte " + strconv.FormatInt(int64(e), 10)
}

// NewEncoding returns a padded encoding with the given 32 symbols.
func NewEncoding(encoder string) *Encoding {
	if len(encoder) != 32 {
		panic("encoding alphabet is not 32-bytes long")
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
		return n/5*8 + (n%5*8+4)/5
	}
	return (n + 4) / 5 * 8
}

// DecodedLen returns the most bytes that n symbols can decode to.
func (enc *Encoding) DecodedLen(n int) int {
	if enc.unpadded() {
		return n/8*5 + n%8*5/8
	}
	return n / 8 * 5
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
	return radix.Append(dst, symbols*5/8, func(room []byte) (int, error) { return enc.Decode(room, src) })
}

// DecodeString returns the decoding of s, or as much as precedes an error.
func (enc *Encoding) DecodeString(s string) ([]byte, error) {
	return enc.AppendDecode([]byte{}, radix.Bytes(s))
}

// NewEncoder returns a writer that encodes to w. It must be closed, to write the last group.
func NewEncoder(enc *Encoding, w io.Writer) io.WriteCloser {
	return &radix.Encoder{Sink: w, GroupSize: 5, Encode: enc.AppendEncode}
}

// NewDecoder returns a reader that decodes r.
func NewDecoder(enc *Encoding, r io.Reader) io.Reader {
	return &radix.Decoder{Source: r, GroupSize: 8, SkipBreaks: true, Unpadded: enc.unpadded(), Decode: enc.AppendDecode}
}

// Encode writes EncodedLen(len(src)) bytes to dst.
func (enc *Encoding) Encode(dst, src []byte) {
	for ; len(src) > 5; dst, src = dst[8:], src[5:] {
		enc.alphabet.EncodeGroup(dst[:8], src[:5], 5, 8)
	}
	enc.alphabet.EncodeGroup(dst, src, 5, 8)
}

// Decode writes the decoding of src to dst, and returns its length. It skips line breaks, and does not
// count them in the offset of an error.
func (enc *Encoding) Decode(dst, src []byte) (n int, err error) {
	if slices.ContainsFunc(src, radix.IsLineBreak) {
		src = slices.DeleteFunc(slices.Clone(src), radix.IsLineBreak)
	}
	for start, count := 0, 8; start < len(src) && count == 8; start += 8 {
		var group uint64
		for count = 0; count < min(8, len(src)-start); count++ {
			value := enc.alphabet.Values[src[start+count]]
			if value == radix.Invalid {
				break
			}
			group |= uint64(value) << (35 - 5*count)
		}
		if count < 8 {
			if err := enc.checkEnd(src, start, count); err != nil {
				return n, err
			}
		}
		for i := 0; i < count*5/8 && isWhole(count); i, n = i+1, n+1 {
			dst[n] = byte(group >> (32 - 8*i))
		}
	}
	return n, nil
}

// isWhole reports whether some number of bytes encodes as count symbols.
func isWhole(count int) bool { return count*5%8 < 5 }

// checkEnd checks what follows a group of fewer than eight symbols.
func (enc *Encoding) checkEnd(src []byte, start, count int) error {
	at := start + count
	switch {
	case at == len(src) && enc.unpadded():
		return nil
	case at == len(src):
		return CorruptInputError(start)
	case count < 2 || rune(src[at]) != enc.alphabet.Padding || len(src)-at > 8:
		return CorruptInputError(at)
	case len(src) < start+8:
		return CorruptInputError(len(src))
	}
	for i := at + 1; i < start+8; i++ {
		if src[i] != src[at] {
			return CorruptInputError(i - 1)
		}
	}
	if !isWhole(count) {
		return CorruptInputError(at)
	}
	return nil
}
