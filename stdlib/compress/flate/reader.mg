package flate

import (
	"bufio"
	"io"
	"strconv"
	"sync"
)

// CorruptInputError is the offset by which the input had gone wrong.
type CorruptInputError int64

func (e CorruptInputError) Error() string {
	return "flate: corrupt input before offset " + strconv.FormatInt(int64(e), 10)
}

// Reader is a source that is read no further than the end of the compressed data. Any other gets a buffer.
type Reader interface {
	io.Reader
	io.ByteReader
}

// Resetter lets what NewReader returned start on another source.
type Resetter interface {
	Reset(r io.Reader, dict []byte) error
}

type inflater struct {
	source   Reader
	consumed int64
	bits     uint64
	count    uint // Of bits.
	err      error

	inBlock, final    bool
	stored            int // The bytes that a stored block has left.
	literals, offsets table
	dynamic           [2]table

	history   []byte // The latest output, which matches copy from.
	delivered int    // How much of it Read has returned.
}

var fixedTables = sync.OnceValues(func() (literals, offsets table) {
	literalLengths, offsetLengths := fixedLengths()
	literals.set(literalLengths[:])
	offsets.set(offsetLengths[:])
	return literals, offsets
})

// NewReader returns a reader of what r decompresses to. It is also a Resetter.
func NewReader(r io.Reader) io.ReadCloser { return NewReaderDict(r, nil) }

// NewReaderDict is NewReader for data that was compressed with a dictionary.
func NewReaderDict(r io.Reader, dict []byte) io.ReadCloser {
	f := new(inflater)
	f.Reset(r, dict)
	return f
}

func (f *inflater) Reset(r io.Reader, dict []byte) error {
	source, ok := r.(Reader)
	if !ok {
		source = bufio.NewReader(r)
	}
	history := append(f.history[:0], dict[max(len(dict)-windowSize, 0):]...)
	*f = inflater{source: source, dynamic: f.dynamic, history: history, delivered: len(history)}
	return nil
}

func (f *inflater) Close() error {
	if f.err == io.EOF {
		return nil
	}
	return f.err
}

func (f *inflater) Read(p []byte) (int, error) {
	for f.delivered == len(f.history) && f.err == nil {
		f.advance()
	}
	n := copy(p, f.history[f.delivered:])
	if f.delivered += n; f.delivered < len(f.history) {
		return n, nil
	}
	return n, f.err
}

// advance stops at the end of each block, since the writer may have flushed there and be waiting for an answer.
func (f *inflater) advance() {
	if len(f.history) > 3*windowSize {
		f.history = append(f.history[:0], f.history[len(f.history)-windowSize:]...)
		f.delivered = windowSize
	}
	switch {
	case !f.inBlock:
		f.startBlock()
	case f.stored > 0:
		f.copyStored()
	default:
		f.decodeSymbols()
	}
	if f.final && !f.inBlock && f.err == nil {
		f.err = io.EOF
	}
}

func (f *inflater) fail(err error) {
	if err == io.EOF {
		err = io.ErrUnexpectedEOF
	}
	if f.err == nil {
		f.err = err
	}
}

func (f *inflater) require(sound bool) bool {
	if !sound {
		f.fail(CorruptInputError(f.consumed))
	}
	return f.err == nil
}

func (f *inflater) refill() bool {
	if f.err != nil {
		return false
	}
	c, err := f.source.ReadByte()
	if err != nil {
		f.fail(err)
		return false
	}
	f.consumed++
	f.bits |= uint64(c) << f.count
	f.count += 8
	return true
}

// take returns 0 after an error, as does symbol.
func (f *inflater) take(count uint) int {
	for f.count < count {
		if !f.refill() {
			return 0
		}
	}
	value := f.bits & (1<<count - 1)
	f.bits, f.count = f.bits>>count, f.count-count
	return int(value)
}

// symbol reads a byte only when no word fits the bits at hand.
func (f *inflater) symbol(t table) int {
	for {
		entry := t[f.bits&uint64(len(t)-1)]
		if length := uint(entry & 15); length > 0 && length <= f.count {
			f.bits, f.count = f.bits>>length, f.count-length
			return int(entry >> 4)
		}
		if !f.require(entry != 0) || !f.refill() {
			return 0
		}
	}
}

func (f *inflater) startBlock() {
	f.inBlock, f.final = true, f.take(1) == 1
	switch f.take(2) {
	case storedBlock:
		f.bits, f.count = 0, 0
		f.stored = f.take(16)
		f.require(f.take(16) == f.stored^0xFFFF)
		f.inBlock = f.stored > 0
	case fixedBlock:
		f.literals, f.offsets = fixedTables()
	case dynamicBlock:
		f.readCodes()
	default:
		f.require(false)
	}
}

func (f *inflater) readCodes() {
	literals, offsets := firstLength+f.take(5), 1+f.take(5)
	if !f.require(literals <= literalSymbols && offsets <= offsetSymbols) {
		return
	}
	var header [len(headerOrder)]uint8
	for _, symbol := range headerOrder[:4+f.take(4)] {
		header[symbol] = uint8(f.take(3))
	}
	f.require(f.dynamic[0].set(header[:]))
	lengths := make([]uint8, 0, literalSymbols+offsetSymbols)
	for len(lengths) < literals+offsets && f.err == nil {
		symbol := f.symbol(f.dynamic[0])
		length, times := uint8(symbol), 1
		if symbol >= repeatLast {
			length, times = 0, runs[symbol].shortest+f.take(runs[symbol].extraBits)
		}
		if symbol == repeatLast && f.require(len(lengths) > 0) {
			length = lengths[len(lengths)-1]
		}
		for range times {
			lengths = append(lengths, length)
		}
	}
	f.require(len(lengths) == literals+offsets && f.dynamic[0].set(lengths[:literals]) && f.dynamic[1].set(lengths[literals:]))
	f.literals, f.offsets = f.dynamic[0], f.dynamic[1]
}

func (f *inflater) copyStored() {
	start := len(f.history)
	f.history = append(f.history, make([]byte, f.stored)...)
	n, err := io.ReadFull(f.source, f.history[start:])
	f.fail(err)
	f.history, f.consumed = f.history[:start+n], f.consumed+int64(n)
	f.inBlock, f.stored = false, 0
}

func (f *inflater) decodeSymbols() {
	for len(f.history)-f.delivered < windowSize {
		switch symbol := f.symbol(f.literals); {
		case !f.require(symbol < literalSymbols):
			return
		case symbol < endOfBlock:
			f.history = append(f.history, byte(symbol))
		case symbol == endOfBlock:
			f.inBlock = false
			return
		default:
			f.copyMatch(symbol)
		}
	}
}

func (f *inflater) copyMatch(symbol int) {
	length, extraBits := lengthRange(symbol)
	length += f.take(extraBits)
	symbol = f.symbol(f.offsets)
	offset, extraBits := offsetRange(symbol)
	offset += f.take(extraBits)
	if !f.require(symbol < offsetSymbols && offset <= len(f.history)) {
		return
	}
	// A match may overlap its own output, and then repeats it.
	for from := len(f.history) - offset; length > 0; {
		n := min(length, len(f.history)-from)
		f.history = append(f.history, f.history[from:from+n]...)
		length -= n
	}
}
