// Package flate reads and writes the DEFLATE format of RFC 1951.
package flate

import "math/bits"

const (
	windowSize     = 1 << 15
	shortestMatch  = 3
	longestMatch   = 258
	endOfBlock     = 256
	firstLength    = 257 // The symbol for the shortest match.
	literalSymbols = 286
	offsetSymbols  = 30
	longestCode    = 15
)

// The kinds of block.
const (
	storedBlock = iota
	fixedBlock
	dynamicBlock
)

// A dynamic block starts with the lengths of its codes, in a code of their own. These symbols stand for runs.
const (
	repeatLast = 16 + iota
	fewZeros
	manyZeros
)

var runs = [...]struct {
	extraBits uint
	shortest  int
}{repeatLast: {2, 3}, fewZeros: {3, 3}, manyZeros: {7, 11}}

var headerOrder = [...]uint8{16, 17, 18, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15}

// lengthRange returns the least length of a symbol from firstLength on, and how many bits add to it.
func lengthRange(symbol int) (least int, extraBits uint) {
	switch n := symbol - firstLength; {
	case n < 4:
		return shortestMatch + n, 0
	case symbol == literalSymbols-1:
		return longestMatch, 0
	default:
		return shortestMatch + (4+n%4)<<(n/4-1), uint(n/4 - 1)
	}
}

func lengthSymbol(length int) int {
	if length == longestMatch {
		return literalSymbols - 1
	}
	n := length - shortestMatch
	extraBits := max(bits.Len(uint(n))-3, 0)
	return firstLength + 4*extraBits + n>>extraBits
}

func offsetRange(symbol int) (least int, extraBits uint) {
	if symbol < 2 {
		return 1 + symbol, 0
	}
	return 1 + (2+symbol%2)<<(symbol/2-1), uint(symbol/2 - 1)
}

func offsetSymbol(offset int) int {
	extraBits := max(bits.Len(uint(offset-1))-2, 0)
	return 2*extraBits + (offset-1)>>extraBits
}

// fixedLengths returns the codes of a fixed block. Each has two symbols that never occur.
func fixedLengths() (literals [literalSymbols + 2]uint8, offsets [offsetSymbols + 2]uint8) {
	for symbol := range literals {
		switch {
		case symbol < 144 || symbol >= 280:
			literals[symbol] = 8
		case symbol < endOfBlock:
			literals[symbol] = 9
		default:
			literals[symbol] = 7
		}
	}
	for symbol := range offsets {
		offsets[symbol] = 5
	}
	return literals, offsets
}
