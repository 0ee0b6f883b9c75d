package json

import (
	"bytes"
	"unicode/utf8"
)

// Compact appends src to dst without the spaces between its tokens.
func Compact(dst *bytes.Buffer, src []byte) error {
	if err := check(src); err != nil {
		return err
	}
	dst.Write(appendCompact(dst.AvailableBuffer(), src, false))
	return nil
}

func appendCompact(out, valid []byte, forHTML bool) []byte {
	for c := (cursor{data: bytes.TrimSpace(valid)}); c.at < len(c.data); {
		if c.peek() == '"' && forHTML {
			out = appendForHTML(out, c.token())
		} else {
			out = append(out, c.token()...)
		}
	}
	return out
}

// Indent appends src to dst with each element and member on a line of its own. Every line but the
// first starts with prefix, and then indent for each level. Spaces at the end of src are kept.
func Indent(dst *bytes.Buffer, src []byte, prefix, indent string) error {
	if err := check(src); err != nil {
		return err
	}
	dst.Write(appendIndented(dst.AvailableBuffer(), src, prefix, indent))
	return nil
}

func appendIndented(out, valid []byte, prefix, indent string) []byte {
	c, depth := cursor{data: valid}, 0
	newline := func() {
		out = append(append(out, '\n'), prefix...)
		for range depth {
			out = append(out, indent...)
		}
	}
	for started := false; !started || depth > 0; started = true {
		b := c.peek()
		if b == ']' || b == '}' {
			depth--
			newline()
		}
		switch out = append(out, c.token()...); b {
		case ',':
			newline()
		case ':':
			out = append(out, ' ')
		case '[', '{':
			if next := c.peek(); next == ']' || next == '}' {
				out = append(out, c.token()...)
			} else {
				depth++
				newline()
			}
		}
	}
	return append(out, valid[c.at:]...)
}

// HTMLEscape appends src to dst with <, >, &, U+2028 and U+2029 escaped, so that it is safe in a
// script element.
func HTMLEscape(dst *bytes.Buffer, src []byte) { dst.Write(appendForHTML(dst.AvailableBuffer(), src)) }

func appendForHTML(out, src []byte) []byte {
	copied := 0
	for at := 0; at < len(src); {
		r, size := utf8.DecodeRune(src[at:])
		if unsafeInHTML(r) {
			out = appendEscape(append(out, src[copied:at]...), r)
			copied = at + size
		}
		at += size
	}
	return append(out, src[copied:]...)
}
