package bytealg

import (
	"internal/abi"
	"internal/cpu"
)

// Long texts are searched a block at a time, with the processor's wide vectors.
const block = 64

func isLong(length int) bool { return length >= 2*block && cpu.X86.HasAVX2 }

//mgo:inline
func matchBlock(s string, i int, c byte) uint64 { return abi.MatchBlock(address(s, i), c) }

//mgo:wide
func indexByteInLong(s string, c byte) int {
	i := 0
	for i+2*block <= len(s) && matchBlock(s, i, c)|matchBlock(s, i+block, c) == 0 {
		i += 2 * block
	}
	for ; i < len(s); i += block {
		at := min(i, len(s)-block)
		if mask := matchBlock(s, at, c); mask != 0 {
			return at + abi.TrailingZeros(mask)
		}
	}
	return -1
}

// countInBlocks leaves out the last bytes, which fill no block.
//
//mgo:wide
func countInBlocks(s string, c byte) (count int) {
	for i := 0; i+block <= len(s); i += block {
		count += abi.OnesCount(matchBlock(s, i, c))
	}
	return count
}

// skipBlocks returns a place from i on before which substr does not start, and at which it would fit. It goes by
// substr's first, middle and last bytes.
//
//mgo:wide
func skipBlocks(s, substr string, i int) int {
	middle, last := len(substr)/2, len(substr)-1
	a, b, c := substr[0], substr[middle], substr[last]
	for ; i+last+block < len(s); i += block {
		if mask := matchBlock(s, i, a) & matchBlock(s, i+middle, b) & matchBlock(s, i+last, c); mask != 0 {
			return i + abi.TrailingZeros(mask)
		}
	}
	return i
}
