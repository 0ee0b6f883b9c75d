// Package zlib reads and writes the format of RFC 1950.
package zlib

import (
	"compress/flate"
	"encoding/binary"
	"errors"
	"fmt"
	"hash"
	"hash/adler32"
	"internal/deflated"
	"io"
)

// The levels of compression, as in package flate.
const (
	NoCompression      = flate.NoCompression
	BestSpeed          = flate.BestSpeed
	BestCompression    = flate.BestCompression
	DefaultCompression = flate.DefaultCompression
	HuffmanOnly        = flate.HuffmanOnly
)

// The errors for data that is not as the format says, or was compressed with another dictionary.
var (
	ErrChecksum   = errors.New("zlib: invalid checksum")
	ErrDictionary = errors.New("zlib: invalid dictionary")
	ErrHeader     = errors.New("zlib: invalid header")
)

// The parts of the header's 16 bits, which must be a multiple of headerDivisor.
const (
	deflateMethod = 0x0800
	largestWindow = 0x7000
	effortShift   = 6
	hasDictionary = 0x0020
	headerDivisor = 31
)

// Resetter lets what NewReader returned start on another source.
type Resetter interface {
	Reset(r io.Reader, dict []byte) error
}

type reader struct {
	source       flate.Reader
	decompressor io.ReadCloser
	sum          hash.Hash32
	err          error
}

// NewReader returns a reader of what r decompresses to. It reads past the end unless r is an io.ByteReader.
func NewReader(r io.Reader) (io.ReadCloser, error) { return NewReaderDict(r, nil) }

// NewReaderDict is NewReader for data that may have been compressed with a dictionary.
func NewReaderDict(r io.Reader, dict []byte) (io.ReadCloser, error) {
	z := new(reader)
	if err := z.Reset(r, dict); err != nil {
		return nil, err
	}
	return z, nil
}

func (z *reader) Reset(r io.Reader, dict []byte) error {
	z.source, z.sum = deflated.Source(r), adler32.New()
	var fixed [2]byte
	z.err = deflated.ReadFull(z.source, fixed[:])
	switch header := binary.BigEndian.Uint16(fixed[:]); {
	case z.err != nil:
	case header&0xFF00&^largestWindow != deflateMethod || header%headerDivisor != 0:
		z.err = ErrHeader
	case header&hasDictionary != 0:
		z.err = z.expect(adler32.Checksum(dict), ErrDictionary)
	default:
		dict = nil
	}
	z.decompressor = deflated.Restart(z.decompressor, z.source, dict)
	return z.err
}

func (z *reader) expect(sum uint32, otherwise error) error {
	var stored [4]byte
	if err := deflated.ReadFull(z.source, stored[:]); err != nil || binary.BigEndian.Uint32(stored[:]) == sum {
		return err
	}
	return otherwise
}

func (z *reader) Read(p []byte) (n int, err error) {
	if z.err != nil {
		return 0, z.err
	}
	n, z.err = z.decompressor.Read(p)
	z.sum.Write(p[:n])
	if z.err == io.EOF {
		if err := z.expect(z.sum.Sum32(), ErrChecksum); err != nil {
			z.err = err
		}
	}
	return n, z.err
}

func (z *reader) Close() error {
	if z.err == io.EOF {
		return nil
	}
	return z.err
}

// Writer compresses what is written to it.
type Writer struct{ stream deflated.Writer }

// NewWriter returns a Writer to w, which must be closed.
func NewWriter(w io.Writer) *Writer {
	z, _ := NewWriterLevel(w, DefaultCompression)
	return z
}

// NewWriterLevel is NewWriter with a level of compression.
func NewWriterLevel(w io.Writer, level int) (*Writer, error) {
	return NewWriterLevelDict(w, level, nil)
}

// NewWriterLevelDict is NewWriterLevel with a dictionary, which the reader then needs too.
func NewWriterLevelDict(w io.Writer, level int, dict []byte) (*Writer, error) {
	if level < HuffmanOnly || level > BestCompression {
		return nil, fmt.Errorf("zlib: invalid compression level: %d", level)
	}
	z := &Writer{deflated.Writer{Level: level, Dict: dict}}
	z.Reset(w)
	return z, nil
}

// Reset starts a new stream, with the same level and dictionary.
func (z *Writer) Reset(w io.Writer) {
	z.stream.Sum = adler32.New()
	z.stream.Reset(w)
}

// Write compresses p.
func (z *Writer) Write(p []byte) (n int, err error) { return z.stream.Write(envelope{&z.stream}, p) }

// Flush writes all that a reader needs to decompress the data so far.
func (z *Writer) Flush() error { return z.stream.Flush(envelope{&z.stream}) }

// Close ends the stream. It does not close the underlying writer.
func (z *Writer) Close() error { return z.stream.Close(envelope{&z.stream}) }

type envelope struct{ stream *deflated.Writer }

func (e envelope) Header() ([]byte, error) {
	efforts := [...]uint16{0, 2, 0, 0, 1, 1, 1, 1, 2, 3, 3, 3} // From HuffmanOnly on.
	header := largestWindow | deflateMethod | efforts[e.stream.Level-HuffmanOnly]<<effortShift
	var dictionary []byte
	if e.stream.Dict != nil {
		header |= hasDictionary
		dictionary = binary.BigEndian.AppendUint32(nil, adler32.Checksum(e.stream.Dict))
	}
	header += headerDivisor - header%headerDivisor
	return append(binary.BigEndian.AppendUint16(nil, header), dictionary...), nil
}

func (envelope) Trailer(sum, _ uint32) []byte { return binary.BigEndian.AppendUint32(nil, sum) }
