// Package iotest has readers and writers that misbehave in the ways that the interfaces allow.
package iotest

import (
	"errors"
	"io"
	"log"
)

// ErrTimeout is the error of a TimeoutReader.
var ErrTimeout = errors.New("timeout")

type readerFunc func([]byte) (int, error)

func (f readerFunc) Read(p []byte) (int, error) { return f(p) }

type writerFunc func([]byte) (int, error)

func (f writerFunc) Write(p []byte) (int, error) { return f(p) }

func reader(f readerFunc) io.Reader { return &f }
func writer(f writerFunc) io.Writer { return &f }

// ErrReader returns a reader that always fails with err.
func ErrReader(err error) io.Reader {
	return reader(func([]byte) (int, error) { return 0, err })
}

// OneByteReader returns a reader that reads one byte of r at a time.
func OneByteReader(r io.Reader) io.Reader {
	return reader(func(p []byte) (int, error) {
		if len(p) == 0 {
			return 0, nil
		}
		return r.Read(p[:1])
	})
}

// HalfReader returns a reader that reads half as much of r as it is asked for.
func HalfReader(r io.Reader) io.Reader {
	return reader(func(p []byte) (int, error) { return r.Read(p[:(len(p)+1)/2]) })
}

// TimeoutReader returns a reader whose second read fails with ErrTimeout. The others read r.
func TimeoutReader(r io.Reader) io.Reader {
	calls := 0
	return reader(func(p []byte) (int, error) {
		if calls++; calls == 2 {
			return 0, ErrTimeout
		}
		return r.Read(p)
	})
}

// DataErrReader returns a reader that gives r's final error together with the last data, not after it.
func DataErrReader(r io.Reader) io.Reader {
	var buffer [1024]byte
	var ahead []byte
	var err error
	fill := func() {
		for len(ahead) == 0 && err == nil {
			var n int
			n, err = r.Read(buffer[:])
			ahead = buffer[:n]
		}
	}
	return reader(func(p []byte) (int, error) {
		fill()
		n := copy(p, ahead)
		ahead = ahead[n:]
		if fill(); len(ahead) > 0 {
			return n, nil
		}
		return n, err
	})
}

// TruncateWriter returns a writer that passes n bytes on to w, and silently drops the rest.
func TruncateWriter(w io.Writer, n int64) io.Writer {
	return writer(func(p []byte) (int, error) {
		if n <= 0 {
			return len(p), nil
		}
		written, err := w.Write(p[:min(int64(len(p)), n)])
		n -= int64(written)
		if err != nil {
			return written, err
		}
		return len(p), nil
	})
}

func logged(prefix string, transfer func([]byte) (int, error)) func([]byte) (int, error) {
	return func(p []byte) (int, error) {
		n, err := transfer(p)
		if err != nil {
			log.Printf("%s %x: %v", prefix, p[:n], err)
		} else {
			log.Printf("%s %x", prefix, p[:n])
		}
		return n, err
	}
}

// NewReadLogger returns a reader that logs what it reads from r, in hexadecimal after prefix.
func NewReadLogger(prefix string, r io.Reader) io.Reader { return reader(logged(prefix, r.Read)) }

// NewWriteLogger returns a writer that logs what it writes to w, in hexadecimal after prefix.
func NewWriteLogger(prefix string, w io.Writer) io.Writer { return writer(logged(prefix, w.Write)) }
