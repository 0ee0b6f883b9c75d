package strings

import "internal/memreader"

type reader = memreader.Reader[string]

// Reader reads and seeks in a string. The zero value is empty.
type Reader struct{ reader }

// NewReader returns a Reader of s.
func NewReader(s string) *Reader {
	r := new(Reader)
	r.Reset(s)
	return r
}
