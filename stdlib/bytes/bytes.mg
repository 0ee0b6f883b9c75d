// Package bytes does for slices of bytes what package strings does for strings. Most functions view
// their arguments as strings, with no copy, and call the function of the same name there.
package bytes

import (
	"iter"
	"slices"
	"strings"
	"unicode"
	"unsafe"
)

func view(b []byte) string { return unsafe.String(unsafe.SliceData(b), len(b)) }

// bytesOf undoes view. The result has no spare capacity.
func bytesOf(s string) []byte {
	if s == "" {
		return []byte{}
	}
	return unsafe.Slice(unsafe.StringData(s), len(s))
}

// fresh returns the result of transforming original as a new slice. Package strings returns either its
// argument or memory that it has just allocated, so only the first needs a copy.
func fresh(result string, original []byte) []byte {
	if unsafe.StringData(result) == unsafe.SliceData(original) {
		return append([]byte{}, result...)
	}
	return bytesOf(result)
}

func nilIfEmpty(b []byte) []byte {
	if len(b) == 0 {
		return nil
	}
	return b
}

func allBytes(pieces []string) [][]byte {
	if pieces == nil {
		return nil
	}
	result := make([][]byte, len(pieces))
	for i, piece := range pieces {
		result[i] = bytesOf(piece)
	}
	return result
}

func eachBytes(pieces iter.Seq[string]) iter.Seq[[]byte] {
	return func(yield func([]byte) bool) {
		pieces(func(piece string) bool { return yield(bytesOf(piece)) })
	}
}

// Equal reports whether a and b hold the same bytes.
func Equal(a, b []byte) bool { return view(a) == view(b) }

// Clone returns a copy of b, which is nil if b is.
func Clone(b []byte) []byte { return slices.Clone(b) }

// Runes decodes s.
func Runes(s []byte) []rune { return []rune(view(s)) }

// Join returns a new slice of the pieces with sep between them.
func Join(s [][]byte, sep []byte) []byte {
	if len(s) == 0 {
		return []byte{}
	}
	if len(s) == 1 {
		return append([]byte(nil), s[0]...)
	}
	size := len(sep) * (len(s) - 1)
	for _, piece := range s {
		size += len(piece)
	}
	joined := append(make([]byte, 0, size), s[0]...)
	for _, piece := range s[1:] {
		joined = append(append(joined, sep...), piece...)
	}
	return joined
}

// Repeat returns a new slice of count copies of b. It panics if count is negative.
func Repeat(b []byte, count int) []byte {
	if count < 0 {
		panic("bytes: negative Repeat count")
	}
	if count > 0 && len(b) > (1<<63-1)/count {
		panic("bytes: Repeat output length overflow")
	}
	return fresh(strings.Repeat(view(b), count), b)
}

// Replace is like strings.Replace, and always returns a new slice.
func Replace(s, old, new []byte, n int) []byte {
	result := fresh(strings.Replace(view(s), view(old), view(new), n), s)
	if len(s) == 0 && (n == 0 || len(old) > 0) {
		return nil
	}
	return result
}

// ReplaceAll is Replace with no limit.
func ReplaceAll(s, old, new []byte) []byte { return Replace(s, old, new, -1) }

// Cut returns what lies before and after the first sep. Without one it returns s, nil and false.
func Cut(s, sep []byte) (before, after []byte, found bool) {
	at := Index(s, sep)
	if at < 0 {
		return s, nil, false
	}
	return s[:at], s[at+len(sep):], true
}

// CutPrefix removes prefix if s starts with it, and reports whether it did.
func CutPrefix(s, prefix []byte) (after []byte, found bool) {
	return TrimPrefix(s, prefix), HasPrefix(s, prefix)
}

// CutSuffix removes suffix if s ends with it, and reports whether it did.
func CutSuffix(s, suffix []byte) (before []byte, found bool) {
	return TrimSuffix(s, suffix), HasSuffix(s, suffix)
}

// TrimPrefix removes prefix if s starts with it.
func TrimPrefix(s, prefix []byte) []byte {
	return s[len(s)-len(strings.TrimPrefix(view(s), view(prefix))):]
}

// TrimSuffix removes suffix if s ends with it.
func TrimSuffix(s, suffix []byte) []byte { return s[:len(strings.TrimSuffix(view(s), view(suffix)))] }

// TrimLeft removes the leading runes that are in cutset. It returns nil if nothing is left.
func TrimLeft(s []byte, cutset string) []byte {
	return nilIfEmpty(s[len(s)-len(strings.TrimLeft(view(s), cutset)):])
}

// TrimLeftFunc removes the leading runes that satisfy f. It returns nil if nothing is left.
func TrimLeftFunc(s []byte, f func(r rune) bool) []byte {
	return nilIfEmpty(s[len(s)-len(strings.TrimLeftFunc(view(s), f)):])
}

// TrimRight removes the trailing runes that are in cutset.
func TrimRight(s []byte, cutset string) []byte { return s[:len(strings.TrimRight(view(s), cutset))] }

// TrimRightFunc removes the trailing runes that satisfy f.
func TrimRightFunc(s []byte, f func(r rune) bool) []byte {
	return s[:len(strings.TrimRightFunc(view(s), f))]
}

// Trim is TrimLeft and TrimRight.
func Trim(s []byte, cutset string) []byte { return TrimRight(TrimLeft(s, cutset), cutset) }

// TrimFunc is TrimLeftFunc and TrimRightFunc.
func TrimFunc(s []byte, f func(r rune) bool) []byte { return TrimRightFunc(TrimLeftFunc(s, f), f) }

// TrimSpace removes leading and trailing white space. It returns nil if nothing is left.
func TrimSpace(s []byte) []byte { return TrimFunc(s, unicode.IsSpace) }

// split gives the last piece back its spare capacity, and keeps a nil slice nil.
func split(s []byte, pieces []string) [][]byte {
	result := allBytes(pieces)
	if last := len(result) - 1; last >= 0 {
		result[last] = s[len(s)-len(result[last]):]
	}
	return result
}
