package bytes

import (
	"errors"
	"io"
	"unicode/utf8"
)

// MinRead is the least room that Buffer.ReadFrom offers to a Read.
const MinRead = 512

// ErrTooLarge is what a Buffer panics with when it cannot grow.
var ErrTooLarge = errors.New("bytes.Buffer: too large")

// Buffer is a queue of bytes that grows as needed. The zero value is empty. Its writes never fail.
type Buffer struct {
	buf   []byte
	start int // Of the unread bytes.
	// undo says what may be unread: nothing if 0, a byte if -1, and otherwise also a rune of that size.
	undo int8
}

// NewBuffer returns a Buffer that holds buf, and takes it over.
func NewBuffer(buf []byte) *Buffer { return &Buffer{buf: buf} }

// NewBufferString returns a Buffer that holds s.
func NewBufferString(s string) *Buffer { return NewBuffer([]byte(s)) }

// Bytes returns the unread bytes, which are valid until the buffer next changes.
func (b *Buffer) Bytes() []byte { return b.buf[b.start:] }

// String returns the unread bytes, or "<nil>" for a nil buffer.
func (b *Buffer) String() string {
	if b == nil {
		return "<nil>"
	}
	return string(b.Bytes())
}

// Len returns the number of unread bytes.
func (b *Buffer) Len() int { return len(b.buf) - b.start }

// Cap returns the size of the buffer's storage.
func (b *Buffer) Cap() int { return cap(b.buf) }

// Available returns the number of bytes that fit after the last one written.
func (b *Buffer) Available() int { return cap(b.buf) - len(b.buf) }

// AvailableBuffer returns that room as an empty slice, to append to and pass to Write.
func (b *Buffer) AvailableBuffer() []byte { return b.buf[len(b.buf):] }

// Reset empties the buffer and keeps its storage.
func (b *Buffer) Reset() { b.buf, b.start, b.undo = b.buf[:0], 0, 0 }

// Truncate keeps only the first n unread bytes. It panics if there are not so many.
func (b *Buffer) Truncate(n int) {
	if b.undo = 0; n < 0 || n > b.Len() {
		panic("bytes.Buffer: truncation out of range")
	}
	if b.buf = b.buf[:b.start+n]; n == 0 {
		b.Reset()
	}
}

// Grow makes room for n more bytes. It panics if n is negative.
func (b *Buffer) Grow(n int) {
	if n < 0 {
		panic("bytes.Buffer.Grow: negative count")
	}
	if n > b.Available() {
		b.makeRoom(n)
	}
}

//go:noinline
func (b *Buffer) makeRoom(n int) {
	const leastCapacity, greatestCapacity = 64, 1 << 48
	if n > greatestCapacity {
		panic(ErrTooLarge)
	}
	unread := b.Bytes()
	// Sliding the bytes down is worth it only if that leaves much room, or it would soon happen again.
	if need := len(unread) + n; need > b.Cap()/2 && (len(unread) > 0 || need > b.Cap()) {
		b.buf = make([]byte, 0, max(need, 2*b.Cap(), leastCapacity))
	}
	b.buf, b.start = append(b.buf[:0], unread...), 0
}

// extend adds n bytes at the end, and returns them to be filled.
func (b *Buffer) extend(n int) []byte {
	if b.undo = 0; n > b.Available() {
		b.makeRoom(n)
	}
	end := len(b.buf)
	b.buf = b.buf[:end+n]
	return b.buf[end:]
}

// Write appends p.
func (b *Buffer) Write(p []byte) (n int, err error) { return copy(b.extend(len(p)), p), nil }

// WriteString appends s.
func (b *Buffer) WriteString(s string) (n int, err error) { return copy(b.extend(len(s)), s), nil }

// WriteByte appends c.
func (b *Buffer) WriteByte(c byte) error {
	b.extend(1)[0] = c
	return nil
}

// WriteRune appends the encoding of r, and returns its length.
func (b *Buffer) WriteRune(r rune) (n int, err error) {
	if uint32(r) < utf8.RuneSelf {
		return 1, b.WriteByte(byte(r))
	}
	var encoded [utf8.UTFMax]byte
	return b.Write(utf8.AppendRune(encoded[:0], r))
}

