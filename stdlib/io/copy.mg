package io

import "errors"

var errInvalidWrite = errors.New("invalid write result")

// WriteString writes s to w, without a copy if w is a StringWriter.
func WriteString(w Writer, s string) (n int, err error) {
	if direct, ok := w.(StringWriter); ok {
		return direct.WriteString(s)
	}
	return w.Write([]byte(s))
}

// ReadAtLeast reads into buf until it has min bytes. It returns EOF only if it read nothing, and
// ErrUnexpectedEOF if it read too few.
func ReadAtLeast(r Reader, buf []byte, min int) (n int, err error) {
	if min > len(buf) {
		return 0, ErrShortBuffer
	}
	for n < min {
		got, err := r.Read(buf[n:])
		if n += got; err != nil && n < min {
			if err == EOF && n > 0 {
				err = ErrUnexpectedEOF
			}
			return n, err
		}
	}
	return n, nil
}

// ReadFull fills buf, with the errors of ReadAtLeast.
func ReadFull(r Reader, buf []byte) (n int, err error) { return ReadAtLeast(r, buf, len(buf)) }

// ReadAll reads r to its end. EOF is not an error.
func ReadAll(r Reader) ([]byte, error) {
	// Full chunks are set aside and joined at the end, so that each byte is copied once.
	var full [][]byte
	total := 0
	chunk := make([]byte, 0, 512)
	var err error
	for err == nil {
		if len(chunk) == cap(chunk) {
			full = append(full, chunk)
			chunk = make([]byte, 0, max(total/2, 1024))
		}
		var n int
		n, err = r.Read(chunk[len(chunk):cap(chunk)])
		chunk = chunk[:len(chunk)+n]
		total += n
	}
	if err == EOF {
		err = nil
	}
	if full == nil {
		return chunk, err
	}
	all := make([]byte, 0, total)
	for _, part := range full {
		all = append(all, part...)
	}
	return append(all, chunk...), err
}

// Copy writes all of src to dst. EOF is not an error.
func Copy(dst Writer, src Reader) (written int64, err error) { return CopyBuffer(dst, src, nil) }

// CopyN copies n bytes. It returns an error exactly when it copied fewer.
func CopyN(dst Writer, src Reader, n int64) (written int64, err error) {
	written, err = Copy(dst, LimitReader(src, n))
	switch {
	case written == n:
		err = nil
	case written < n && err == nil:
		err = EOF
	}
	return written, err
}

// CopyBuffer is Copy through buf, if that is needed and not nil. It panics if buf is empty.
func CopyBuffer(dst Writer, src Reader, buf []byte) (written int64, err error) {
	if buf != nil && len(buf) == 0 {
		panic("empty buffer in CopyBuffer")
	}
	if source, ok := src.(WriterTo); ok {
		return source.WriteTo(dst)
	}
	if sink, ok := dst.(ReaderFrom); ok {
		return sink.ReadFrom(src)
	}
	if buf == nil {
		size := int64(32 << 10)
		if limited, ok := src.(*LimitedReader); ok {
			size = max(1, min(size, limited.N))
		}
		buf = make([]byte, size)
	}
	for err == nil {
		var got int
		if got, err = src.Read(buf); got > 0 {
			put, err := writeChecked(dst, buf[:got])
			if written += int64(put); err != nil {
				return written, err
			}
		}
	}
	if err == EOF {
		err = nil
	}
	return written, err
}

// writeChecked writes p, and makes an error of a count that breaks Writer's contract.
func writeChecked(w Writer, p []byte) (int, error) {
	n, err := w.Write(p)
	complaint := ErrShortWrite
	if n < 0 || n > len(p) {
		n, complaint = 0, errInvalidWrite
	}
	if err == nil && n < len(p) {
		err = complaint
	}
	return n, err
}
