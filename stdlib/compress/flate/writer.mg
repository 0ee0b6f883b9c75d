package flate

import (
	"errors"
	"fmt"
	"io"
)

// The levels of compression. Those between BestSpeed and BestCompression are valid too.
const (
	NoCompression      = 0
	BestSpeed          = 1
	BestCompression    = 9
	DefaultCompression = -1
	HuffmanOnly        = -2
)

const blockSize = 1<<16 - 1 // The most that a stored block holds.

var errClosed = errors.New("flate: closed writer")

// Writer compresses what is written to it.
type Writer struct {
	out     io.Writer
	level   int
	dict    []byte
	err     error
	data    []byte // The window of earlier input, and then what is still to be compressed.
	start   int    // Where the latter starts.
	matcher matcher
	blocks  blockWriter
}

// NewWriter returns a Writer to w. Only a wrong level is an error.
func NewWriter(w io.Writer, level int) (*Writer, error) { return NewWriterDict(w, level, nil) }

// NewWriterDict returns a Writer whose matches may refer to dict, which the reader then needs too.
func NewWriterDict(w io.Writer, level int, dict []byte) (*Writer, error) {
	if level < HuffmanOnly || level > BestCompression {
		return nil, fmt.Errorf("flate: invalid compression level %d: want value in range [-2, 9]", level)
	}
	if level == DefaultCompression {
		level = 6
	}
	writer := &Writer{level: level, dict: append([]byte(nil), dict[max(len(dict)-windowSize, 0):]...)}
	writer.Reset(w)
	return writer, nil
}

// Reset starts a new stream to dst, with the same level and dictionary.
func (w *Writer) Reset(dst io.Writer) {
	w.out, w.err, w.blocks = dst, nil, blockWriter{bytes: w.blocks.bytes[:0]}
	w.data, w.start = append(w.data[:0], w.dict...), len(w.dict)
	w.matcher.reset()
}

// Write takes data, and writes each block that it fills.
func (w *Writer) Write(data []byte) (n int, err error) {
	for n < len(data) && w.err == nil {
		part := data[n:min(len(data), n+w.start+blockSize-len(w.data))]
		w.data, n = append(w.data, part...), n+len(part)
		if len(w.data) == w.start+blockSize {
			w.compress()
			w.send()
		}
	}
	return n, w.err
}

// Flush writes all that a reader needs to decompress the data so far.
func (w *Writer) Flush() error { return w.finishBlock(false) }

// Close ends the stream. It does not close the underlying writer.
func (w *Writer) Close() error {
	if w.err == errClosed {
		return nil
	}
	err := w.finishBlock(true)
	if err == nil {
		w.err = errClosed
	}
	return err
}

// An empty stored block brings the stream to a whole byte.
func (w *Writer) finishBlock(final bool) error {
	if w.err != nil {
		return w.err
	}
	if len(w.data) > w.start {
		w.compress()
	}
	w.blocks.writeStored(nil, final)
	w.send()
	return w.err
}

func (w *Writer) compress() {
	if input := w.data[w.start:]; w.level == NoCompression {
		w.blocks.writeStored(input, false)
	} else {
		w.blocks.writeShortest(w.matcher.tokenize(w.data, w.start, w.level), input)
	}
	// Dropping whole windows leaves each position in its place in the matcher's ring.
	if dropped := (len(w.data) - windowSize) / windowSize * windowSize; dropped > 0 {
		w.data = append(w.data[:0], w.data[dropped:]...)
		w.matcher.slide(dropped)
	}
	w.start = len(w.data)
}

func (w *Writer) send() {
	_, w.err = w.out.Write(w.blocks.bytes)
	w.blocks.bytes = w.blocks.bytes[:0]
}
