package bytes

import "internal/memreader"

type reader = memreader.Reader[[]byte]

// Reader reads and seeks in a slice of bytes. The zero value is empty.
type Reader struct{ reader }

// NewReader returns a Reader of b.
func NewReader(b []byte) *Reader {
	r := new(Reader)
	r.Reset(b)
	return r
}
