package bytealg

import (
	"internal/abi"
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
//
//mgo:inline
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

// IndexByteString returns the index of the first c in s, or -1.
func IndexByteString(s string, c byte) int {
	i := 0
	for ; i+window <= len(s); i += window {
		if mask := matchAt(s, i, c); mask != 0 {
			return i + abi.TrailingZeros(mask)
		}
		if i == window && isLong(len(s)) {
			return indexByteInLong(s, c)
		}
	}
	if mask := matchRest(s, i, c); mask != 0 {
		return i + abi.TrailingZeros(mask)
	}
	return -1
}

// LastIndexByteString returns the index of the last c in s, or -1.
func LastIndexByteString(s string, c byte) int {
	for ; len(s) >= window; s = s[:len(s)-window] {
		if mask := matchAt(s, len(s)-window, c); mask != 0 {
			return len(s) - window + 31 - abi.LeadingZeros(mask)
		}
	}
	return 31 - abi.LeadingZeros(matchRest(s, 0, c))
}

// IsSmallSet reports whether IndexAnyString can look for these characters: they must be few, and ASCII.
func IsSmallSet(set string) bool {
	const most = 8
	return len(set) <= most && highBitsOf(set) == 0
}

func highBitsOf(s string) (bits byte) {
	for i := range len(s) {
		bits |= s[i] & 0x80
	}
	return bits
}

// IndexAnyString returns the index of the first byte of s that is in set, or -1.
func IndexAnyString(s, set string) int {
	for i := 0; i < len(s); i += window {
		var mask uint32
		if i+window <= len(s) {
			for j := range len(set) {
				mask |= matchAt(s, i, set[j])
			}
		} else {
			for j := range len(set) {
				mask |= matchRest(s, i, set[j])
			}
		}
		if mask != 0 {
			return i + abi.TrailingZeros(mask)
		}
	}
	return -1
}

// CountString counts the bytes of s that equal c.
func CountString(s string, c byte) int {
	count, i := 0, 0
	if isLong(len(s)) {
		count, i = countInBlocks(s, c), len(s)&^(block-1)
	}
	for ; i+window <= len(s); i += window {
		count += abi.OnesCount(matchAt(s, i, c))
	}
	return count + abi.OnesCount(matchRest(s, i, c))
}

// IndexString returns the index of the first substr in s, or -1. Its time grows with the product of
// the lengths, so substr should be at most MaxLen bytes.
func IndexString(s, substr string) int {
	n := len(substr)
	switch {
	case n == 0:
		return 0
	case n == 1:
		return IndexByteString(s, substr[0])
	case n > len(s):
		return -1
	}
	// A place is worth comparing only if the first and the last byte both match there.
	firsts, lasts := s[:len(s)-n+1], s[n-1:]
	for i := 0; i < len(firsts); i += window {
		if i >= 2*window && isLong(len(firsts)-i) {
			i = skipBlocks(s, substr, i)
		}
		var mask uint32
		if i+window <= len(firsts) {
			mask = matchAt(firsts, i, substr[0]) & matchAt(lasts, i, substr[n-1])
		} else {
			mask = matchRest(firsts, i, substr[0]) & matchRest(lasts, i, substr[n-1])
		}
		for ; mask != 0; mask &= mask - 1 {
			at := i + abi.TrailingZeros(mask)
			if s[at:at+n] == substr {
				return at
			}
		}
	}
	return -1
}
