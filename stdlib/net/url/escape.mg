package url

import (
	"strconv"
	"strings"
)

// An EscapeError is a percent sign that two hexadecimal digits do not follow.
type EscapeError string

// Error describes the failure.
func (e EscapeError) Error() string { return "invalid URL escape " + strconv.Quote(string(e)) }

// An InvalidHostError is a character that no host's name may hold.
type InvalidHostError string

// Error describes the failure.
func (e InvalidHostError) Error() string {
	return "invalid character " + strconv.Quote(string(e)) + " in host name"
}

// A component is a part of a URL, given as the reserved characters that may stand unescaped in it.
type component string

const (
	inQuery    component = ""
	inSegment  component = "$&+:=@"
	inPath     component = "$&+,/:;=@"
	inUserinfo component = "$&+,;="
	inFragment component = "$&+,/:;=?@!()*"
	inHost     component = "!$&'()*+,;=:[]<>\""
)

func isLetter(c byte) bool { return 'a' <= c|0x20 && c|0x20 <= 'z' }
func isDigit(c byte) bool  { return '0' <= c && c <= '9' }

func (part component) allows(c byte) bool {
	if isLetter(c) || isDigit(c) || c == '-' || c == '_' || c == '.' || c == '~' {
		return true
	}
	for i := range len(part) {
		if part[i] == c {
			return true
		}
	}
	return false
}

// allowsAll reports whether s holds nothing but what the component allows, and the extra characters.
func (part component) allowsAll(s, extra string) bool {
	for i := range len(s) {
		if !part.allows(s[i]) && strings.IndexByte(extra, s[i]) < 0 {
			return false
		}
	}
	return true
}

func (part component) escape(s string) string {
	const digits = "0123456789ABCDEF"
	if part.allowsAll(s, "") {
		return s
	}
	escaped := make([]byte, 0, 128)
	for i := range len(s) {
		switch c := s[i]; {
		case part.allows(c):
			escaped = append(escaped, c)
		case c == ' ' && part == inQuery:
			escaped = append(escaped, '+')
		default:
			escaped = append(escaped, '%', digits[c>>4], digits[c&15])
		}
	}
	return string(escaped)
}

// escapeAt decodes the escape with which s begins.
func escapeAt(s string) (byte, error) {
	s = s[:min(len(s), 3)]
	value, err := strconv.ParseUint(s[1:], 16, 8)
	if err != nil || len(s) < 3 {
		return 0, EscapeError(s)
	}
	return byte(value), nil
}

// PathUnescape decodes each %XX in s.
func PathUnescape(s string) (string, error) {
	if strings.IndexByte(s, '%') < 0 {
		return s, nil
	}
	plain := make([]byte, 0, len(s))
	for i := 0; i < len(s); i++ {
		c := s[i]
		if c == '%' {
			var err error
			if c, err = escapeAt(s[i:]); err != nil {
				return "", err
			}
			i += 2
		}
		plain = append(plain, c)
	}
	return string(plain), nil
}

// QueryUnescape decodes each %XX in s, and turns each + into a space.
func QueryUnescape(s string) (string, error) {
	plain, err := PathUnescape(strings.ReplaceAll(s, "+", " "))
	if err != nil {
		_, err = PathUnescape(s) // Quote the text as it was.
	}
	return plain, err
}

// QueryEscape makes s safe as a key or a value in a query.
func QueryEscape(s string) string { return inQuery.escape(s) }

// PathEscape makes s safe as one segment of a path.
func PathEscape(s string) string { return inSegment.escape(s) }

// decode returns what the text of a path or fragment means, and the text itself if escape would not restore it.
func (part component) decode(text string) (plain, raw string, err error) {
	if part.allowsAll(text, "") {
		return text, "", nil
	}
	if plain, err = PathUnescape(text); err != nil || part.escape(plain) == text {
		return plain, "", err
	}
	return plain, text, nil
}

// encode is the inverse of decode. It uses raw only if that is still a valid way to write plain.
func (part component) encode(plain, raw string) string {
	if raw != "" && part.allowsAll(raw, "!$&'()*+,;=:@[]%") {
		if meaning, err := PathUnescape(raw); err == nil && meaning == plain {
			return raw
		}
	}
	return part.escape(plain)
}
