// Package gzip reads and writes the file format of RFC 1952.
package gzip

import (
	"compress/flate"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"internal/deflated"
	"io"
	"math"
	"time"
)

// The levels of compression, as in package flate.
const (
	NoCompression      = flate.NoCompression
	BestSpeed          = flate.BestSpeed
	BestCompression    = flate.BestCompression
	DefaultCompression = flate.DefaultCompression
	HuffmanOnly        = flate.HuffmanOnly
)

const magic = "\x1f\x8b\x08"

// The flags of a header.
const (
	hasChecksum = 2 << iota
	hasExtra
	hasName
	hasComment
)

// Header describes a compressed file. Its strings can hold only U+0001 to U+00FF.
type Header struct {
	Comment string
	Extra   []byte
	ModTime time.Time
	Name    string
	OS      byte
}

// Writer compresses what is written to it. Its Header must be set before the first call of a method.
type Writer struct {
	Header
	stream deflated.Writer
}

// NewWriter returns a Writer to w, which must be closed.
func NewWriter(w io.Writer) *Writer {
	z, _ := NewWriterLevel(w, DefaultCompression)
	return z
}

// NewWriterLevel is NewWriter with a level of compression.
func NewWriterLevel(w io.Writer, level int) (*Writer, error) {
	if level < HuffmanOnly || level > BestCompression {
		return nil, fmt.Errorf("gzip: invalid compression level: %d", level)
	}
	z := &Writer{stream: deflated.Writer{Level: level}}
	z.Reset(w)
	return z, nil
}

// Reset starts a new file, with the same level.
func (z *Writer) Reset(w io.Writer) {
	const unknownSystem = 255
	z.Header, z.stream.Sum = Header{OS: unknownSystem}, crc32.NewIEEE()
	z.stream.Reset(w)
}

// Write compresses p.
func (z *Writer) Write(p []byte) (int, error) { return z.stream.Write(envelope{z}, p) }

// Flush writes all that a reader needs to decompress the data so far.
func (z *Writer) Flush() error { return z.stream.Flush(envelope{z}) }

// Close ends the file. It does not close the underlying writer.
func (z *Writer) Close() error { return z.stream.Close(envelope{z}) }

type envelope struct{ z *Writer }

func (e envelope) Header() ([]byte, error) {
	const flags = len(magic)
	h := &e.z.Header
	header := binary.LittleEndian.AppendUint32([]byte(magic+"\x00"), uint32(max(h.ModTime.Unix(), 0)))
	header = append(header, map[int]byte{BestCompression: 2, BestSpeed: 4}[e.z.stream.Level], h.OS)
	if len(h.Extra) > math.MaxUint16 {
		return nil, errors.New("gzip.Write: Extra data is too large")
	}
	if h.Extra != nil {
		header[flags] |= hasExtra
		header = append(binary.LittleEndian.AppendUint16(header, uint16(len(h.Extra))), h.Extra...)
	}
	for i, text := range []string{h.Name, h.Comment} {
		if text == "" {
			continue
		}
		header[flags] |= hasName << i
		for _, r := range text {
			if r == 0 || r > 0xFF {
				return nil, errors.New("gzip.Write: non-Latin-1 header string")
			}
			header = append(header, byte(r))
		}
		header = append(header, 0)
	}
	return header, nil
}

func (envelope) Trailer(sum, size uint32) []byte {
	return binary.LittleEndian.AppendUint64(nil, uint64(size)<<32|uint64(sum))
}
