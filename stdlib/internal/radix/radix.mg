// Package radix holds what the encodings of RFC 4648 share. Each turns groups of bytes into groups of
// symbols.
package radix

import (
	"io"
	"slices"
	"unsafe"
)

// Invalid is the value of a byte that is not in the alphabet.
const Invalid = 0xFF

// NoPadding is the padding of an alphabet that has none.
const NoPadding = -1

// Alphabet maps between symbols and their values.
type Alphabet struct {
	Symbols [64]byte
	Values  [256]byte
	Padding rune
}

// Set takes the symbols, which must be distinct and not line breaks, and pads with '='.
func (a *Alphabet) Set(symbols string) {
	a.Padding = '='
	for i := range a.Values {
		a.Values[i] = Invalid
	}
	for i, c := range []byte(symbols) {
		if IsLineBreak(c) {
			panic("encoding alphabet contains newline character")
		}
		if a.Values[c] != Invalid {
			panic("encoding alphabet includes duplicate symbols")
		}
		a.Symbols[i], a.Values[c] = c, byte(i)
	}
}

// SetPadding takes a byte that is not a symbol or a line break, or NoPadding.
func (a *Alphabet) SetPadding(padding rune) {
	if padding < NoPadding || padding > 0xFF || IsLineBreak(byte(padding)) {
		panic("invalid padding")
	}
	if padding != NoPadding && a.Values[padding] != Invalid {
		panic("padding contained in alphabet")
	}
	a.Padding = padding
}

// EncodeGroup encodes a group of bytes that may be short, with so many bits to a symbol, and pads it to
// the given size.
func (a *Alphabet) EncodeGroup(dst, src []byte, bits, size int) {
	var group uint64
	for i, c := range src {
		group |= uint64(c) << (56 - 8*i)
	}
	for i := 0; i < size && len(src) > 0; i, group = i+1, group<<bits {
		if i*bits < 8*len(src) {
			dst[i] = a.Symbols[group>>(64-bits)]
		} else if a.Padding != NoPadding {
			dst[i] = byte(a.Padding)
		}
	}
}

// IsLineBreak reports whether decoders skip c.
func IsLineBreak(c byte) bool { return c == '\n' || c == '\r' }

// Bytes views s as a slice, which must not be written to.
func Bytes(s string) []byte { return unsafe.Slice(unsafe.StringData(s), len(s)) }

// String makes a string of bytes that will not change again.
func String(b []byte) string { return unsafe.String(unsafe.SliceData(b), len(b)) }

// Append lets fill write up to most bytes after dst, and keeps as many as it says.
//
//mgo:inline
func Append(dst []byte, most int, fill func(room []byte) (int, error)) ([]byte, error) {
	dst = slices.Grow(dst, most)
	n, err := fill(dst[len(dst) : len(dst)+most])
	return dst[:len(dst)+n], err
}

// Encoder encodes a stream. It holds back the start of an incomplete group until Close.
type Encoder struct {
	Sink      io.Writer
	GroupSize int // In bytes.
	Encode    func(dst, src []byte) []byte
	held, out []byte
	err       error
}

// Write implements io.Writer.
func (e *Encoder) Write(p []byte) (n int, err error) {
	for n < len(p) && e.err == nil {
		piece := p[n:min(len(p), n+3840)]
		e.held = append(e.held, piece...)
		if e.emit(len(e.held) - len(e.held)%e.GroupSize); e.err == nil {
			n += len(piece)
		}
	}
	return n, e.err
}

func (e *Encoder) emit(count int) {
	if count > 0 && e.err == nil {
		e.out = e.Encode(e.out[:0], e.held[:count])
		e.held = append(e.held[:0], e.held[count:]...)
		_, e.err = e.Sink.Write(e.out)
	}
}

// Close writes the last group.
func (e *Encoder) Close() error {
	e.emit(len(e.held))
	return e.err
}

// Decoder decodes a stream.
type Decoder struct {
	Source     io.Reader
	GroupSize  int  // In symbols.
	SkipBreaks bool // Whether line breaks are dropped.
	Unpadded   bool // Whether the last group may be short.
	Decode     func(dst, src []byte) ([]byte, error)
	in         [1024]byte
	held       int // How much of in waits for the rest of its group.
	out, ready []byte
	err        error
}

// Read implements io.Reader.
func (d *Decoder) Read(p []byte) (int, error) {
	for len(d.ready) == 0 && len(p) > 0 {
		if d.err != nil {
			return 0, d.err
		}
		d.refill()
	}
	n := copy(p, d.ready)
	d.ready = d.ready[n:]
	return n, nil
}

func (d *Decoder) refill() {
	n, err := d.Source.Read(d.in[d.held:])
	symbols := d.in[:d.held+n]
	if d.SkipBreaks {
		symbols = slices.DeleteFunc(symbols, IsLineBreak)
	}
	whole := len(symbols) - len(symbols)%d.GroupSize
	if err == io.EOF && d.Unpadded {
		whole = len(symbols)
	} else if err == io.EOF && whole < len(symbols) {
		err = io.ErrUnexpectedEOF
	}
	if d.out, d.err = d.Decode(d.out[:0], symbols[:whole]); d.err == nil {
		d.err = err
	}
	d.ready, d.held = d.out, copy(d.in[:], symbols[whole:])
}
