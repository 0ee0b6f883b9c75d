package io

import "errors"

var (
	errWhence = errors.New("Seek: invalid whence")
	errOffset = errors.New("Seek: invalid offset")
)

// cursor is a place in the part of a file that begins at start.
type cursor struct{ start, at int64 }

func (c *cursor) seek(offset int64, whence int) (int64, error) {
	switch whence {
	case SeekStart:
		offset += c.start
	case SeekCurrent:
		offset += c.at
	default:
		return 0, errWhence
	}
	if offset < c.start {
		return 0, errOffset
	}
	c.at = offset
	return offset - c.start, nil
}

// SectionReader reads a part of a ReaderAt.
type SectionReader struct {
	cursor
	source    ReaderAt
	end, size int64
}

// NewSectionReader returns a reader of the n bytes of r from off.
func NewSectionReader(r ReaderAt, off int64, n int64) *SectionReader {
	const maxOffset = 1<<63 - 1
	end := int64(maxOffset)
	if off <= maxOffset-n {
		end = off + n
	}
	return &SectionReader{cursor{off, off}, r, end, n}
}

// Read implements Reader.
func (s *SectionReader) Read(p []byte) (n int, err error) {
	if s.at >= s.end {
		return 0, EOF
	}
	n, err = s.source.ReadAt(p[:min(int64(len(p)), s.end-s.at)], s.at)
	s.at += int64(n)
	return n, err
}

// ReadAt implements ReaderAt.
func (s *SectionReader) ReadAt(p []byte, off int64) (n int, err error) {
	if off < 0 || off >= s.Size() {
		return 0, EOF
	}
	n, err = s.source.ReadAt(p[:min(int64(len(p)), s.Size()-off)], s.start+off)
	if err == nil && int64(len(p)) > s.Size()-off {
		err = EOF
	}
	return n, err
}

// Seek implements Seeker.
func (s *SectionReader) Seek(offset int64, whence int) (int64, error) {
	if whence == SeekEnd {
		return s.seek(offset+s.Size(), SeekStart)
	}
	return s.seek(offset, whence)
}

// Size returns the length of the section.
func (s *SectionReader) Size() int64 { return s.end - s.start }

// Outer returns the arguments of NewSectionReader.
func (s *SectionReader) Outer() (r ReaderAt, off int64, n int64) { return s.source, s.start, s.size }

// OffsetWriter writes to a WriterAt from some offset onwards.
type OffsetWriter struct {
	cursor
	sink WriterAt
}

// NewOffsetWriter returns a writer whose first byte goes to offset off of w.
func NewOffsetWriter(w WriterAt, off int64) *OffsetWriter { return &OffsetWriter{cursor{off, off}, w} }

// Write implements Writer.
func (o *OffsetWriter) Write(p []byte) (n int, err error) {
	n, err = o.sink.WriteAt(p, o.at)
	o.at += int64(n)
	return n, err
}

// WriteAt implements WriterAt.
func (o *OffsetWriter) WriteAt(p []byte, off int64) (n int, err error) {
	if off < 0 {
		return 0, errOffset
	}
	return o.sink.WriteAt(p, o.start+off)
}

// Seek implements Seeker, except for SeekEnd.
func (o *OffsetWriter) Seek(offset int64, whence int) (int64, error) { return o.seek(offset, whence) }
