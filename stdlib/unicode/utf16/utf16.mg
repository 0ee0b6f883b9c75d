// Package utf16 converts between runes and UTF-16 code units.
package utf16

import "unicode/utf8"

const (
	highSurrogates = 0xD800
	lowSurrogates  = 0xDC00
	firstPaired    = 0x10000
)

// IsSurrogate reports whether r can be half of a surrogate pair.
func IsSurrogate(r rune) bool { return r&^0x7FF == highSurrogates }

// DecodeRune joins a surrogate pair. It returns U+FFFD for anything else.
func DecodeRune(r1, r2 rune) rune {
	if r1&^0x3FF != highSurrogates || r2&^0x3FF != lowSurrogates {
		return utf8.RuneError
	}
	return firstPaired + (r1&0x3FF<<10 | r2&0x3FF)
}

// EncodeRune splits r into a surrogate pair. It returns U+FFFD twice if r does not take one.
func EncodeRune(r rune) (r1, r2 rune) {
	if RuneLen(r) != 2 {
		return utf8.RuneError, utf8.RuneError
	}
	r -= firstPaired
	return highSurrogates | r>>10, lowSurrogates | r&0x3FF
}

// RuneLen returns the number of units that encode r, or -1 if it has no encoding.
func RuneLen(r rune) int {
	switch {
	case !utf8.ValidRune(r):
		return -1
	case r < firstPaired:
		return 1
	}
	return 2
}

// AppendRune appends the encoding of r, or of U+FFFD if r is not valid.
func AppendRune(a []uint16, r rune) []uint16 {
	switch RuneLen(r) {
	case 1:
		return append(a, uint16(r))
	case 2:
		high, low := EncodeRune(r)
		return append(a, uint16(high), uint16(low))
	}
	return append(a, utf8.RuneError)
}

// Encode returns the encoding of s.
func Encode(s []rune) []uint16 {
	units := make([]uint16, 0, len(s))
	for _, r := range s {
		units = AppendRune(units, r)
	}
	return units
}

// Decode returns the runes that s encodes. A lone surrogate becomes U+FFFD.
func Decode(s []uint16) []rune {
	runes := make([]rune, 0, len(s))
	for i := 0; i < len(s); i++ {
		r := rune(s[i])
		if IsSurrogate(r) {
			if i+1 == len(s) {
				r = utf8.RuneError
			} else if r = DecodeRune(r, rune(s[i+1])); r != utf8.RuneError {
				i++
			}
		}
		runes = append(runes, r)
	}
	return runes
}
