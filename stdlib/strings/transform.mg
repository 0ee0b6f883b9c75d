package strings

import (
	"math/bits"
	"unicode"
	"unicode/utf8"
)

// Clone returns a copy of s that shares no memory with it.
func Clone(s string) string {
	if s == "" {
		return ""
	}
	return freeze(append(make([]byte, 0, len(s)), s...))
}

// Join returns elems with sep between them.
func Join(elems []string, sep string) string {
	if len(elems) == 0 {
		return ""
	}
	if len(elems) == 1 {
		return elems[0]
	}
	size := len(sep) * (len(elems) - 1)
	for _, e := range elems {
		size += len(e)
	}
	joined := append(make([]byte, 0, size), elems[0]...)
	for _, e := range elems[1:] {
		joined = append(append(joined, sep...), e...)
	}
	return freeze(joined)
}

// Repeat returns count copies of s. It panics if count is negative.
func Repeat(s string, count int) string {
	if count < 0 {
		panic("strings: negative Repeat count")
	}
	overflow, size := bits.Mul(uint(len(s)), uint(count))
	if overflow != 0 || int(size) < 0 {
		panic("strings: Repeat output length overflow")
	}
	if count == 1 {
		return s
	}
	result := make([]byte, size)
	// The source of the copies doubles until it would no longer stay in the cache.
	for filled, source := copy(result, s), len(s); filled < len(result); {
		filled += copy(result[filled:], result[:source])
		if source < 8<<10 {
			source = filled
		}
	}
	return freeze(result)
}

// Replace puts new in place of the first n instances of old, or of all if n is negative.
func Replace(s, old, new string, n int) string {
	if n == 0 || old == new {
		return s
	}
	if count := Count(s, old); n < 0 || n > count {
		n = count
	}
	if n == 0 {
		return s
	}
	result := make([]byte, 0, len(s)+n*(len(new)-len(old)))
	for i := range n {
		at := Index(s, old)
		if old == "" && i > 0 {
			_, at = utf8.DecodeRuneInString(s)
		}
		result = append(append(result, s[:at]...), new...)
		s = s[at+len(old):]
	}
	return freeze(append(result, s...))
}

// ReplaceAll puts new in place of every instance of old.
func ReplaceAll(s, old, new string) string { return Replace(s, old, new, -1) }

// Map replaces each rune by its mapping, and drops it if that is negative.
func Map(mapping func(rune) rune, s string) string {
	var result []byte // Nil until something changes.
	for i, r := range s {
		mapped := mapping(r)
		if result == nil {
			if mapped == r && (r != utf8.RuneError || HasPrefix(s[i:], "\uFFFD")) {
				continue
			}
			result = append(make([]byte, 0, len(s)+utf8.UTFMax), s[:i]...)
		}
		if mapped >= 0 {
			result = utf8.AppendRune(result, mapped)
		}
	}
	if result == nil {
		return s
	}
	return freeze(result)
}

// changeCase maps s by mapping, which in ASCII changes just the 26 letters from first.
func changeCase(s string, first byte, mapping func(rune) rune) string {
	var all, changes byte
	for i := range len(s) {
		all |= s[i]
		changes |= caseBit(s[i], first)
	}
	if all >= utf8.RuneSelf {
		return Map(mapping, s)
	}
	if changes == 0 {
		return s
	}
	result := make([]byte, len(s))
	for i := range result {
		result[i] = s[i] ^ caseBit(s[i], first)
	}
	return freeze(result)
}

func caseBit(c, first byte) byte {
	if c-first < 26 {
		return 'a' - 'A'
	}
	return 0
}

// ToUpper maps s to upper case.
func ToUpper(s string) string { return changeCase(s, 'a', unicode.ToUpper) }

// ToLower maps s to lower case.
func ToLower(s string) string { return changeCase(s, 'A', unicode.ToLower) }

// ToTitle maps every letter of s to title case.
func ToTitle(s string) string { return changeCase(s, 'a', unicode.ToTitle) }

// ToUpperSpecial is ToUpper by the rules of c.
func ToUpperSpecial(c unicode.SpecialCase, s string) string { return Map(c.ToUpper, s) }

// ToLowerSpecial is ToLower by the rules of c.
func ToLowerSpecial(c unicode.SpecialCase, s string) string { return Map(c.ToLower, s) }

// ToTitleSpecial is ToTitle by the rules of c.
func ToTitleSpecial(c unicode.SpecialCase, s string) string { return Map(c.ToTitle, s) }

// Title maps the first letter of each word to title case.
//
// Deprecated: it takes punctuation outside ASCII for part of a word.
func Title(s string) string {
	inWord := false
	return Map(func(r rune) rune {
		starts := !inWord
		inWord = r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) || r >= utf8.RuneSelf && !unicode.IsSpace(r)
		if starts {
			return unicode.ToTitle(r)
		}
		return r
	}, s)
}

// ToValidUTF8 puts replacement in place of each run of invalid bytes.
func ToValidUTF8(s, replacement string) string {
	if utf8.ValidString(s) {
		return s
	}
	result := make([]byte, 0, len(s)+len(replacement))
	for wasValid := true; s != ""; {
		r, size := utf8.DecodeRuneInString(s)
		valid := r != utf8.RuneError || size > 1
		if valid {
			result = append(result, s[:size]...)
		} else if wasValid {
			result = append(result, replacement...)
		}
		s, wasValid = s[size:], valid
	}
	return freeze(result)
}

// EqualFold reports whether s and t differ only in case, by Unicode's simple folding.
func EqualFold(s, t string) bool {
	i := 0
	for ; i < min(len(s), len(t)) && s[i]|t[i] < utf8.RuneSelf; i++ {
		if s[i]|caseBit(s[i], 'A') != t[i]|caseBit(t[i], 'A') {
			return false
		}
	}
	for s, t = s[i:], t[i:]; s != "" && t != ""; {
		a, sizeA := utf8.DecodeRuneInString(s)
		b, sizeB := utf8.DecodeRuneInString(t)
		for folded := a; folded != b; {
			if folded = unicode.SimpleFold(folded); folded == a {
				return false
			}
		}
		s, t = s[sizeA:], t[sizeB:]
	}
	return len(s) == len(t)
}
