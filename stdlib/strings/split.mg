package strings

import (
	"internal/abi"
	"iter"
	"math/bits"
	"unicode"
	"unicode/utf8"
)

// splitter hands out the pieces of rest between separators, each with keep bytes of the one after it.
type splitter struct {
	rest, sep string
	keep      int
	done      bool
}

func newSplitter(s, sep string, keep int) splitter {
	return splitter{s, sep, keep, s == "" && sep == ""}
}

//mgo:inline
func (s *splitter) next() (piece string) {
	var at int
	switch len(s.sep) {
	case 0:
		_, at = utf8.DecodeRuneInString(s.rest)
		s.done = at == len(s.rest)
	case 1:
		at = IndexByte(s.rest, s.sep[0])
	default:
		at = Index(s.rest, s.sep)
	}
	if at < 0 {
		s.done = true
		return s.rest
	}
	piece, s.rest = s.rest[:at+s.keep], s.rest[at+len(s.sep):]
	return piece
}

// collect returns at most limit pieces, or all if that is negative.
func (s splitter) collect(limit int) []string {
	if limit == 0 {
		return nil
	}
	if s.sep == "" && (limit < 0 || limit > len(s.rest)) {
		limit = utf8.RuneCountInString(s.rest)
	} else if limit < 0 || limit > len(s.rest) {
		limit = Count(s.rest, s.sep) + 1
	}
	pieces := make([]string, limit)
	count := 0
	for ; !s.done; count++ {
		if count == limit-1 {
			pieces[count] = s.rest
			return pieces
		}
		pieces[count] = s.next()
	}
	return pieces[:count]
}

func (s splitter) each(yield func(string) bool) {
	for !s.done && yield(s.next()) {
	}
}

// Split returns the pieces of s between instances of sep. An empty sep splits s into runes.
func Split(s, sep string) []string { return SplitN(s, sep, -1) }

// SplitN is Split into at most n pieces, of which the last is all the rest. A negative n is no limit.
func SplitN(s, sep string, n int) []string { return newSplitter(s, sep, 0).collect(n) }

// SplitAfter is Split that leaves each sep on the piece before it.
func SplitAfter(s, sep string) []string { return SplitAfterN(s, sep, -1) }

// SplitAfterN is SplitN that leaves each sep on the piece before it.
func SplitAfterN(s, sep string, n int) []string { return newSplitter(s, sep, len(sep)).collect(n) }

// SplitSeq yields the pieces that Split returns.
func SplitSeq(s, sep string) iter.Seq[string] { return newSplitter(s, sep, 0).each }

// SplitAfterSeq yields the pieces that SplitAfter returns.
func SplitAfterSeq(s, sep string) iter.Seq[string] { return newSplitter(s, sep, len(sep)).each }

// Lines yields the lines of s, each with its newline if it has one.
func Lines(s string) iter.Seq[string] {
	lines := newSplitter(s, "\n", 1)
	return func(yield func(string) bool) {
		for !lines.done && lines.rest != "" && yield(lines.next()) {
		}
	}
}

// FieldsFuncSeq yields the fields that FieldsFunc returns.
func FieldsFuncSeq(s string, f func(rune) bool) iter.Seq[string] {
	return func(yield func(string) bool) {
		start := 0
		for i := 0; i < len(s); {
			r, size := utf8.DecodeRuneInString(s[i:])
			if f(r) {
				if start < i && !yield(s[start:i]) {
					return
				}
				start = i + size
			}
			i += size
		}
		if start < len(s) {
			yield(s[start:])
		}
	}
}

// FieldsSeq yields the fields that Fields returns.
func FieldsSeq(s string) iter.Seq[string] { return FieldsFuncSeq(s, unicode.IsSpace) }

// FieldsFunc returns the runs of s in which no rune satisfies f.
func FieldsFunc(s string, f func(rune) bool) []string {
	var first [32]string
	fields := first[:0]
	for field := range FieldsFuncSeq(s, f) {
		fields = append(fields, field)
	}
	return append(make([]string, 0, len(fields)), fields...)
}

// classify returns a bit for each byte of the window at s[i:] that is ASCII and not white space, and
// a number that is zero if all are ASCII.
//
//mgo:inline
func classify(s string, i int) (inField, high uint32) {
	if len(s) < window {
		for j := range len(s) {
			high |= uint32(s[j] & utf8.RuneSelf)
			if s[j] != ' ' && s[j]-'\t' > '\r'-'\t' {
				inField |= 1 << (j & 31)
			}
		}
		return inField, high
	}
	at := min(i, len(s)-window)
	spaces := matchAt(s, at, ' ') | matchAt(s, at, '\t') | matchAt(s, at, '\n') |
		matchAt(s, at, '\v') | matchAt(s, at, '\f') | matchAt(s, at, '\r')
	return (spaces ^ (1<<window - 1)) >> ((i - at) & 31), abi.HighBits(address(s, at))
}

// Fields returns the runs of s that hold no white space.
func Fields(s string) []string {
	// In ASCII, fields start and end where the mask of classify differs from itself shifted by one.
	count, previous := 0, uint32(0)
	for i := 0; i < len(s); i += window {
		inField, high := classify(s, i)
		if high != 0 {
			return FieldsFunc(s, unicode.IsSpace)
		}
		count += bits.OnesCount32(inField &^ (inField<<1 | previous))
		previous = inField >> (window - 1)
	}
	fields := make([]string, count)
	count, previous = 0, 0
	start := -1
	for i := 0; i < len(s); i += window {
		inField, _ := classify(s, i)
		for edges := uint16(inField ^ (inField<<1 | previous)); edges != 0; edges &= edges - 1 {
			if at := i + bits.TrailingZeros16(edges); start < 0 {
				start = at
			} else {
				fields[count], count, start = s[start:at], count+1, -1
			}
		}
		previous = inField >> (window - 1)
	}
	if start >= 0 {
		fields[count] = s[start:]
	}
	return fields
}
