package strings

import (
	"unicode"
	"unicode/utf8"
)

// Cut returns what lies before and after the first sep. Without one it returns s, "" and false.
func Cut(s, sep string) (before, after string, found bool) {
	at := Index(s, sep)
	if at < 0 {
		return s, "", false
	}
	return s[:at], s[at+len(sep):], true
}

// CutPrefix removes prefix if s starts with it, and reports whether it did.
func CutPrefix(s, prefix string) (after string, found bool) {
	return TrimPrefix(s, prefix), HasPrefix(s, prefix)
}

// CutSuffix removes suffix if s ends with it, and reports whether it did.
func CutSuffix(s, suffix string) (before string, found bool) {
	return TrimSuffix(s, suffix), HasSuffix(s, suffix)
}

// TrimPrefix removes prefix if s starts with it.
func TrimPrefix(s, prefix string) string {
	if HasPrefix(s, prefix) {
		s = s[len(prefix):]
	}
	return s
}

// TrimSuffix removes suffix if s ends with it.
func TrimSuffix(s, suffix string) string {
	if HasSuffix(s, suffix) {
		s = s[:len(s)-len(suffix)]
	}
	return s
}

// TrimLeftFunc removes the leading runes that satisfy f.
//
//mgo:inline
func TrimLeftFunc(s string, f func(rune) bool) string {
	for s != "" {
		r, size := utf8.DecodeRuneInString(s)
		if !f(r) {
			break
		}
		s = s[size:]
	}
	return s
}

// TrimRightFunc removes the trailing runes that satisfy f.
//
//mgo:inline
func TrimRightFunc(s string, f func(rune) bool) string {
	for s != "" {
		r, size := lastRune(s)
		if !f(r) {
			break
		}
		s = s[:len(s)-size]
	}
	return s
}

// TrimFunc removes the leading and trailing runes that satisfy f.
func TrimFunc(s string, f func(rune) bool) string { return TrimRightFunc(TrimLeftFunc(s, f), f) }

// TrimSpace removes leading and trailing white space.
func TrimSpace(s string) string {
	return TrimRightFunc(TrimLeftFunc(s, unicode.IsSpace), unicode.IsSpace)
}

// inCutset prepares nothing, unlike a runeSet, since trimming tests few runes.
//
//mgo:inline
func inCutset(cutset string, r rune) bool {
	if r >= utf8.RuneSelf || len(cutset) > 8 {
		return ContainsRune(cutset, r)
	}
	for i := range len(cutset) {
		if rune(cutset[i]) == r {
			return true
		}
	}
	return false
}

// TrimLeft removes the leading runes that are in cutset.
func TrimLeft(s, cutset string) string {
	return TrimLeftFunc(s, func(r rune) bool { return inCutset(cutset, r) })
}

// TrimRight removes the trailing runes that are in cutset.
func TrimRight(s, cutset string) string {
	return TrimRightFunc(s, func(r rune) bool { return inCutset(cutset, r) })
}

// Trim removes the leading and trailing runes that are in cutset.
func Trim(s, cutset string) string { return TrimRight(TrimLeft(s, cutset), cutset) }
