package flate

import (
	"slices"
	"sync"
)

// A blockWriter turns tokens into bits.
type blockWriter struct {
	bytes []byte
	bits  uint64 // Those that do not yet fill a byte.
	count uint
}

type codes struct{ literals, offsets code }

var fixedCodes = sync.OnceValue(func() *codes {
	literals, offsets := fixedLengths()
	c := new(codes)
	c.literals.set(literals[:])
	c.offsets.set(offsets[:])
	return c
})

func (b *blockWriter) put(value int, count uint) {
	b.bits |= uint64(value) << b.count
	for b.count += count; b.count >= 8; b.count -= 8 {
		b.bytes, b.bits = append(b.bytes, byte(b.bits)), b.bits>>8
	}
}

func (b *blockWriter) putSymbol(c *code, symbol int) {
	b.put(int(c.words[symbol]), uint(c.lengths[symbol]))
}

func (b *blockWriter) size() int { return 8*len(b.bytes) + int(b.count) }

func (b *blockWriter) writeStored(data []byte, final bool) {
	header := storedBlock << 1
	if final {
		header++
	}
	b.put(header, 3)
	b.put(0, -b.count%8)
	b.put(len(data), 16)
	b.put(len(data)^0xFFFF, 16)
	b.bytes = append(b.bytes, data...)
}

// writeShortest writes the kind of block that takes the fewest bits for data, whose tokens are given.
func (b *blockWriter) writeShortest(tokens []token, data []byte) {
	var literals [literalSymbols]int
	var offsets [offsetSymbols]int
	literals[endOfBlock] = 1
	for _, t := range tokens {
		if t.offset == 0 {
			literals[t.value]++
		} else {
			literals[lengthSymbol(int(t.value))]++
			offsets[offsetSymbol(int(t.offset))]++
		}
	}
	cost := func(c *codes) int { return c.literals.cost(literals[:]) + c.offsets.cost(offsets[:]) }
	before, chosen := *b, new(codes)
	chosen.literals.fit(literals[:], longestCode)
	chosen.offsets.fit(offsets[:], longestCode)
	b.put(dynamicBlock<<1, 3)
	b.writeCodes(chosen)
	if b.size()-before.size()+cost(chosen) >= 3+cost(fixedCodes()) {
		*b, chosen = before, fixedCodes()
		b.put(fixedBlock<<1, 3)
	}
	b.writeTokens(tokens, chosen)
	const storedHeader = 5
	if b.size()-before.size() > 8*(storedHeader+len(data)) {
		*b = before
		b.writeStored(data, false)
	}
}

func (b *blockWriter) writeCodes(c *codes) {
	used := func(lengths []uint8) []uint8 {
		for lengths[len(lengths)-1] == 0 {
			lengths = lengths[:len(lengths)-1]
		}
		return lengths
	}
	literals, offsets := used(c.literals.lengths), used(c.offsets.lengths)
	steps := shorten(slices.Concat(literals, offsets))
	var frequencies [len(headerOrder)]int
	for _, s := range steps {
		frequencies[s.symbol]++
	}
	var header code
	header.fit(frequencies[:], 7)
	b.put(len(literals)-firstLength, 5)
	b.put(len(offsets)-1, 5)
	b.put(len(headerOrder)-4, 4)
	for _, symbol := range headerOrder {
		b.put(int(header.lengths[symbol]), 3)
	}
	for _, s := range steps {
		b.putSymbol(&header, s.symbol)
		if run := runs[s.symbol]; s.symbol >= repeatLast {
			b.put(s.times-run.shortest, run.extraBits)
		}
	}
}

type step struct{ symbol, times int }

// shorten replaces runs of lengths by the symbols for them.
func shorten(lengths []uint8) (steps []step) {
	for i := 0; i < len(lengths); i += steps[len(steps)-1].times {
		times := 1
		for i+times < len(lengths) && lengths[i+times] == lengths[i] {
			times++
		}
		symbol := int(lengths[i])
		switch {
		case symbol == 0 && times >= runs[manyZeros].shortest:
			symbol = manyZeros
		case symbol == 0 && times >= runs[fewZeros].shortest:
			symbol = fewZeros
		case i > 0 && lengths[i-1] == lengths[i] && times >= runs[repeatLast].shortest:
			symbol = repeatLast
		}
		most := max(runs[symbol].shortest+1<<runs[symbol].extraBits-1, 1)
		steps = append(steps, step{symbol, min(times, most)})
	}
	return steps
}

func (b *blockWriter) writeTokens(tokens []token, c *codes) {
	for _, t := range tokens {
		if t.offset == 0 {
			b.putSymbol(&c.literals, int(t.value))
			continue
		}
		symbol := lengthSymbol(int(t.value))
		least, extraBits := lengthRange(symbol)
		b.putSymbol(&c.literals, symbol)
		b.put(int(t.value)-least, extraBits)
		symbol = offsetSymbol(int(t.offset))
		least, extraBits = offsetRange(symbol)
		b.putSymbol(&c.offsets, symbol)
		b.put(int(t.offset)-least, extraBits)
	}
	b.putSymbol(&c.literals, endOfBlock)
}
