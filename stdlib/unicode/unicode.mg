// Package unicode tests the properties of code points, and changes their case.
package unicode

import "internal/ucd"

// Notable code points.
const (
	MaxRune         = '\U0010FFFF'
	ReplacementChar = '\uFFFD' // Stands for something invalid.
	MaxASCII        = '\u007F'
	MaxLatin1       = '\u00FF'
)

// RangeTable is a set of code points, as ranges that are in order and do not overlap.
type RangeTable struct {
	R16         []Range16
	R32         []Range32 // Only for what does not fit 16 bits.
	LatinOffset int       // How many of R16 end within Latin-1.
}

// Range16 is every Stride'th code point from Lo to Hi, inclusive.
type Range16 struct{ Lo, Hi, Stride uint16 }

// Range32 is Range16 for larger code points.
type Range32 struct{ Lo, Hi, Stride uint32 }

// GraphicRanges holds what IsGraphic accepts.
var GraphicRanges = []*RangeTable{L, M, N, P, S, Zs}

// PrintRanges holds what IsPrint accepts, except for the space.
var PrintRanges = []*RangeTable{L, M, N, P, S}

// firstReaching returns the first of n ascending limits that is at least r, or n.
//
//mgo:inline
func firstReaching(n int, r rune, limit func(int) uint32) int {
	lo := 0
	for lo < n {
		if mid := (lo + n) >> 1; limit(mid) < uint32(r) {
			lo = mid + 1
		} else {
			n = mid
		}
	}
	return lo
}

// Is reports whether r is in the table.
func Is(rangeTab *RangeTable, r rune) bool {
	var found Range32
	narrow, wide := rangeTab.R16, rangeTab.R32
	if i := firstReaching(len(narrow), r, func(i int) uint32 { return uint32(narrow[i].Hi) }); i < len(narrow) {
		found = Range32{Lo: uint32(narrow[i].Lo), Stride: uint32(narrow[i].Stride)}
	} else if i := firstReaching(len(wide), r, func(i int) uint32 { return wide[i].Hi }); i < len(wide) {
		found = wide[i]
	} else {
		return false
	}
	return found.Lo <= uint32(r) && (found.Stride == 1 || (uint32(r)-found.Lo)%found.Stride == 0)
}

// In reports whether r is in any of the tables.
func In(r rune, ranges ...*RangeTable) bool {
	for _, table := range ranges {
		if Is(table, r) {
			return true
		}
	}
	return false
}

// IsOneOf is In with its arguments the other way round.
func IsOneOf(ranges []*RangeTable, r rune) bool { return In(r, ranges...) }

// IsControl reports whether r is in category Cc.
func IsControl(r rune) bool { return ucd.Cc.Contain(r) }

// IsDigit reports whether r is a decimal digit, in any script.
func IsDigit(r rune) bool { return ucd.Nd.Contain(r) }

// IsGraphic reports whether r is a letter, mark, number, punctuation, symbol or space.
func IsGraphic(r rune) bool { return (ucd.Visible | ucd.Zs).Contain(r) }

// IsPrint is IsGraphic with no space but U+0020.
func IsPrint(r rune) bool { return r == ' ' || ucd.Visible.Contain(r) }

// IsLetter reports whether r is in category L.
func IsLetter(r rune) bool { return ucd.Letters.Contain(r) }

// IsLower reports whether r is a lower-case letter.
func IsLower(r rune) bool { return ucd.Ll.Contain(r) }

// IsUpper reports whether r is an upper-case letter.
func IsUpper(r rune) bool { return ucd.Lu.Contain(r) }

// IsTitle reports whether r is a title-case letter.
func IsTitle(r rune) bool { return ucd.Lt.Contain(r) }

// IsMark reports whether r is in category M.
func IsMark(r rune) bool { return ucd.Marks.Contain(r) }

// IsNumber reports whether r is in category N.
func IsNumber(r rune) bool { return ucd.Numbers.Contain(r) }

// IsPunct reports whether r is in category P.
func IsPunct(r rune) bool { return ucd.Punctuation.Contain(r) }

// IsSymbol reports whether r is in category S.
func IsSymbol(r rune) bool { return ucd.Symbols.Contain(r) }

// IsSpace reports whether r has the property White_Space.
func IsSpace(r rune) bool {
	if r <= MaxASCII {
		return r == ' ' || '\t' <= r && r <= '\r'
	}
	return r == 0x85 || (ucd.Zs | ucd.Zl | ucd.Zp).Contain(r)
}
