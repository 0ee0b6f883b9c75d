package json

import (
	"unicode/utf16"
	"unicode/utf8"
)

// The characters that have short escapes, and the letter of each.
const escapedBytes, escapeLetters = "\"\\\b\f\n\r\t", `"\bfnrt`

func translate(b byte, from, to string) (byte, bool) {
	for i := range len(from) {
		if from[i] == b {
			return to[i], true
		}
	}
	return b, false
}

// unsafeInHTML reports whether r could end a script element, or a line of JavaScript.
func unsafeInHTML(r rune) bool { return r == '<' || r == '>' || r == '&' || isLineSeparator(r) }

func isLineSeparator(r rune) bool { return r == '\u2028' || r == '\u2029' }

func appendEscape(out []byte, r rune) []byte {
	const hex = "0123456789abcdef"
	if letter, short := translate(byte(r), escapedBytes, escapeLetters); short && r < utf8.RuneSelf {
		return append(out, '\\', letter)
	}
	return append(out, '\\', 'u', hex[r>>12], hex[r>>8&15], hex[r>>4&15], hex[r&15])
}

func appendQuoted(out []byte, s string, forHTML bool) []byte {
	out = append(out, '"')
	copied := 0
	for at := 0; at < len(s); {
		r, size := rune(s[at]), 1
		var escape bool
		if r < utf8.RuneSelf {
			escape = r < ' ' || r == '"' || r == '\\' || forHTML && unsafeInHTML(r)
		} else {
			r, size = utf8.DecodeRuneInString(s[at:])
			escape = size == 1 || isLineSeparator(r)
		}
		if escape {
			out = appendEscape(append(out, s[copied:at]...), r)
			copied = at + size
		}
		at += size
	}
	return append(append(out, s[copied:]...), '"')
}

// unquote returns the contents of a valid JSON string, which may share its memory.
func unquote(quoted []byte) []byte {
	s := quoted[1 : len(quoted)-1]
	plain := 0
	for plain < len(s) && s[plain] != '\\' && s[plain] < utf8.RuneSelf {
		plain++
	}
	if plain == len(s) {
		return s
	}
	out := append(make([]byte, 0, len(s)), s[:plain]...)
	for s = s[plain:]; len(s) > 0; {
		r, size := utf8.DecodeRune(s)
		if r == '\\' {
			r, size = decodeEscape(s)
		}
		out, s = utf8.AppendRune(out, r), s[size:]
	}
	return out
}

func decodeEscape(s []byte) (r rune, size int) {
	if s[1] != 'u' {
		b, _ := translate(s[1], escapeLetters, escapedBytes)
		return rune(b), 2
	}
	code := func(s []byte) rune {
		return hexValue(s[2])<<12 | hexValue(s[3])<<8 | hexValue(s[4])<<4 | hexValue(s[5])
	}
	if r = code(s); !utf16.IsSurrogate(r) {
		return r, 6
	}
	if len(s) >= 12 && s[6] == '\\' && s[7] == 'u' {
		if r = utf16.DecodeRune(r, code(s[6:])); r != utf8.RuneError {
			return r, 12
		}
	}
	return utf8.RuneError, 6
}
