// Package io defines the interfaces of byte streams, and functions that join and copy them.
package io

import "errors"

// The values of whence for Seek.
const (
	SeekStart   = 0
	SeekCurrent = 1
	SeekEnd     = 2
)

var (
	// EOF says that the input has ended where it may.
	EOF = errors.New("EOF")
	// ErrUnexpectedEOF says that the input has ended in the middle of something.
	ErrUnexpectedEOF = errors.New("unexpected EOF")
	// ErrShortWrite says that a write took only some of its bytes, and gave no reason.
	ErrShortWrite = errors.New("short write")
	// ErrShortBuffer says that a read needs a longer buffer.
	ErrShortBuffer = errors.New("short buffer")
	// ErrNoProgress says that a reader keeps returning neither bytes nor an error.
	ErrNoProgress = errors.New("multiple Read calls return no data or error")
	// ErrClosedPipe is the error of using a closed pipe.
	ErrClosedPipe = errors.New("io: read/write on closed pipe")
)

// Reader reads up to len(p) bytes. It may return bytes together with an error, and returns EOF at the end.
type Reader interface {
	Read(p []byte) (n int, err error)
}

// Writer writes all of p, or returns an error. It must neither change nor keep p.
type Writer interface {
	Write(p []byte) (n int, err error)
}

// Closer releases something.
type Closer interface {
	Close() error
}

// Seeker moves the place of the next read or write, and returns its distance from the start.
type Seeker interface {
	Seek(offset int64, whence int) (int64, error)
}

// ReaderAt fills p from the given offset, or returns an error.
type ReaderAt interface {
	ReadAt(p []byte, off int64) (n int, err error)
}

// WriterAt writes all of p at the given offset, or returns an error.
type WriterAt interface {
	WriteAt(p []byte, off int64) (n int, err error)
}

// ReaderFrom takes in the whole of r. Copy uses it where it can.
type ReaderFrom interface {
	ReadFrom(r Reader) (n int64, err error)
}

// WriterTo writes all that it has to w. Copy uses it where it can.
type WriterTo interface {
	WriteTo(w Writer) (n int64, err error)
}

// ByteReader reads one byte.
type ByteReader interface {
	ReadByte() (byte, error)
}

// ByteScanner can also take back the last byte read.
type ByteScanner interface {
	ByteReader
	UnreadByte() error
}

// ByteWriter writes one byte.
type ByteWriter interface {
	WriteByte(c byte) error
}

// RuneReader reads one rune of UTF-8.
type RuneReader interface {
	ReadRune() (r rune, size int, err error)
}

// RuneScanner can also take back the last rune read.
type RuneScanner interface {
	RuneReader
	UnreadRune() error
}

// StringWriter writes a string.
type StringWriter interface {
	WriteString(s string) (n int, err error)
}

// ReadWriter reads and writes.
type ReadWriter interface {
	Reader
	Writer
}

// ReadCloser reads and closes.
type ReadCloser interface {
	Reader
	Closer
}

// WriteCloser writes and closes.
type WriteCloser interface {
	Writer
	Closer
}

// ReadWriteCloser reads, writes and closes.
type ReadWriteCloser interface {
	Reader
	Writer
	Closer
}

// ReadSeeker reads and seeks.
type ReadSeeker interface {
	Reader
	Seeker
}

// ReadSeekCloser reads, seeks and closes.
type ReadSeekCloser interface {
	Reader
	Seeker
	Closer
}

// WriteSeeker writes and seeks.
type WriteSeeker interface {
	Writer
	Seeker
}

// ReadWriteSeeker reads, writes and seeks.
type ReadWriteSeeker interface {
	Reader
	Writer
	Seeker
}
