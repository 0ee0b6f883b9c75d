// Package strings searches, splits and transforms strings of UTF-8.
package strings

import (
	"internal/abi"
	"math/bits"
	"unicode/utf8"
	"unsafe"
)

// window is how many bytes the processor compares at once.
const window = 16

func address(s string, i int) unsafe.Pointer {
	return unsafe.Add(unsafe.Pointer(unsafe.StringData(s)), i)
}

// matchAt returns a bit for each byte of s[i:i+window] that equals c. It does not check the bounds.
func matchAt(s string, i int, c byte) uint32 { return abi.MatchBytes(address(s, i), c) }

// matchRest is matchAt for the last bytes of s, which are fewer than a window.
func matchRest(s string, i int, c byte) (mask uint32) {
	const pageSize = 4096
	left := uint(len(s) - i)
	if len(s) >= window {
		return matchAt(s, len(s)-window, c) >> ((window - left) & 31)
	}
	// Reading past the end is harmless while it stays on the same page.
	if p := abi.NoEscape(address(s, i)); left > 0 && uintptr(p)%pageSize <= pageSize-window {
		mask = abi.MatchBytes(p, c) & (1<<(left&31) - 1)
		abi.KeepAlive(address(s, 0))
		return mask
	}
	for j := range left {
		if s[i+int(j)] == c {
			mask |= 1 << j
		}
	}
	return mask
}

// IndexByte returns the index of the first c in s, or -1.
func IndexByte(s string, c byte) int {
	i := 0
	for ; i+window <= len(s); i += window {
		if mask := matchAt(s, i, c); mask != 0 {
			return i + bits.TrailingZeros32(mask)
		}
		for i+5*window <= len(s) &&
			matchAt(s, i+window, c)|matchAt(s, i+2*window, c)|matchAt(s, i+3*window, c)|matchAt(s, i+4*window, c) == 0 {
			i += 4 * window
		}
	}
	if mask := matchRest(s, i, c); mask != 0 {
		return i + bits.TrailingZeros32(mask)
	}
	return -1
}

// LastIndexByte returns the index of the last c in s, or -1.
func LastIndexByte(s string, c byte) int {
	for ; len(s) >= window; s = s[:len(s)-window] {
		if mask := matchAt(s, len(s)-window, c); mask != 0 {
			return len(s) - window + bits.Len32(mask) - 1
		}
	}
	return bits.Len32(matchRest(s, 0, c)) - 1
}

func countByte(s string, c byte) int {
	count, i := 0, 0
	for ; i+4*window <= len(s); i += 4 * window {
		count += bits.OnesCount32(matchAt(s, i, c)|matchAt(s, i+window, c)<<window) +
			bits.OnesCount32(matchAt(s, i+2*window, c)|matchAt(s, i+3*window, c)<<window)
	}
	for ; i+window <= len(s); i += window {
		count += bits.OnesCount32(matchAt(s, i, c))
	}
	return count + bits.OnesCount32(matchRest(s, i, c))
}

// Index returns the index of the first substr in s, or -1.
func Index(s, substr string) int {
	n := len(substr)
	switch {
	case n == 0:
		return 0
	case n == 1:
		return IndexByte(s, substr[0])
	case n > len(s):
		return -1
	}
	// A place is worth comparing only if the first and the last byte both match there.
	firsts, lasts := s[:len(s)-n+1], s[n-1:]
	wasted, nextLeap := 0, 4*window
	for i := 0; i < len(firsts); i += window {
		if i >= nextLeap { // If the first byte is rare, looking for it alone is faster.
			leap := IndexByte(firsts[i:], substr[0])
			if leap < 0 {
				break
			}
			i, nextLeap = i+leap, i+leap+32*window
		}
		var mask uint32
		if i+window <= len(firsts) {
			mask = matchAt(firsts, i, substr[0]) & matchAt(lasts, i, substr[n-1])
		} else {
			mask = matchRest(firsts, i, substr[0]) & matchRest(lasts, i, substr[n-1])
		}
		for ; mask != 0; mask &= mask - 1 {
			at := i + bits.TrailingZeros32(mask)
			if s[at:at+n] == substr {
				return at
			}
			if wasted += n; wasted > 16*(i+n+64) {
				return indexByHash(s, substr, at, +1)
			}
		}
	}
	return -1
}

// LastIndex returns the index of the last substr in s, or -1.
func LastIndex(s, substr string) int {
	n := len(substr)
	if n == 0 {
		return len(s)
	}
	wasted := 0
	for at := len(s) - n; at >= 0; at-- {
		if at = LastIndexByte(s[:at+1], substr[0]); at < 0 || s[at:at+n] == substr {
			return at
		}
		if wasted += n; wasted > 16*(len(s)-at+64) {
			return indexByHash(s, substr, at, -1)
		}
	}
	return -1
}

