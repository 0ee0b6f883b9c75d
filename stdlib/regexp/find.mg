package regexp

import (
	"io"
	"slices"
	"unicode/utf8"
	"unsafe"
)

// each calls f with the offsets of successive matches, which it must not keep.
func (re *Regexp) each(text string, limit, groups int, f func(match []int)) {
	var match []int
	for at, lastEnd := 0, -1; limit != 0 && at <= len(text); lastEnd = match[1] {
		if match = re.find(match[:0], text, at, groups); match == nil {
			return
		}
		if at = match[1]; match[0] == at {
			_, size := utf8.DecodeRuneInString(text[at:])
			at += max(size, 1)
		}
		if match[1] != lastEnd { // An empty match just after another does not count.
			f(match)
			limit--
		}
	}
}

// A shape makes a method's result from the text and the offsets of a match.
type shape[Text string | []byte, Result any] = func(text Text, match []int) Result

func offsets[Text string | []byte](_ Text, match []int) []int { return slices.Clone(match) }

func wholeString(s string, match []int) string {
	if match[0] < 0 {
		return ""
	}
	return s[match[0]:match[1]]
}

func wholeBytes(b []byte, match []int) []byte {
	if match[0] < 0 {
		return nil
	}
	return b[match[0]:match[1]:match[1]]
}

func groupsOf[Text string | []byte](text Text, match []int, whole shape[Text, Text]) []Text {
	groups := make([]Text, len(match)/2)
	for i := range groups {
		groups[i] = whole(text, match[2*i:])
	}
	return groups
}

func groupStrings(s string, match []int) []string { return groupsOf(s, match, wholeString) }
func groupBytes(b []byte, match []int) [][]byte   { return groupsOf(b, match, wholeBytes) }

func first[Text string | []byte, Result any](re *Regexp, text Text, groups int, f shape[Text, Result]) (result Result) {
	var few [8]int
	if match := re.find(few[:0], asString(text), 0, groups); match != nil {
		result = f(text, match)
	}
	return result
}

func all[Text string | []byte, Result any](re *Regexp, text Text, limit, groups int, f shape[Text, Result]) (results []Result) {
	re.each(asString(text), limit, groups, func(match []int) { results = append(results, f(text, match)) })
	return results
}

// asString relies on a slice's starting like a string.
func asString[Text string | []byte](text Text) string { return *(*string)(unsafe.Pointer(&text)) }

// FindReaderIndex finds the offsets of the first match in the text of r.
func (re *Regexp) FindReaderIndex(r io.RuneReader) (loc []int) { return re.findInReader(r, 1) }

// FindReaderSubmatchIndex finds the offsets of the first match in the text of r, and of its groups.
func (re *Regexp) FindReaderSubmatchIndex(r io.RuneReader) []int {
	return re.findInReader(r, len(re.names))
}

// Find finds the text of the first match.
func (re *Regexp) Find(b []byte) []byte { return first(re, b, 1, wholeBytes) }

// FindIndex finds the offsets of the first match.
func (re *Regexp) FindIndex(b []byte) []int { return first(re, b, 1, offsets) }

// FindSubmatch finds the text of the first match, and of its groups.
func (re *Regexp) FindSubmatch(b []byte) [][]byte { return first(re, b, len(re.names), groupBytes) }

// FindSubmatchIndex finds the offsets of the first match, and of its groups.
func (re *Regexp) FindSubmatchIndex(b []byte) []int { return first(re, b, len(re.names), offsets) }

// FindString finds the text of the first match.
func (re *Regexp) FindString(s string) string { return first(re, s, 1, wholeString) }

// FindStringIndex finds the offsets of the first match.
func (re *Regexp) FindStringIndex(s string) []int { return first(re, s, 1, offsets) }

// FindStringSubmatch finds the text of the first match, and of its groups.
func (re *Regexp) FindStringSubmatch(s string) []string {
	return first(re, s, len(re.names), groupStrings)
}

// FindStringSubmatchIndex finds the offsets of the first match, and of its groups.
func (re *Regexp) FindStringSubmatchIndex(s string) []int {
	return first(re, s, len(re.names), offsets)
}

// FindAll finds the text of each match.
func (re *Regexp) FindAll(b []byte, n int) [][]byte { return all(re, b, n, 1, wholeBytes) }

// FindAllIndex finds the offsets of each match.
func (re *Regexp) FindAllIndex(b []byte, n int) [][]int { return all(re, b, n, 1, offsets) }

// FindAllSubmatch finds the text of each match, and of its groups.
func (re *Regexp) FindAllSubmatch(b []byte, n int) [][][]byte {
	return all(re, b, n, len(re.names), groupBytes)
}

// FindAllSubmatchIndex finds the offsets of each match, and of its groups.
func (re *Regexp) FindAllSubmatchIndex(b []byte, n int) [][]int {
	return all(re, b, n, len(re.names), offsets)
}

// FindAllString finds the text of each match.
func (re *Regexp) FindAllString(s string, n int) []string { return all(re, s, n, 1, wholeString) }

// FindAllStringIndex finds the offsets of each match.
func (re *Regexp) FindAllStringIndex(s string, n int) [][]int { return all(re, s, n, 1, offsets) }

// FindAllStringSubmatch finds the text of each match, and of its groups.
func (re *Regexp) FindAllStringSubmatch(s string, n int) [][]string {
	return all(re, s, n, len(re.names), groupStrings)
}

// FindAllStringSubmatchIndex finds the offsets of each match, and of its groups.
func (re *Regexp) FindAllStringSubmatchIndex(s string, n int) [][]int {
	return all(re, s, n, len(re.names), offsets)
}
