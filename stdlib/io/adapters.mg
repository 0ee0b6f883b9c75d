package io

import "sync"

// LimitedReader reads at most N more bytes from R.
type LimitedReader struct {
	R Reader
	N int64
}

// LimitReader returns a reader of the first n bytes of r.
func LimitReader(r Reader, n int64) Reader { return &LimitedReader{r, n} }

// Read implements Reader.
func (l *LimitedReader) Read(p []byte) (n int, err error) {
	if l.N <= 0 {
		return 0, EOF
	}
	n, err = l.R.Read(p[:min(int64(len(p)), l.N)])
	l.N -= int64(n)
	return n, err
}

type teeReader struct {
	source Reader
	copyTo Writer
}

// TeeReader returns a reader that writes to w all that it reads from r.
func TeeReader(r Reader, w Writer) Reader { return &teeReader{r, w} }

func (t *teeReader) Read(p []byte) (int, error) {
	n, err := t.source.Read(p)
	if n > 0 {
		if written, err := t.copyTo.Write(p[:n]); err != nil {
			return written, err
		}
	}
	return n, err
}

// Discard is a writer that takes everything and keeps nothing.
var Discard Writer = discard{}

type discard struct{}

type scratch [8192]byte

var scratchPool sync.Pool

func (discard) Write(p []byte) (int, error)       { return len(p), nil }
func (discard) WriteString(s string) (int, error) { return len(s), nil }

func (discard) ReadFrom(r Reader) (total int64, err error) {
	buf, ok := scratchPool.Get().(*scratch)
	if !ok {
		buf = new(scratch)
	}
	for err == nil {
		var n int
		n, err = r.Read(buf[:])
		total += int64(n)
	}
	scratchPool.Put(buf)
	if err == EOF {
		err = nil
	}
	return total, err
}

type nopCloser struct{ Reader }

func (nopCloser) Close() error { return nil }

type nopCloserWriterTo struct{ nopCloser }

func (c nopCloserWriterTo) WriteTo(w Writer) (int64, error) { return c.Reader.(WriterTo).WriteTo(w) }

// NopCloser gives r a Close method that does nothing. The result is a WriterTo if r is.
func NopCloser(r Reader) ReadCloser {
	if _, ok := r.(WriterTo); ok {
		return nopCloserWriterTo{nopCloser{r}}
	}
	return nopCloser{r}
}

type multiReader struct{ pending []Reader }

// MultiReader returns a reader of each of readers in turn.
func MultiReader(readers ...Reader) Reader { return &multiReader{append([]Reader(nil), readers...)} }

// current returns the first unfinished reader, if any. It unwraps a nested multiReader at the end,
// so that a chain of them does not grow deep.
func (m *multiReader) current() (r Reader, ok bool) {
	for len(m.pending) == 1 {
		inner, nested := m.pending[0].(*multiReader)
		if !nested {
			break
		}
		m.pending = inner.pending
	}
	if len(m.pending) == 0 {
		return nil, false
	}
	return m.pending[0], true
}

func (m *multiReader) next() {
	m.pending[0] = &multiReader{} // Lets the reader go. An unwrapped multiReader may still look here.
	m.pending = m.pending[1:]
}

func (m *multiReader) Read(p []byte) (int, error) {
	for r, ok := m.current(); ok; r, ok = m.current() {
		n, err := r.Read(p)
		if err != EOF {
			return n, err
		}
		if m.next(); n > 0 {
			if len(m.pending) > 0 {
				err = nil
			}
			return n, err
		}
	}
	return 0, EOF
}

func (m *multiReader) WriteTo(w Writer) (total int64, err error) {
	buf := make([]byte, 32<<10)
	for r, ok := m.current(); ok; r, ok = m.current() {
		n, err := CopyBuffer(w, r, buf)
		if total += n; err != nil {
			return total, err
		}
		m.next()
	}
	return total, nil
}

type multiWriter struct{ all []Writer }

// MultiWriter returns a writer that writes to each of writers in turn, until one fails.
func MultiWriter(writers ...Writer) Writer {
	m := new(multiWriter)
	for _, w := range writers {
		if inner, nested := w.(*multiWriter); nested {
			m.all = append(m.all, inner.all...)
		} else {
			m.all = append(m.all, w)
		}
	}
	return m
}

func (m *multiWriter) each(size int, write func(Writer) (int, error)) (int, error) {
	for _, w := range m.all {
		n, err := write(w)
		if err == nil && n != size {
			err = ErrShortWrite
		}
		if err != nil {
			return n, err
		}
	}
	return size, nil
}

func (m *multiWriter) Write(p []byte) (int, error) {
	return m.each(len(p), func(w Writer) (int, error) { return w.Write(p) })
}

func (m *multiWriter) WriteString(s string) (int, error) {
	var converted []byte
	return m.each(len(s), func(w Writer) (int, error) {
		if direct, ok := w.(StringWriter); ok {
			return direct.WriteString(s)
		}
		if converted == nil {
			converted = []byte(s)
		}
		return w.Write(converted)
	})
}
