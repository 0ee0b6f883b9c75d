// Package bufio adds buffers to readers and writers, and splits input into tokens.
package bufio

import (
	"bytes"
	"errors"
	"io"
	"unicode/utf8"
	"unsafe"
)

const (
	defaultSize = 4096
	// A reader that returns nothing so many times in a row is taken to be broken.
	emptyReadLimit = 100
)

// The errors of a Reader.
var (
	ErrInvalidUnreadByte = errors.New("bufio: invalid use of UnreadByte")
	ErrInvalidUnreadRune = errors.New("bufio: invalid use of UnreadRune")
	ErrBufferFull        = errors.New("bufio: buffer full")
	ErrNegativeCount     = errors.New("bufio: negative count")
)

// Reader reads from an io.Reader through a buffer.
type Reader struct {
	buf        []byte
	start, end int // Of the unread bytes.
	source     io.Reader
	pending    error // From the source; to be returned once the buffer is drained.
	// undo says what may be unread: nothing if 0, lastByte if -1, and otherwise also a rune of that size.
	undo     int8
	lastByte byte
}

// NewReader returns a Reader with a buffer of the default size.
func NewReader(rd io.Reader) *Reader { return NewReaderSize(rd, defaultSize) }

// NewReaderSize returns a Reader with a buffer of at least size bytes. That is rd, if it is one.
func NewReaderSize(rd io.Reader, size int) *Reader {
	if b, ok := rd.(*Reader); ok && b.Size() >= size {
		return b
	}
	return &Reader{buf: make([]byte, max(size, 16)), source: rd}
}

// Reset drops what is buffered and starts to read from r.
func (b *Reader) Reset(r io.Reader) {
	if r == io.Reader(b) {
		return
	}
	if *b = (Reader{buf: b.buf, source: r}); b.buf == nil {
		b.buf = make([]byte, defaultSize)
	}
}

// Size returns the size of the buffer.
func (b *Reader) Size() int { return len(b.buf) }

// Buffered returns the number of bytes that can be read without asking the source.
func (b *Reader) Buffered() int { return b.end - b.start }

func (b *Reader) unreadBytes() []byte { return b.buf[b.start:b.end] }

func (b *Reader) readSource(p []byte) (n int) {
	if n, b.pending = b.source.Read(p); n < 0 {
		panic(errors.New("bufio: reader returned negative count from Read"))
	}
	return n
}

// fill tries to get more bytes or an error. It returns false if there is no room, or an error already.
//
//go:noinline
func (b *Reader) fill() bool {
	if b.pending != nil || b.Buffered() == len(b.buf) {
		return false
	}
	if b.start > 0 {
		b.start, b.end = 0, copy(b.buf, b.unreadBytes())
	}
	for range emptyReadLimit {
		n := b.readSource(b.buf[b.end:])
		if b.end += n; n > 0 || b.pending != nil {
			return true
		}
	}
	b.pending = io.ErrNoProgress
	return true
}

// shortage says why fill gave no more, and clears the error.
func (b *Reader) shortage() (err error) {
	if err, b.pending = b.pending, nil; err == nil {
		return ErrBufferFull
	}
	return err
}

// await waits for a byte.
//
//go:noinline
func (b *Reader) await() error {
	for b.start == b.end {
		if !b.fill() {
			return b.shortage()
		}
	}
	return nil
}

func (b *Reader) take(n int) []byte {
	taken := b.buf[b.start : b.start+n]
	if b.start += n; n > 0 {
		b.undo, b.lastByte = -1, taken[n-1]
	}
	return taken
}

func (b *Reader) forgetRune() {
	if b.undo > 0 {
		b.undo = -1
	}
}

// Peek returns the next n bytes without reading them, or fewer and the reason. They are valid until
// the next read.
func (b *Reader) Peek(n int) ([]byte, error) {
	if n < 0 {
		return nil, ErrNegativeCount
	}
	for b.undo = 0; b.Buffered() < n && b.fill(); {
	}
	switch {
	case n > len(b.buf):
		return b.unreadBytes(), ErrBufferFull
	case n > b.Buffered():
		return b.unreadBytes(), b.shortage()
	}
	return b.buf[b.start : b.start+n], nil
}

// Discard skips n bytes, or returns how many it skipped and an error.
func (b *Reader) Discard(n int) (discarded int, err error) {
	if n < 0 {
		return 0, ErrNegativeCount
	}
	for discarded < n && err == nil {
		err = b.await()
		step := min(n-discarded, b.Buffered())
		b.start, b.undo = b.start+step, 0
		discarded += step
	}
	return discarded, err
}

