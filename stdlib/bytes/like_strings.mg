package bytes

import (
	"iter"
	"strings"
	"unicode"
)

// Compare is like strings.Compare.
func Compare(a, b []byte) int { return strings.Compare(view(a), view(b)) }

// Count is like strings.Count.
func Count(s, sep []byte) int { return strings.Count(view(s), view(sep)) }

// Index is like strings.Index.
func Index(s, sep []byte) int { return strings.Index(view(s), view(sep)) }

// LastIndex is like strings.LastIndex.
func LastIndex(s, sep []byte) int { return strings.LastIndex(view(s), view(sep)) }

// Contains is like strings.Contains.
func Contains(s, t []byte) bool { return strings.Contains(view(s), view(t)) }

// EqualFold is like strings.EqualFold.
func EqualFold(s, t []byte) bool { return strings.EqualFold(view(s), view(t)) }

// HasPrefix is like strings.HasPrefix.
func HasPrefix(s, t []byte) bool { return strings.HasPrefix(view(s), view(t)) }

// HasSuffix is like strings.HasSuffix.
func HasSuffix(s, t []byte) bool { return strings.HasSuffix(view(s), view(t)) }

// ContainsAny is like strings.ContainsAny.
func ContainsAny(s []byte, chars string) bool { return strings.ContainsAny(view(s), chars) }

// IndexAny is like strings.IndexAny.
func IndexAny(s []byte, chars string) int { return strings.IndexAny(view(s), chars) }

// LastIndexAny is like strings.LastIndexAny.
func LastIndexAny(s []byte, chars string) int { return strings.LastIndexAny(view(s), chars) }

// ContainsFunc is like strings.ContainsFunc.
func ContainsFunc(s []byte, f func(r rune) bool) bool { return strings.ContainsFunc(view(s), f) }

// IndexFunc is like strings.IndexFunc.
func IndexFunc(s []byte, f func(r rune) bool) int { return strings.IndexFunc(view(s), f) }

// LastIndexFunc is like strings.LastIndexFunc.
func LastIndexFunc(s []byte, f func(r rune) bool) int { return strings.LastIndexFunc(view(s), f) }

// ContainsRune is like strings.ContainsRune.
func ContainsRune(s []byte, r rune) bool { return strings.ContainsRune(view(s), r) }

// IndexRune is like strings.IndexRune.
func IndexRune(s []byte, r rune) int { return strings.IndexRune(view(s), r) }

// IndexByte is like strings.IndexByte.
func IndexByte(s []byte, c byte) int { return strings.IndexByte(view(s), c) }

// LastIndexByte is like strings.LastIndexByte.
func LastIndexByte(s []byte, c byte) int { return strings.LastIndexByte(view(s), c) }

// Fields is like strings.Fields.
func Fields(s []byte) [][]byte { return allBytes(strings.Fields(view(s))) }

// FieldsFunc is like strings.FieldsFunc.
func FieldsFunc(s []byte, f func(r rune) bool) [][]byte {
	return allBytes(strings.FieldsFunc(view(s), f))
}

// Split is like strings.Split.
func Split(s, sep []byte) [][]byte { return split(s, strings.Split(view(s), view(sep))) }

// SplitN is like strings.SplitN.
func SplitN(s, sep []byte, n int) [][]byte { return split(s, strings.SplitN(view(s), view(sep), n)) }

// SplitSeq is like strings.SplitSeq.
func SplitSeq(s, sep []byte) iter.Seq[[]byte] { return eachBytes(strings.SplitSeq(view(s), view(sep))) }

// SplitAfter is like strings.SplitAfter.
func SplitAfter(s, sep []byte) [][]byte { return split(s, strings.SplitAfter(view(s), view(sep))) }

// SplitAfterN is like strings.SplitAfterN.
func SplitAfterN(s, sep []byte, n int) [][]byte {
	return split(s, strings.SplitAfterN(view(s), view(sep), n))
}

// SplitAfterSeq is like strings.SplitAfterSeq.
func SplitAfterSeq(s, sep []byte) iter.Seq[[]byte] {
	return eachBytes(strings.SplitAfterSeq(view(s), view(sep)))
}

// FieldsSeq is like strings.FieldsSeq.
func FieldsSeq(s []byte) iter.Seq[[]byte] { return eachBytes(strings.FieldsSeq(view(s))) }

// Lines is like strings.Lines.
func Lines(s []byte) iter.Seq[[]byte] { return eachBytes(strings.Lines(view(s))) }

// FieldsFuncSeq is like strings.FieldsFuncSeq.
func FieldsFuncSeq(s []byte, f func(r rune) bool) iter.Seq[[]byte] {
	return eachBytes(strings.FieldsFuncSeq(view(s), f))
}

// Map is like strings.Map.
func Map(mapping func(r rune) rune, s []byte) []byte { return fresh(strings.Map(mapping, view(s)), s) }

// Title is like strings.Title.
func Title(s []byte) []byte { return fresh(strings.Title(view(s)), s) }

// ToLower is like strings.ToLower.
func ToLower(s []byte) []byte { return fresh(strings.ToLower(view(s)), s) }

// ToTitle is like strings.ToTitle.
func ToTitle(s []byte) []byte { return fresh(strings.ToTitle(view(s)), s) }

// ToUpper is like strings.ToUpper.
func ToUpper(s []byte) []byte { return fresh(strings.ToUpper(view(s)), s) }

// ToLowerSpecial is like strings.ToLowerSpecial.
func ToLowerSpecial(c unicode.SpecialCase, s []byte) []byte {
	return fresh(strings.ToLowerSpecial(c, view(s)), s)
}

// ToTitleSpecial is like strings.ToTitleSpecial.
func ToTitleSpecial(c unicode.SpecialCase, s []byte) []byte {
	return fresh(strings.ToTitleSpecial(c, view(s)), s)
}

// ToUpperSpecial is like strings.ToUpperSpecial.
func ToUpperSpecial(c unicode.SpecialCase, s []byte) []byte {
	return fresh(strings.ToUpperSpecial(c, view(s)), s)
}

// ToValidUTF8 is like strings.ToValidUTF8.
func ToValidUTF8(s, replacement []byte) []byte {
	return fresh(strings.ToValidUTF8(view(s), view(replacement)), s)
}
