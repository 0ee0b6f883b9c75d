package strconv

import "unicode/utf8"

// UnquoteChar decodes the first character of the inside of a literal that is delimited by quote. It
// reports whether the value is a rune to be encoded, and not a byte, and returns the rest of s.
func UnquoteChar(s string, quote byte) (value rune, multibyte bool, tail string, err error) {
	isQuote := func(c byte) bool { return c == quote && (c == '"' || c == '\'') }
	if s == "" || isQuote(s[0]) || s == `\` {
		return 0, false, "", ErrSyntax
	}
	if s[0] != '\\' {
		r, size := utf8.DecodeRuneInString(s)
		return r, r >= utf8.RuneSelf, s[size:], nil
	}
	start, end, base := 2, 4, byte(16)
	switch c := s[1]; c {
	case 'x':
	case 'u':
		end, multibyte = 6, true
	case 'U':
		end, multibyte = 10, true
	case '0', '1', '2', '3':
		start, base = 1, 8
	default:
		if c == '\\' || isQuote(c) {
			return rune(c), false, s[2:], nil
		}
		for i := range len(escapeLetters) {
			if escapeLetters[i] == c {
				return '\a' + rune(i), false, s[2:], nil
			}
		}
		return 0, false, "", ErrSyntax
	}
	for i := start; i < end; i++ {
		if i == len(s) || digitValue(s[i]) >= base {
			return 0, false, "", ErrSyntax
		}
		value = value*rune(base) + rune(digitValue(s[i]))
	}
	if !utf8.ValidRune(value) {
		return 0, false, "", ErrSyntax
	}
	return value, multibyte, s[end:], nil
}

// QuotedPrefix returns the Go string or rune literal that starts s.
func QuotedPrefix(s string) (string, error) {
	if s == "" || s[0] != '"' && s[0] != '\'' && s[0] != '`' {
		return "", ErrSyntax
	}
	quote, rest := s[0], s[1:]
	for count := 0; rest != ""; count++ {
		switch {
		case rest[0] == quote:
			return s[:len(s)-len(rest)+1], nil
		case quote == '`':
			rest = rest[1:]
		case rest[0] == '\n' || quote == '\'' && count == 1:
			return "", ErrSyntax
		default:
			_, _, rest, _ = UnquoteChar(rest, quote) // An error leaves nothing.
		}
	}
	return "", ErrSyntax
}

// Unquote returns the value of a Go string or rune literal.
func Unquote(s string) (string, error) {
	if literal, err := QuotedPrefix(s); err != nil || len(literal) != len(s) {
		return "", ErrSyntax
	}
	quote, inside := s[0], s[1:len(s)-1]
	special := byte('\\')
	if quote == '`' {
		special = '\r'
	}
	plain := 0
	for plain < len(inside) && inside[plain] != special {
		plain++
	}
	if plain == len(inside) && (quote == '`' || utf8.ValidString(inside)) {
		return inside, nil
	}
	value := make([]byte, 0, len(inside))
	for inside != "" {
		if quote == '`' {
			if inside[0] != '\r' {
				value = append(value, inside[0])
			}
			inside = inside[1:]
			continue
		}
		r, multibyte, rest, _ := UnquoteChar(inside, quote)
		if inside = rest; multibyte {
			value = utf8.AppendRune(value, r)
		} else {
			value = append(value, byte(r))
		}
	}
	return freeze(value), nil
}