// ReadFrom appends all of r. EOF is not an error.
func (b *Buffer) ReadFrom(r io.Reader) (n int64, err error) {
	for b.undo = 0; err == nil; {
		b.Grow(MinRead)
		var got int
		if got, err = r.Read(b.buf[len(b.buf):cap(b.buf)]); got < 0 {
			panic(errors.New("bytes.Buffer: reader returned negative count from Read"))
		}
		b.buf = b.buf[:len(b.buf)+got]
		n += int64(got)
	}
	if err == io.EOF {
		err = nil
	}
	return n, err
}

// WriteTo drains the buffer into w.
func (b *Buffer) WriteTo(w io.Writer) (n int64, err error) {
	var written int
	if b.undo = 0; b.Len() > 0 {
		if written, err = w.Write(b.Bytes()); written > b.Len() {
			panic("bytes.Buffer.WriteTo: invalid Write count")
		}
	}
	if b.start += written; err == nil && b.Len() > 0 {
		err = io.ErrShortWrite
	}
	if err == nil {
		b.Reset()
	}
	return int64(written), err
}

// Peek returns the next n bytes without reading them, or all that there are and EOF.
func (b *Buffer) Peek(n int) ([]byte, error) {
	if n > b.Len() {
		return b.Bytes(), io.EOF
	}
	return b.Bytes()[:n], nil
}

// Next reads up to n bytes, which are valid until the buffer next changes.
func (b *Buffer) Next(n int) []byte {
	taken := b.Bytes()[:min(n, b.Len())]
	b.start, b.undo = b.start+len(taken), -int8(min(len(taken), 1))
	return taken
}

// drained reports whether all has been read, and if so frees the storage for writing.
func (b *Buffer) drained() bool {
	if b.Len() > 0 {
		return false
	}
	b.Reset()
	return true
}

// Read implements io.Reader.
func (b *Buffer) Read(p []byte) (n int, err error) {
	if b.drained() && len(p) > 0 {
		return 0, io.EOF
	}
	return copy(p, b.Next(len(p))), nil
}

// ReadByte implements io.ByteReader.
func (b *Buffer) ReadByte() (byte, error) {
	if b.drained() {
		return 0, io.EOF
	}
	return b.Next(1)[0], nil
}

// ReadRune implements io.RuneReader.
func (b *Buffer) ReadRune() (r rune, size int, err error) {
	if b.drained() {
		return 0, 0, io.EOF
	}
	r, size = utf8.DecodeRune(b.Bytes())
	b.start, b.undo = b.start+size, int8(size)
	return r, size, nil
}

func (b *Buffer) unread(size int) {
	if b.undo = 0; b.start >= size {
		b.start -= size
	}
}

// UnreadByte takes back the last byte, if the last operation read some.
func (b *Buffer) UnreadByte() error {
	if b.undo == 0 {
		return errors.New("bytes.Buffer: UnreadByte: previous operation was not a successful read")
	}
	b.unread(1)
	return nil
}

// UnreadRune takes back a rune, if the last operation was ReadRune.
func (b *Buffer) UnreadRune() error {
	if b.undo <= 0 {
		return errors.New("bytes.Buffer: UnreadRune: previous operation was not a successful ReadRune")
	}
	b.unread(int(b.undo))
	return nil
}

func (b *Buffer) through(delim byte) (line []byte, err error) {
	size := IndexByte(b.Bytes(), delim) + 1
	if size == 0 {
		size, err = b.Len(), io.EOF
	}
	line = b.Next(size)
	b.undo = -1
	return line, err
}

// ReadBytes reads up to and including delim. Without one it returns the rest and EOF.
func (b *Buffer) ReadBytes(delim byte) (line []byte, err error) {
	line, err = b.through(delim)
	return append([]byte(nil), line...), err
}

// ReadString is ReadBytes for a string.
func (b *Buffer) ReadString(delim byte) (line string, err error) {
	taken, err := b.through(delim)
	return string(taken), err
}
