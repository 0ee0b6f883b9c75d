package bufio

import (
	"io"
	"unicode/utf8"
	"unsafe"
)

// Writer writes to an io.Writer through a buffer, which must be flushed at the end. After one error,
// every write and flush returns it.
type Writer struct {
	buf  []byte // Its length is what is buffered.
	err  error
	sink io.Writer
}

// NewWriter returns a Writer with a buffer of the default size.
func NewWriter(w io.Writer) *Writer { return NewWriterSize(w, defaultSize) }

// NewWriterSize returns a Writer with a buffer of at least size bytes. That is w, if it is one.
func NewWriterSize(w io.Writer, size int) *Writer {
	if b, ok := w.(*Writer); ok && b.Size() >= size {
		return b
	}
	if size <= 0 {
		size = defaultSize
	}
	return &Writer{buf: make([]byte, 0, size), sink: w}
}

// Reset drops what is buffered and any error, and starts to write to w.
func (b *Writer) Reset(w io.Writer) {
	if w == io.Writer(b) {
		return
	}
	if *b = (Writer{buf: b.buf[:0], sink: w}); b.buf == nil {
		b.buf = make([]byte, 0, defaultSize)
	}
}

// Size returns the size of the buffer.
func (b *Writer) Size() int { return cap(b.buf) }

// Buffered returns the number of bytes that wait for a flush.
func (b *Writer) Buffered() int { return len(b.buf) }

// Available returns the number of bytes that fit before a flush.
func (b *Writer) Available() int { return cap(b.buf) - len(b.buf) }

// AvailableBuffer returns that room as an empty slice, to append to and pass to Write.
func (b *Writer) AvailableBuffer() []byte { return b.buf[len(b.buf):] }

// Flush writes out what is buffered.
func (b *Writer) Flush() error {
	if b.err == nil && len(b.buf) > 0 {
		var n int
		n, b.err = b.sink.Write(b.buf)
		b.buf = append(b.buf[:0], b.buf[min(max(n, 0), len(b.buf)):]...)
		if b.err == nil && len(b.buf) > 0 {
			b.err = io.ErrShortWrite
		}
	}
	return b.err
}

// put buffers as much of s as fits.
func (b *Writer) put(s string) int {
	n := copy(b.buf[len(b.buf):cap(b.buf)], s)
	b.buf = b.buf[:len(b.buf)+n]
	return n
}

// writeLong writes what may not fit. While the buffer is empty it gives the rest, from an offset, to
// direct, if there is one.
func (b *Writer) writeLong(s string, direct func(from int) (int, error)) (total int, err error) {
	for b.err == nil && len(s)-total > b.Available() {
		var n int
		if len(b.buf) == 0 && direct != nil {
			n, b.err = direct(total)
		} else {
			n = b.put(s[total:])
			b.Flush()
		}
		total += n
	}
	if b.err != nil {
		return total, b.err
	}
	return total + b.put(s[total:]), nil
}

// Write implements io.Writer.
func (b *Writer) Write(p []byte) (nn int, err error) {
	s := unsafe.String(unsafe.SliceData(p), len(p))
	if b.err == nil && len(s) <= b.Available() {
		return b.put(s), nil
	}
	return b.writeLong(s, func(from int) (int, error) { return b.sink.Write(p[from:]) })
}

// WriteString implements io.StringWriter.
func (b *Writer) WriteString(s string) (int, error) {
	if b.err == nil && len(s) <= b.Available() {
		return b.put(s), nil
	}
	if sink, ok := b.sink.(io.StringWriter); ok {
		return b.writeLong(s, func(from int) (int, error) { return sink.WriteString(s[from:]) })
	}
	return b.writeLong(s, nil)
}

// WriteByte implements io.ByteWriter.
func (b *Writer) WriteByte(c byte) error {
	if b.err != nil || b.Available() == 0 && b.Flush() != nil {
		return b.err
	}
	at := len(b.buf)
	b.buf = b.buf[:at+1]
	b.buf[at] = c
	return nil
}

// WriteRune writes the encoding of r, and returns its length.
func (b *Writer) WriteRune(r rune) (size int, err error) {
	if uint32(r) < utf8.RuneSelf {
		if err := b.WriteByte(byte(r)); err != nil {
			return 0, err
		}
		return 1, nil
	}
	if b.err != nil || b.Available() < utf8.UTFMax && b.Flush() != nil {
		return 0, b.err
	}
	if b.Available() < utf8.UTFMax {
		return b.WriteString(string(r))
	}
	before := len(b.buf)
	b.buf = utf8.AppendRune(b.buf, r)
	return len(b.buf) - before, nil
}

// ReadFrom implements io.ReaderFrom. It leaves the work to the underlying writer if it can.
func (b *Writer) ReadFrom(r io.Reader) (n int64, err error) {
	sink, sinkCopies := b.sink.(io.ReaderFrom)
	for emptyReads := 0; err == nil; {
		if b.err != nil || b.Available() == 0 && b.Flush() != nil {
			return n, b.err
		}
		if sinkCopies && len(b.buf) == 0 {
			var copied int64
			copied, b.err = sink.ReadFrom(r)
			return n + copied, b.err
		}
		var got int
		got, err = r.Read(b.buf[len(b.buf):cap(b.buf)])
		b.buf, n = b.buf[:len(b.buf)+got], n+int64(got)
		if emptyReads++; got > 0 {
			emptyReads = 0
		} else if err == nil && emptyReads == emptyReadLimit {
			err = io.ErrNoProgress
		}
	}
	switch {
	case err != io.EOF:
		return n, err
	case b.Available() == 0:
		return n, b.Flush()
	}
	return n, nil
}

// ReadWriter joins a Reader and a Writer.
type ReadWriter struct {
	*Reader
	*Writer
}

// NewReadWriter returns a ReadWriter of r and w.
func NewReadWriter(r *Reader, w *Writer) *ReadWriter { return &ReadWriter{r, w} }
