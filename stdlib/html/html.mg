// Package html escapes and unescapes text in HTML.
package html

import (
	"strings"
	"sync"
	"unicode/utf8"
)

var escaper = strings.NewReplacer(`&`, "&amp;", `'`, "&#39;", `<`, "&lt;", `>`, "&gt;", `"`, "&#34;")

// EscapeString escapes the five characters that can end text or an attribute: < > & ' and ".
func EscapeString(s string) string { return escaper.Replace(s) }

// UnescapeString replaces references such as &lt;, &#225; and &#xE1; by their text.
func UnescapeString(s string) string {
	plain, rest, found := strings.Cut(s, "&")
	if !found {
		return s
	}
	var text strings.Builder
	for text.Grow(len(s)); found; plain, rest, found = strings.Cut(rest, "&") {
		decode := named
		if strings.HasPrefix(rest, "#") {
			decode = numeric
		}
		value, length := decode(rest)
		text.WriteString(plain)
		text.WriteString(value)
		rest = rest[length:]
	}
	text.WriteString(plain)
	return text.String()
}

var entities = sync.OnceValue(func() map[string]string {
	parts := strings.Split(entityList, "\x00")
	table := make(map[string]string, len(parts)/2)
	for ; len(parts) > 1; parts = parts[2:] {
		table[parts[0]] = parts[1]
	}
	return table
})

func digitValue(c byte) rune {
	if c-'0' < 10 {
		return rune(c - '0')
	}
	return rune(c|0x20-'a') + 10
}

// named decodes what follows an ampersand, and returns its length. If that is no reference, the
// ampersand stands for itself.
func named(s string) (text string, length int) {
	for length < len(s) && digitValue(s[length]) < 36 {
		length++
	}
	if text, found := entities()[s[:min(length+1, len(s))]]; found && strings.HasPrefix(s[length:], ";") {
		return text, length + 1
	}
	// Some old names need no semicolon, and may run on into other text.
	const longestOld = 6
	for length = min(length, longestOld); length > 0; length-- {
		if text, found := entities()[s[:length]]; found {
			return text, length
		}
	}
	return "&", 0
}

// windows1252 holds what the numbers from 0x80 to 0x9F stand for.
var windows1252 = []rune("€\u0081‚ƒ„…†‡ˆ‰Š‹Œ\u008DŽ\u008F\u0090‘’“”•–—˜™š›œ\u009DžŸ")

// numeric is like named, for what starts with '#'.
func numeric(s string) (text string, length int) {
	start, base := 1, rune(10)
	if len(s) > 1 && s[1]|0x20 == 'x' {
		start, base = 2, 16
	}
	var r rune
	for length = start; length < len(s) && digitValue(s[length]) < base; length++ {
		r = min(r*base+digitValue(s[length]), utf8.MaxRune+1)
	}
	switch {
	case length == start:
		return "&", 0
	case r == 0:
		r = utf8.RuneError
	case 0x80 <= r && r <= 0x9F:
		r = windows1252[r-0x80]
	}
	return string(r), len(s) - len(strings.TrimPrefix(s[length:], ";"))
}
