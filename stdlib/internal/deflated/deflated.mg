// Package deflated has what gzip and zlib share: a DEFLATE stream between a header and a checksum.
package deflated

import (
	"bufio"
	"compress/flate"
	"hash"
	"io"
)

// An Envelope makes the bytes around a stream.
type Envelope interface {
	Header() ([]byte, error)
	Trailer(sum, size uint32) []byte
}

// Writer writes the header when it is first used.
type Writer struct {
	Level int
	Dict  []byte
	Sum   hash.Hash32

	out             io.Writer
	compressor      *flate.Writer
	size            uint32
	started, closed bool
	err             error
}

// Reset starts a new stream.
func (w *Writer) Reset(out io.Writer) {
	w.out, w.size, w.started, w.closed, w.err = out, 0, false, false, nil
	w.Sum.Reset()
}

func (w *Writer) start(e Envelope) bool {
	if w.started {
		return w.err == nil
	}
	w.started = true
	if w.compressor == nil {
		w.compressor, _ = flate.NewWriterDict(nil, w.Level, w.Dict)
	}
	w.compressor.Reset(w.out)
	var header []byte
	if header, w.err = e.Header(); w.err == nil {
		_, w.err = w.out.Write(header)
	}
	return w.err == nil
}

// Write compresses p.
func (w *Writer) Write(e Envelope, p []byte) (n int, err error) {
	if w.start(e) {
		w.Sum.Write(p)
		w.size += uint32(len(p))
		n, w.err = w.compressor.Write(p)
	}
	return n, w.err
}

// Flush writes all that a reader needs for the data so far.
func (w *Writer) Flush(e Envelope) error {
	if w.start(e) && !w.closed {
		w.err = w.compressor.Flush()
	}
	return w.err
}

// Close ends the stream.
func (w *Writer) Close(e Envelope) error {
	if !w.start(e) || w.closed {
		return w.err
	}
	w.closed = true
	if w.err = w.compressor.Close(); w.err == nil {
		_, w.err = w.out.Write(e.Trailer(w.Sum.Sum32(), w.size))
	}
	return w.err
}

// Source returns r in a form that flate does not read ahead in, so that the trailer can be read after it.
func Source(r io.Reader) flate.Reader {
	if source, ok := r.(flate.Reader); ok {
		return source
	}
	return bufio.NewReader(r)
}

// Restart returns a decompressor for source, which is old if there is one.
func Restart(old io.ReadCloser, source io.Reader, dict []byte) io.ReadCloser {
	if old == nil {
		return flate.NewReaderDict(source, dict)
	}
	old.(flate.Resetter).Reset(source, dict)
	return old
}

// ReadFull is io.ReadFull for bytes that must be there.
func ReadFull(r io.Reader, p []byte) error {
	_, err := io.ReadFull(r, p)
	if err == io.EOF {
		return io.ErrUnexpectedEOF
	}
	return err
}
