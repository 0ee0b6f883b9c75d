package strings

import (
	"internal/abi"
	"unicode/utf8"
	"unsafe"
)

// freeze makes a string of bytes that will not change again.
func freeze(b []byte) string { return unsafe.String(unsafe.SliceData(b), len(b)) }

// Builder builds a string from pieces, with no copy at the end. The zero value is empty. It must not be
// copied once written to, since two copies would append to the same memory.
type Builder struct {
	home uintptr // Where the builder was at its first write. Nothing moves, so this detects a copy.
	buf  []byte
}

func (b *Builder) checkHome() {
	if here := uintptr(abi.NoEscape(unsafe.Pointer(b))); b.home != here {
		if b.home != 0 {
			panic("strings: illegal use of non-zero Builder copied by value")
		}
		b.home = here
	}
}

// reserve makes room for n more bytes.
func (b *Builder) reserve(n int) {
	if b.checkHome(); n > cap(b.buf)-len(b.buf) {
		b.buf = regrown(b.buf, n)
	}
}

//go:noinline
func regrown(buf []byte, n int) []byte {
	const leastCapacity = 32
	return append(make([]byte, 0, max(2*cap(buf), len(buf)+n, leastCapacity)), buf...)
}

// String returns what has been written.
func (b *Builder) String() string { return freeze(b.buf) }

// Len returns the number of bytes written.
func (b *Builder) Len() int { return len(b.buf) }

// Cap returns the number of bytes that fit before the builder must grow.
func (b *Builder) Cap() int { return cap(b.buf) }

// Reset empties the builder.
func (b *Builder) Reset() { *b = Builder{} }

// Grow makes room for n more bytes. It panics if n is negative.
func (b *Builder) Grow(n int) {
	if b.reserve(n); n < 0 {
		panic("strings.Builder.Grow: negative count")
	}
}

// Write appends p. Like the other writes, it never fails.
func (b *Builder) Write(p []byte) (int, error) { return b.WriteString(freeze(p)) }

// WriteString appends s.
func (b *Builder) WriteString(s string) (int, error) {
	b.reserve(len(s))
	at := len(b.buf)
	b.buf = b.buf[:at+len(s)]
	return copy(b.buf[at:], s), nil
}

// WriteByte appends c.
func (b *Builder) WriteByte(c byte) error {
	b.reserve(1)
	at := len(b.buf)
	b.buf = b.buf[:at+1]
	b.buf[at] = c
	return nil
}

// WriteRune appends the encoding of r, and returns its length.
func (b *Builder) WriteRune(r rune) (int, error) {
	if uint32(r) < utf8.RuneSelf {
		return 1, b.WriteByte(byte(r))
	}
	var encoded [utf8.UTFMax]byte
	return b.Write(utf8.AppendRune(encoded[:0], r))
}