// Read implements io.Reader, with at most one read of the source.
func (b *Reader) Read(p []byte) (n int, err error) {
	if b.start == b.end && b.pending == nil && len(p) > 0 {
		if len(p) >= len(b.buf) {
			if n = b.readSource(p); n > 0 {
				b.undo, b.lastByte = -1, p[n-1]
			}
		} else {
			b.start, b.end = 0, 0
			b.end = b.readSource(b.buf)
		}
	}
	if b.start == b.end {
		err, b.pending = b.pending, nil
		return n, err
	}
	return copy(p, b.take(min(len(p), b.Buffered()))), nil
}

// ReadByte implements io.ByteReader.
func (b *Reader) ReadByte() (byte, error) {
	if b.start == b.end {
		b.forgetRune()
		if err := b.await(); err != nil {
			return 0, err
		}
	}
	c := b.buf[b.start]
	b.start, b.undo, b.lastByte = b.start+1, -1, c
	return c, nil
}

// UnreadByte takes back the last byte read.
func (b *Reader) UnreadByte() error {
	if b.undo == 0 || b.start == 0 && b.end > 0 {
		return ErrInvalidUnreadByte
	}
	if b.end == 0 {
		b.start, b.end = 1, 1
	}
	b.start--
	b.buf[b.start], b.undo = b.lastByte, 0
	return nil
}

// ReadRune implements io.RuneReader. An invalid byte is read as U+FFFD.
func (b *Reader) ReadRune() (r rune, size int, err error) {
	for b.Buffered() < utf8.UTFMax && !utf8.FullRune(b.unreadBytes()) && b.fill() {
	}
	if b.start == b.end {
		b.forgetRune()
		return 0, 0, b.shortage()
	}
	r, size = utf8.DecodeRune(b.unreadBytes())
	b.take(size)
	b.undo = int8(size)
	return r, size, nil
}

// UnreadRune takes back a rune, if the last operation was ReadRune.
func (b *Reader) UnreadRune() error {
	if b.undo <= 0 || b.start < int(b.undo) {
		return ErrInvalidUnreadRune
	}
	b.start, b.undo = b.start-int(b.undo), 0
	return nil
}

// ReadSlice reads up to and including delim, or returns what it has and the reason, which may be
// ErrBufferFull. The bytes are valid until the next read.
func (b *Reader) ReadSlice(delim byte) (line []byte, err error) {
	for searched := 0; ; {
		if i := bytes.IndexByte(b.unreadBytes()[searched:], delim); i >= 0 {
			return b.take(searched + i + 1), nil
		}
		if searched = b.Buffered(); !b.fill() {
			return b.take(searched), b.shortage()
		}
	}
}

// ReadLine returns a line without its "\n" or "\r\n", or a part of one that is too long for the buffer.
// It returns bytes or an error, never both. The bytes are valid until the next read.
func (b *Reader) ReadLine() (line []byte, isPrefix bool, err error) {
	line, err = b.ReadSlice('\n')
	switch {
	case len(line) == 0:
		return nil, false, err
	case err == ErrBufferFull:
		whole := trimReturn(line) // A newline may follow, so the "\r" stays for next time.
		b.start -= len(line) - len(whole)
		return whole, true, nil
	case line[len(line)-1] == '\n':
		line = trimReturn(line[:len(line)-1])
	}
	return line, false, nil
}

func trimReturn(line []byte) []byte {
	if last := len(line) - 1; last >= 0 && line[last] == '\r' {
		return line[:last]
	}
	return line
}

// ReadBytes reads up to and including delim into a new slice, or returns what it has and the reason.
func (b *Reader) ReadBytes(delim byte) ([]byte, error) {
	part, err := b.ReadSlice(delim)
	line := append(make([]byte, 0, len(part)), part...)
	for err == ErrBufferFull {
		part, err = b.ReadSlice(delim)
		line = append(line, part...)
	}
	return line, err
}

// ReadString is ReadBytes for a string.
func (b *Reader) ReadString(delim byte) (string, error) {
	line, err := b.ReadBytes(delim)
	return unsafe.String(unsafe.SliceData(line), len(line)), err
}

// WriteTo implements io.WriterTo.
func (b *Reader) WriteTo(w io.Writer) (n int64, err error) {
	_, sourceCopies := b.source.(io.WriterTo)
	_, sinkCopies := w.(io.ReaderFrom)
	for b.undo = 0; err == nil; err = b.await() {
		if b.Buffered() > 0 {
			written, err := w.Write(b.unreadBytes())
			if written < 0 {
				panic(errors.New("bufio: writer returned negative count from Write"))
			}
			if b.start, n = b.start+written, n+int64(written); err != nil {
				return n, err
			}
		}
		if b.Buffered() == 0 && (sourceCopies || sinkCopies) {
			copied, err := io.Copy(w, b.source)
			return n + copied, err
		}
	}
	if err == io.EOF {
		err = nil
	}
	return n, err
}
