package flate

import (
	"encoding/binary"
	"math/bits"
)

const (
	hashedBytes = 4
	hashBits    = 15
)

// A token is a match, or with offset 0 a literal byte.
type token struct{ value, offset uint16 }

// A matcher finds repeats, through chains of the positions whose next bytes have the same hash.
// The tables hold each position plus one.
type matcher struct {
	latest   [1 << hashBits]int32
	previous [windowSize]int32
	indexed  int // The positions below this are in the chains.
	tokens   []token
}

func (m *matcher) reset() {
	clear(m.latest[:])
	m.indexed = 0
}

func (m *matcher) slide(dropped int) {
	for _, positions := range [][]int32{m.latest[:], m.previous[:]} {
		for i, position := range positions {
			positions[i] = max(position-int32(dropped), 0)
		}
	}
	m.indexed = max(m.indexed-dropped, 0)
}

// tokenize returns the tokens for data[at:]. Each level looks twice as far along a chain as the one below.
func (m *matcher) tokenize(data []byte, at, level int) []token {
	const lazyLevel, goodEnough = 4, 32
	m.tokens = m.tokens[:0]
	for at < len(data) {
		length, offset := m.longest(data, at, level)
		// A match is put off while the next byte starts a longer one.
		for level >= lazyLevel && offset > 0 && length < goodEnough {
			nextLength, nextOffset := m.longest(data, at+1, level)
			if nextLength <= length {
				break
			}
			m.tokens = append(m.tokens, token{value: uint16(data[at])})
			at, length, offset = at+1, nextLength, nextOffset
		}
		if offset == 0 {
			m.tokens, at = append(m.tokens, token{value: uint16(data[at])}), at+1
		} else {
			m.tokens, at = append(m.tokens, token{uint16(length), uint16(offset)}), at+length
		}
	}
	return m.tokens
}

func hashOf(data []byte) uint32 {
	return binary.LittleEndian.Uint32(data) * 0x9E3779B1 >> (32 - hashBits)
}

// longest returns offset 0 if there is no match.
func (m *matcher) longest(data []byte, at, level int) (length, offset int) {
	if level == HuffmanOnly || at+hashedBytes > len(data) {
		return 0, 0
	}
	for ; m.indexed < at; m.indexed++ {
		head := &m.latest[hashOf(data[m.indexed:])]
		m.previous[m.indexed%windowSize], *head = *head, int32(m.indexed+1)
	}
	wanted := data[at:min(at+longestMatch, len(data))]
	from := int(m.latest[hashOf(wanted)]) - 1
	length = hashedBytes - 1
	for tries := 1 << level; tries > 0 && from >= max(at-windowSize, 0) && length < len(wanted); tries-- {
		if data[from+length] == wanted[length] {
			if n := commonPrefix(data[from:], wanted); n > length {
				length, offset = n, at-from
			}
		}
		from = int(m.previous[from%windowSize]) - 1
	}
	return length, offset
}

func commonPrefix(long, short []byte) (n int) {
	for ; n+8 <= len(short); n += 8 {
		if different := binary.LittleEndian.Uint64(long[n:]) ^ binary.LittleEndian.Uint64(short[n:]); different != 0 {
			return n + bits.TrailingZeros64(different)/8
		}
	}
	for n < len(short) && long[n] == short[n] {
		n++
	}
	return n
}
