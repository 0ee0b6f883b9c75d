package template

import (
	"fmt"
	"internal/templatesink"
	"strings"
)

// A style follows CSS far enough to tell values from strings, URLs and comments.
type style struct {
	ends    string // What ends the string, URL or comment: "" outside them.
	isURL   bool
	escaped bool    // After a backslash.
	address address // A string may be used as a URL too.
}

func (s *style) inComment() bool { return s.ends == "*/" || s.ends == "\n" }

func (s *style) advance(text string) (size int, shown string) {
	switch {
	case s.ends == "":
		return s.code(text)
	case s.inComment():
		comment, _, ended := strings.Cut(text, s.ends)
		if size = len(comment); ended && s.ends == "*/" {
			size, shown = size+len("*/"), " "
		}
		if ended {
			s.ends = ""
		}
		return size, shown
	case s.escaped || text[0] == '\\':
		s.escaped = !s.escaped
	case text[:1] == s.ends:
		s.ends = ""
	default:
		s.address.advance(text[:1])
	}
	return 1, text[:1]
}

func (s *style) code(text string) (size int, shown string) {
	switch size = 1; {
	case strings.HasPrefix(text, "/*"):
		s.ends = "*/"
		return 2, ""
	case strings.HasPrefix(text, "//"):
		s.ends = "\n"
		return 2, ""
	case text[0] == '"' || text[0] == '\'':
		*s = style{ends: text[:1]}
	case hasPrefixFold(text, "url("):
		rest := strings.TrimLeft(text[len("url("):], spaces)
		*s, size = style{ends: ")", isURL: true}, len(text)-len(rest)
		if strings.IndexAny(rest, `"'`) == 0 {
			s.ends, size = rest[:1], size+1
		}
	}
	return size, text[:size]
}

func (s *style) escape(v templatesink.Value) (string, ErrorCode) {
	switch {
	case s.escaped:
		return "", ErrPartialEscape
	case s.ends == "":
		return styleValue(v.Data), OK
	case s.inComment():
		return "", OK
	case s.isURL || s.address.inQuery:
		return s.address.escape(v)
	}
	return replace(s.address.checked(v.Data), escapeInString), OK
}

func escapeInString(r rune, rest string) string {
	switch {
	case r == '\\':
		return `\\`
	case !strings.ContainsRune("\x00\t\n\f\r\"&'()+/:;<>{}", r):
		return ""
	case rest == "" || isHex(rest[0]) || strings.IndexByte(spaces, rest[0]) >= 0:
		return fmt.Sprintf(`\%x `, r) // The space ends the number, and is not shown.
	}
	return fmt.Sprintf(`\%x`, r)
}

// styleValue lets through only what cannot end the declaration, start a string or a comment, or run code.
func styleValue(data any) string {
	text := textOf(data)
	if _, trusted := data.(CSS); trusted {
		return text
	}
	letters := strings.Join(strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return r < 'a' || r > 'z' }), "")
	if strings.ContainsAny(text, "\x00\"'()/;@[\\]`{}<>") || strings.Contains(text, "--") ||
		strings.Contains(letters, "expression") || strings.Contains(letters, "mozbinding") {
		return refused
	}
	return text
}