// indexByHash searches from at in the direction of step with Karp and Rabin's rolling hash. It keeps
// the time linear on text where nearly every place almost matches.
func indexByHash(s, substr string, at, step int) int {
	const multiplier = 0x9E3779B97F4A7C15
	n, oldest := len(substr), 0
	if step < 0 {
		oldest = n - 1
	}
	var wanted, hash, weight uint64 = 0, 0, 1 // The weight is that of the byte that leaves.
	for i := range n {
		j := oldest + i*step
		wanted = wanted*multiplier + uint64(substr[j])
		hash = hash*multiplier + uint64(s[at+j])
		weight *= multiplier
	}
	for ; hash != wanted || s[at:at+n] != substr; at += step {
		entering := at + oldest + n*step
		if entering < 0 || entering >= len(s) {
			return -1
		}
		hash = hash*multiplier + uint64(s[entering]) - weight*uint64(s[at+oldest])
	}
	return at
}

// IndexRune returns the index of the first r in s, or -1. U+FFFD also matches invalid UTF-8.
func IndexRune(s string, r rune) int {
	switch {
	case uint32(r) < utf8.RuneSelf:
		return IndexByte(s, byte(r))
	case r == utf8.RuneError:
		return IndexFunc(s, func(r rune) bool { return r == utf8.RuneError })
	case !utf8.ValidRune(r):
		return -1
	}
	var encoded [utf8.UTFMax]byte
	return Index(s, freeze(utf8.AppendRune(encoded[:0], r)))
}

// IndexFunc returns the index of the first rune that satisfies f, or -1.
func IndexFunc(s string, f func(rune) bool) int {
	for i, r := range s {
		if f(r) {
			return i
		}
	}
	return -1
}

// LastIndexFunc returns the index of the last rune that satisfies f, or -1.
func LastIndexFunc(s string, f func(rune) bool) int {
	for s != "" {
		r, size := lastRune(s)
		if s = s[:len(s)-size]; f(r) {
			return len(s)
		}
	}
	return -1
}

//mgo:inline
func lastRune(s string) (r rune, size int) {
	if c := s[len(s)-1]; c < utf8.RuneSelf {
		return rune(c), 1
	}
	return utf8.DecodeLastRuneInString(s)
}

// runeSet answers whether a string holds a rune, quickly for ASCII.
type runeSet struct {
	ascii [2]uint64
	all   string
}

func setOf(chars string) runeSet {
	var low, high uint64
	for i := range len(chars) {
		low |= 1 << chars[i]
		high |= 1 << (chars[i] - 64)
	}
	return runeSet{[2]uint64{low, high}, chars}
}

func (set runeSet) has(r rune) bool {
	if r >= utf8.RuneSelf {
		return ContainsRune(set.all, r)
	}
	word := set.ascii[0]
	if r >= 64 {
		word = set.ascii[1]
	}
	return word>>(r&63)&1 != 0
}

// IndexAny returns the index of the first rune of s that is in chars, or -1.
func IndexAny(s, chars string) int {
	if len(chars) == 1 && chars[0] < utf8.RuneSelf {
		return IndexByte(s, chars[0])
	}
	return IndexFunc(s, setOf(chars).has)
}

// LastIndexAny returns the index of the last rune of s that is in chars, or -1.
func LastIndexAny(s, chars string) int { return LastIndexFunc(s, setOf(chars).has) }

// Contains reports whether substr is in s.
func Contains(s, substr string) bool { return Index(s, substr) >= 0 }

// ContainsAny reports whether any rune of chars is in s.
func ContainsAny(s, chars string) bool { return IndexAny(s, chars) >= 0 }

// ContainsRune reports whether r is in s.
func ContainsRune(s string, r rune) bool { return IndexRune(s, r) >= 0 }

// ContainsFunc reports whether any rune of s satisfies f.
func ContainsFunc(s string, f func(rune) bool) bool { return IndexFunc(s, f) >= 0 }

// Count counts the instances of substr that do not overlap. The empty string is found around each rune.
func Count(s, substr string) int {
	switch len(substr) {
	case 0:
		return utf8.RuneCountInString(s) + 1
	case 1:
		return countByte(s, substr[0])
	}
	count := 0
	for i := Index(s, substr); i >= 0; i = Index(s, substr) {
		s = s[i+len(substr):]
		count++
	}
	return count
}

// HasPrefix reports whether s starts with prefix.
func HasPrefix(s, prefix string) bool { return len(prefix) <= len(s) && prefix == s[:len(prefix)] }

// HasSuffix reports whether s ends with suffix.
func HasSuffix(s, suffix string) bool {
	return len(suffix) <= len(s) && suffix == s[len(s)-len(suffix):]
}

// Compare returns -1, 0 or +1 as a is less than, equal to or greater than b.
func Compare(a, b string) int {
	var order int
	if a != "" && b != "" && a[0] != b[0] {
		order = int(a[0]) - int(b[0])
	} else if order = abi.CompareBytes(address(a, 0), address(b, 0), uintptr(min(len(a), len(b)))); order == 0 {
		order = len(a) - len(b)
	}
	return max(-1, min(order, +1))
}
