// Package utf8 converts between runes and their UTF-8 encoding.
package utf8

import (
	"internal/abi"
	"unsafe"
)

// The limits of the encoding.
const (
	RuneError = '\uFFFD'     // Stands for input that is not valid.
	RuneSelf  = 0x80         // Runes below this are one byte, equal to the rune.
	MaxRune   = '\U0010FFFF' // The last code point.
	UTFMax    = 4            // The longest encoding, in bytes.
)

const (
	firstSurrogate = 0xD800
	lastSurrogate  = 0xDFFF
)

func view(p []byte) string { return unsafe.String(unsafe.SliceData(p), len(p)) }

// RuneStart reports whether b is not a continuation byte.
func RuneStart(b byte) bool { return b&0xC0 != 0x80 }

// ValidRune reports whether r is a code point other than a surrogate.
func ValidRune(r rune) bool {
	return uint32(r) < firstSurrogate || lastSurrogate < r && r <= MaxRune
}

// RuneLen returns the length of r's encoding, or -1 if it has none.
func RuneLen(r rune) int {
	switch {
	case !ValidRune(r):
		return -1
	case r < 1<<7:
		return 1
	case r < 1<<11:
		return 2
	case r < 1<<16:
		return 3
	}
	return 4
}

// DecodeRune is DecodeRuneInString for bytes.
func DecodeRune(p []byte) (r rune, size int) { return DecodeRuneInString(view(p)) }

// DecodeRuneInString returns the first rune of s and its length. That is (RuneError, 1) for an
// invalid encoding, and (RuneError, 0) for an empty string.
func DecodeRuneInString(s string) (r rune, size int) {
	if len(s) > 0 && s[0] < RuneSelf {
		return rune(s[0]), 1
	}
	return decodeLong(s)
}

func decodeLong(s string) (rune, int) {
	if len(s) < 2 || RuneStart(s[1]) {
		return RuneError, min(len(s), 1)
	}
	lead := rune(s[0])
	r := rune(s[1] & 0x3F)
	if lead < 0xE0 {
		if lead < 0xC2 {
			return RuneError, 1
		}
		return lead&0x1F<<6 | r, 2
	}
	if len(s) < 3 || RuneStart(s[2]) {
		return RuneError, 1
	}
	r = r<<6 | rune(s[2]&0x3F)
	if lead < 0xF0 {
		if r |= lead & 0x0F << 12; r < 1<<11 || !ValidRune(r) {
			return RuneError, 1
		}
		return r, 3
	}
	if len(s) < 4 || RuneStart(s[3]) {
		return RuneError, 1
	}
	if r = lead&0x0F<<18 | r<<6 | rune(s[3]&0x3F); r < 1<<16 || r > MaxRune {
		return RuneError, 1
	}
	return r, 4
}

// DecodeLastRune is DecodeLastRuneInString for bytes.
func DecodeLastRune(p []byte) (r rune, size int) { return DecodeLastRuneInString(view(p)) }

// DecodeLastRuneInString returns the last rune of s and its length, with errors as for
// DecodeRuneInString.
func DecodeLastRuneInString(s string) (r rune, size int) {
	for n := 1; n <= min(len(s), UTFMax); n++ {
		if RuneStart(s[len(s)-n]) {
			if r, size = DecodeRuneInString(s[len(s)-n:]); size == n {
				return r, size
			}
			break
		}
	}
	return RuneError, min(len(s), 1)
}

// FullRune is FullRuneInString for bytes.
func FullRune(p []byte) bool { return FullRuneInString(view(p)) }

// FullRuneInString reports whether more bytes could not change how the first rune of s decodes.
func FullRuneInString(s string) bool {
	if len(s) == 0 {
		return false
	}
	if len(s) >= UTFMax || s[0] < 0xC2 || s[0] > 0xF4 {
		return true
	}
	if len(s) == 1 {
		return false
	}
	// After the second byte any continuation will do, so try to finish the rune.
	padded := [UTFMax]byte{0x80, 0x80, 0x80, 0x80}
	copy(padded[:], s)
	_, size := DecodeRune(padded[:])
	return size <= len(s)
}

// EncodeRune writes r to p, which must have room, and returns the length. An invalid rune is
// written as RuneError.
func EncodeRune(p []byte, r rune) int {
	if uint32(r) < RuneSelf {
		p[0] = byte(r)
		return 1
	}
	return encodeLong(p, r)
}

func encodeLong(p []byte, r rune) int {
	if !ValidRune(r) {
		r = RuneError
	}
	switch {
	case r < 1<<11:
		p[1], p[0] = continuation(r), 0xC0|byte(r>>6)
		return 2
	case r < 1<<16:
		p[2], p[1], p[0] = continuation(r), continuation(r>>6), 0xE0|byte(r>>12)
		return 3
	}
	p[3], p[2], p[1], p[0] = continuation(r), continuation(r>>6), continuation(r>>12), 0xF0|byte(r>>18)
	return 4
}

func continuation(r rune) byte { return 0x80 | byte(r)&0x3F }

// AppendRune appends the encoding of r to p.
func AppendRune(p []byte, r rune) []byte {
	if uint32(r) < RuneSelf {
		return append(p, byte(r))
	}
	return appendLong(p, r)
}

func appendLong(p []byte, r rune) []byte {
	var b [UTFMax]byte
	switch encodeLong(b[:], r) {
	case 2:
		return append(p, b[0], b[1])
	case 3:
		return append(p, b[0], b[1], b[2])
	}
	return append(p, b[0], b[1], b[2], b[3])
}

// asciiPrefix counts the bytes before the first that is not ASCII.
func asciiPrefix(s string) int {
	i := 0
	for ; i+16 <= len(s); i += 16 {
		if high := abi.HighBits(unsafe.Add(unsafe.Pointer(unsafe.StringData(s)), i)); high != 0 {
			return i + abi.TrailingZeros(high)
		}
	}
	for i < len(s) && s[i] < RuneSelf {
		i++
	}
	return i
}

// RuneCount is RuneCountInString for bytes.
func RuneCount(p []byte) int { return RuneCountInString(view(p)) }

// RuneCountInString counts the runes of s. Each invalid byte counts as one.
func RuneCountInString(s string) (n int) {
	n = asciiPrefix(s)
	for i := n; i < len(s); n++ {
		_, size := DecodeRuneInString(s[i:])
		i += size
	}
	return n
}

// Valid is ValidString for bytes.
func Valid(p []byte) bool { return ValidString(view(p)) }

// ValidString reports whether all of s is valid UTF-8.
func ValidString(s string) bool {
	for len(s) > 0 {
		if s[0] < RuneSelf {
			s = s[asciiPrefix(s):]
			continue
		}
		_, size := decodeLong(s)
		if size == 1 {
			return false
		}
		s = s[size:]
	}
	return true
}
