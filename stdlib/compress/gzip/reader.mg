package gzip

import (
	"compress/flate"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"internal/deflated"
	"io"
	"time"
)

// The errors for data that is not as the format says.
var (
	ErrChecksum = errors.New("gzip: invalid checksum")
	ErrHeader   = errors.New("gzip: invalid header")
)

// Reader decompresses a file, or several that were joined. Its Header is that of the first.
// Only io.EOF shows that the data had the right checksum.
type Reader struct {
	Header
	source       flate.Reader
	decompressor io.ReadCloser
	sum, size    uint32
	single       bool
	err          error
}

// NewReader reads the header from r. It reads past the file's end unless r is an io.ByteReader.
func NewReader(r io.Reader) (*Reader, error) {
	z := new(Reader)
	if err := z.Reset(r); err != nil {
		return nil, err
	}
	return z, nil
}

// Reset starts on another source.
func (z *Reader) Reset(r io.Reader) error {
	*z = Reader{source: deflated.Source(r), decompressor: z.decompressor}
	z.Header = z.startFile()
	return z.err
}

// Multistream sets whether reading goes on into a file that follows, as it does by default.
func (z *Reader) Multistream(ok bool) { z.single = !ok }

// Close does not close the underlying reader.
func (z *Reader) Close() error { return z.decompressor.Close() }

// Read decompresses into p.
func (z *Reader) Read(p []byte) (n int, err error) {
	for z.err == nil && n == 0 && len(p) > 0 {
		n, z.err = z.decompressor.Read(p)
		z.sum, z.size = crc32.Update(z.sum, crc32.IEEETable, p[:n]), z.size+uint32(n)
		if z.err == io.EOF {
			z.finishFile()
		}
	}
	return n, z.err
}

func (z *Reader) finishFile() {
	var trailer [8]byte
	switch z.err = deflated.ReadFull(z.source, trailer[:]); {
	case z.err != nil:
	case string(trailer[:]) != string(envelope{}.Trailer(z.sum, z.size)):
		z.err = ErrChecksum
	case z.single:
		z.err = io.EOF
	default:
		z.startFile()
	}
}

func (z *Reader) startFile() (h Header) {
	var fixed [10]byte
	if _, z.err = io.ReadFull(z.source, fixed[:]); z.err == nil && string(fixed[:len(magic)]) != magic {
		z.err = ErrHeader
	}
	if z.err != nil {
		return h
	}
	flags := fixed[len(magic)]
	if seconds := binary.LittleEndian.Uint32(fixed[4:]); seconds > 0 {
		h.ModTime = time.Unix(int64(seconds), 0)
	}
	h.OS, z.sum = fixed[9], crc32.ChecksumIEEE(fixed[:])
	if flags&hasExtra != 0 {
		h.Extra = z.headerBytes(int(binary.LittleEndian.Uint16(z.headerBytes(2))))
	}
	if flags&hasName != 0 {
		h.Name = z.headerText()
	}
	if flags&hasComment != 0 {
		h.Comment = z.headerText()
	}
	if want := uint16(z.sum); flags&hasChecksum != 0 && binary.LittleEndian.Uint16(z.headerBytes(2)) != want && z.err == nil {
		z.err = ErrHeader
	}
	z.decompressor, z.sum, z.size = deflated.Restart(z.decompressor, z.source, nil), 0, 0
	return h
}

// headerBytes returns zeros after an error.
func (z *Reader) headerBytes(count int) []byte {
	p := make([]byte, count)
	if z.err == nil {
		z.err = deflated.ReadFull(z.source, p)
		z.sum = crc32.Update(z.sum, crc32.IEEETable, p)
	}
	return p
}

func (z *Reader) headerText() string {
	const longest = 511
	var text []rune
	for c := z.headerBytes(1)[0]; c != 0; c = z.headerBytes(1)[0] {
		if text = append(text, rune(c)); len(text) > longest {
			z.err = ErrHeader
		}
	}
	return string(text)
}
