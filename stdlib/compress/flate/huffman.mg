package flate

import (
	"math/bits"
	"slices"
)

// A code gives each symbol its bits, in the order of the stream: the first is the lowest.
type code struct {
	lengths []uint8
	words   [literalSymbols + 2]uint16
}

// set makes the canonical code with these lengths. It reports whether they use up all bit patterns exactly,
// which a code of no symbol, or of one with one bit, need not.
func (c *code) set(lengths []uint8) bool {
	var counts, next [longestCode + 1]int
	for _, length := range lengths {
		counts[length]++
	}
	word := 0
	for length := 1; length <= longestCode; length++ {
		next[length] = word << 1
		word = next[length] + counts[length]
	}
	c.lengths = lengths
	for symbol, length := range lengths {
		c.words[symbol] = bits.Reverse16(uint16(next[length])) >> (16 - length)
		next[length]++
	}
	return word == 1<<longestCode || counts[0]+counts[1] == len(lengths) && counts[1] <= 1
}

// cost returns the bits that symbols with these frequencies take.
func (c *code) cost(frequencies []int) (total int) {
	for symbol, frequency := range frequencies {
		total += frequency * int(c.lengths[symbol])
	}
	return total
}

// fit makes a Huffman code for the frequencies. While its longest word is past the limit, they are flattened.
func (c *code) fit(frequencies []int, limit uint8) {
	type node struct {
		weight, symbol, parent int
		depth                  uint8
	}
	var leaves []node
	for symbol, frequency := range frequencies {
		if frequency > 0 || symbol < 2 { // Some readers want at least two words.
			leaves = append(leaves, node{weight: frequency, symbol: symbol})
		}
	}
	slices.SortStableFunc(leaves, func(a, b node) int { return a.weight - b.weight })
	for lengths := make([]uint8, len(frequencies)); ; {
		// Inner nodes are made in order of weight, so the lightest node heads one of two queues.
		nodes, leaf, inner := slices.Clone(leaves), 0, len(leaves)
		adopt := func() int {
			next := &inner
			if leaf < len(leaves) && (inner == len(nodes) || nodes[leaf].weight <= nodes[inner].weight) {
				next = &leaf
			}
			nodes[*next].parent = len(nodes)
			*next++
			return nodes[*next-1].weight
		}
		for range len(leaves) - 1 {
			weight := adopt() + adopt()
			nodes = append(nodes, node{weight: weight})
		}
		for i := len(nodes) - 2; i >= 0; i-- {
			nodes[i].depth = nodes[nodes[i].parent].depth + 1
		}
		for i := range leaves {
			lengths[leaves[i].symbol] = nodes[i].depth
			leaves[i].weight = leaves[i].weight/2 + 1
		}
		if slices.Max(lengths) <= limit {
			c.set(lengths)
			return
		}
	}
}

// A table finds the symbol that some bits start with. Each entry holds a symbol above four bits of length,
// and is 0 where no word fits.
type table []uint16

func (t *table) set(lengths []uint8) bool {
	var c code
	if !c.set(lengths) {
		return false
	}
	*t = append((*t)[:0], make([]uint16, 1<<slices.Max(lengths))...)
	for symbol, length := range lengths {
		for i := int(c.words[symbol]); length > 0 && i < len(*t); i += 1 << length {
			(*t)[i] = uint16(symbol<<4) | uint16(length)
		}
	}
	return true
}
