package strconv

import (
	"internal/ucd"
	"unicode/utf8"
)

// The control characters from \a to \r have these escapes.
const escapeLetters = "abtnvfr"

// Beyond ASCII, the categories that each family of functions leaves unescaped.
const (
	plainASCII   ucd.Categories = 0
	plainPrint                  = ucd.Visible
	plainGraphic                = ucd.Visible | ucd.Zs
)

// IsPrint is the same as unicode.IsPrint.
func IsPrint(r rune) bool { return r == ' ' || plainPrint.Contain(r) }

// IsGraphic is the same as unicode.IsGraphic.
func IsGraphic(r rune) bool { return plainGraphic.Contain(r) }

func appendQuoted(dst []byte, s string, quote byte, plain ucd.Categories) []byte {
	dst = append(dst, quote)
	start := 0 // Of the bytes that need no escape and are not yet copied.
	for i := 0; i < len(s); {
		c := s[i]
		if ' ' <= c && c <= '~' && c != quote && c != '\\' {
			i++
			continue
		}
		r, size := utf8.DecodeRuneInString(s[i:])
		if size == 1 || !plain.Contain(r) {
			dst = append(dst, s[start:i]...)
			start = i + size
			switch {
			case c == quote || c == '\\':
				dst = append(dst, '\\', c)
			case '\a' <= c && c <= '\r':
				dst = append(dst, '\\', escapeLetters[c-'\a'])
			case size == 1:
				dst = appendEscape(dst, 'x', rune(c), 2)
			case size < 4:
				dst = appendEscape(dst, 'u', r, 4)
			default:
				dst = appendEscape(dst, 'U', r, 8)
			}
		}
		i += size
	}
	return append(append(dst, s[start:]...), quote)
}

func appendEscape(dst []byte, letter byte, value rune, digits int) []byte {
	dst = append(dst, '\\', letter)
	for ; digits > 0; digits-- {
		dst = append(dst, digitSymbols[value>>(4*digits-4)&15])
	}
	return dst
}

func quoteString(s string, plain ucd.Categories) string {
	return freeze(appendQuoted(make([]byte, 0, len(s)+len(s)/8+2), s, '"', plain))
}

func appendQuotedRune(dst []byte, r rune, plain ucd.Categories) []byte {
	var encoded [utf8.UTFMax]byte
	return appendQuoted(dst, freeze(utf8.AppendRune(encoded[:0], r)), '\'', plain)
}

// Quote returns a Go literal of s, with escapes for all that IsPrint rejects.
func Quote(s string) string { return quoteString(s, plainPrint) }

// QuoteToASCII is Quote with escapes for all but printable ASCII.
func QuoteToASCII(s string) string { return quoteString(s, plainASCII) }

// QuoteToGraphic is Quote with escapes for all that IsGraphic rejects.
func QuoteToGraphic(s string) string { return quoteString(s, plainGraphic) }

// QuoteRune is Quote for a rune literal. An invalid rune becomes U+FFFD.
func QuoteRune(r rune) string { return freeze(AppendQuoteRune(nil, r)) }

// QuoteRuneToASCII is QuoteToASCII for a rune literal.
func QuoteRuneToASCII(r rune) string { return freeze(AppendQuoteRuneToASCII(nil, r)) }

// QuoteRuneToGraphic is QuoteToGraphic for a rune literal.
func QuoteRuneToGraphic(r rune) string { return freeze(AppendQuoteRuneToGraphic(nil, r)) }

// AppendQuote appends the result of Quote.
func AppendQuote(dst []byte, s string) []byte { return appendQuoted(dst, s, '"', plainPrint) }

// AppendQuoteToASCII appends the result of QuoteToASCII.
func AppendQuoteToASCII(dst []byte, s string) []byte { return appendQuoted(dst, s, '"', plainASCII) }

// AppendQuoteToGraphic appends the result of QuoteToGraphic.
func AppendQuoteToGraphic(dst []byte, s string) []byte {
	return appendQuoted(dst, s, '"', plainGraphic)
}

// AppendQuoteRune appends the result of QuoteRune.
func AppendQuoteRune(dst []byte, r rune) []byte { return appendQuotedRune(dst, r, plainPrint) }

// AppendQuoteRuneToASCII appends the result of QuoteRuneToASCII.
func AppendQuoteRuneToASCII(dst []byte, r rune) []byte { return appendQuotedRune(dst, r, plainASCII) }

// AppendQuoteRuneToGraphic appends the result of QuoteRuneToGraphic.
func AppendQuoteRuneToGraphic(dst []byte, r rune) []byte {
	return appendQuotedRune(dst, r, plainGraphic)
}

// CanBackquote reports whether s can be a raw string of one line, with no control character but tab.
func CanBackquote(s string) bool {
	for _, r := range s {
		if r < ' ' && r != '\t' || r == '`' || r == 0x7F || r == '\uFEFF' {
			return false
		}
	}
	return utf8.ValidString(s)
}
