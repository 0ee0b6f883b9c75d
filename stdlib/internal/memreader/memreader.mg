// Package memreader implements strings.Reader and bytes.Reader.
package memreader

import (
	"errors"
	"io"
	"unicode/utf8"
	"unsafe"
)

// Reader reads from memory. The zero value is empty.
type Reader[Text string | []byte] struct {
	text     Text
	at       int64 // May be past the end.
	lastRune int   // The size of the rune just read, or 0 after anything else.
}

func (r *Reader[Text]) fail(problem string) error {
	if _, isString := any(*new(Text)).(string); isString {
		return errors.New("strings.Reader." + problem)
	}
	return errors.New("bytes.Reader." + problem)
}

// Reset starts to read text.
func (r *Reader[Text]) Reset(text Text) { *r = Reader[Text]{text: text} }

// Len returns the number of bytes not yet read.
func (r *Reader[Text]) Len() int { return int(max(r.Size()-r.at, 0)) }

// Size returns the length of the whole text.
func (r *Reader[Text]) Size() int64 { return int64(len(r.text)) }

// Read implements io.Reader.
func (r *Reader[Text]) Read(b []byte) (n int, err error) {
	if r.at >= r.Size() {
		return 0, io.EOF
	}
	n = copy(b, r.text[r.at:])
	r.at, r.lastRune = r.at+int64(n), 0
	return n, nil
}

// ReadAt implements io.ReaderAt.
func (r *Reader[Text]) ReadAt(b []byte, off int64) (n int, err error) {
	if off < 0 {
		return 0, r.fail("ReadAt: negative offset")
	}
	if off >= r.Size() {
		return 0, io.EOF
	}
	if n = copy(b, r.text[off:]); n < len(b) {
		return n, io.EOF
	}
	return n, nil
}

// ReadByte implements io.ByteReader.
func (r *Reader[Text]) ReadByte() (byte, error) {
	if r.lastRune = 0; r.at >= r.Size() {
		return 0, io.EOF
	}
	r.at++
	return r.text[r.at-1], nil
}

// UnreadByte implements io.ByteScanner.
func (r *Reader[Text]) UnreadByte() error {
	if r.at == 0 {
		return r.fail("UnreadByte: at beginning of " + r.noun())
	}
	r.at, r.lastRune = r.at-1, 0
	return nil
}

func (r *Reader[Text]) noun() string {
	if _, isString := any(*new(Text)).(string); isString {
		return "string"
	}
	return "slice"
}

// ReadRune implements io.RuneReader.
func (r *Reader[Text]) ReadRune() (ch rune, size int, err error) {
	if r.lastRune = 0; r.at >= r.Size() {
		return 0, 0, io.EOF
	}
	rest := r.text[r.at:]
	ch, size = utf8.DecodeRuneInString(*(*string)(unsafe.Pointer(&rest))) // A slice starts like a string.
	r.at, r.lastRune = r.at+int64(size), size
	return ch, size, nil
}

// UnreadRune implements io.RuneScanner.
func (r *Reader[Text]) UnreadRune() error {
	if r.at == 0 {
		return r.fail("UnreadRune: at beginning of " + r.noun())
	}
	if r.lastRune == 0 {
		return r.fail("UnreadRune: previous operation was not ReadRune")
	}
	r.at, r.lastRune = r.at-int64(r.lastRune), 0
	return nil
}

// Seek implements io.Seeker.
func (r *Reader[Text]) Seek(offset int64, whence int) (int64, error) {
	if r.lastRune = 0; whence < io.SeekStart || whence > io.SeekEnd {
		return 0, r.fail("Seek: invalid whence")
	}
	if offset += [...]int64{io.SeekCurrent: r.at, io.SeekEnd: r.Size()}[whence]; offset < 0 {
		return 0, r.fail("Seek: negative position")
	}
	r.at = offset
	return offset, nil
}

// WriteTo implements io.WriterTo.
func (r *Reader[Text]) WriteTo(w io.Writer) (n int64, err error) {
	if r.lastRune = 0; r.at >= r.Size() {
		return 0, nil
	}
	var written int
	switch rest := any(r.text[r.at:]).(type) {
	case string:
		written, err = io.WriteString(w, rest)
	case []byte:
		written, err = w.Write(rest)
	}
	if written > r.Len() {
		panic(r.fail("WriteTo: invalid Write count").Error())
	}
	if r.at += int64(written); err == nil && r.Len() > 0 {
		err = io.ErrShortWrite
	}
	return int64(written), err
}
