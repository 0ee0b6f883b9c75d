package regexp

import (
	"strconv"
	"strings"
	"unicode"
)

// replace copies text, with what add appends in place of each match.
func (re *Regexp) replace(text string, groups int, add func(dst []byte, match []int) []byte) (result []byte) {
	copied := 0
	re.each(text, -1, groups, func(match []int) {
		result, copied = add(append(result, text[copied:match[0]]...), match), match[1]
	})
	return append(result, text[copied:]...)
}

func (re *Regexp) replaceLiteral(text, literal string) []byte {
	return re.replace(text, 1, func(dst []byte, _ []int) []byte { return append(dst, literal...) })
}

func (re *Regexp) replaceTemplate(text, template string) []byte {
	if !strings.Contains(template, "$") {
		return re.replaceLiteral(text, template)
	}
	return re.replace(text, len(re.names), func(dst []byte, match []int) []byte {
		return re.ExpandString(dst, template, text, match)
	})
}

// ReplaceAll returns a copy of src with repl, expanded as by Expand, in place of each match.
func (re *Regexp) ReplaceAll(src, repl []byte) []byte {
	return re.replaceTemplate(view(src), view(repl))
}

// ReplaceAllString is ReplaceAll for strings.
func (re *Regexp) ReplaceAllString(src, repl string) string {
	return view(re.replaceTemplate(src, repl))
}

// ReplaceAllLiteral is ReplaceAll that takes repl as it is.
func (re *Regexp) ReplaceAllLiteral(src, repl []byte) []byte {
	return re.replaceLiteral(view(src), view(repl))
}

// ReplaceAllLiteralString is ReplaceAllLiteral for strings.
func (re *Regexp) ReplaceAllLiteralString(src, repl string) string {
	return view(re.replaceLiteral(src, repl))
}

// ReplaceAllFunc returns a copy of src with what repl makes of each match in its place.
func (re *Regexp) ReplaceAllFunc(src []byte, repl func([]byte) []byte) []byte {
	return re.replace(view(src), 1, func(dst []byte, match []int) []byte { return append(dst, repl(src[match[0]:match[1]])...) })
}

// ReplaceAllStringFunc is ReplaceAllFunc for strings.
func (re *Regexp) ReplaceAllStringFunc(src string, repl func(string) string) string {
	return view(re.replace(src, 1, func(dst []byte, match []int) []byte { return append(dst, repl(wholeString(src, match))...) }))
}

// Expand appends template, in which $name and ${name} stand for the group of that name or number in a
// match of src, and $$ for a dollar sign. A name is as long as it can be: $1x is ${1x}.
func (re *Regexp) Expand(dst []byte, template []byte, src []byte, match []int) []byte {
	return re.ExpandString(dst, view(template), view(src), match)
}

// ExpandString is Expand for strings.
func (re *Regexp) ExpandString(dst []byte, template string, src string, match []int) []byte {
	for {
		plain, reference, found := strings.Cut(template, "$")
		if dst = append(dst, plain...); !found {
			return dst
		}
		var name string
		if name, template = cutName(reference); name == "" {
			dst, template = append(dst, '$'), strings.TrimPrefix(reference, "$")
			continue
		}
		number, err := strconv.ParseUint(name, 10, 30)
		numeric := err == nil && (name[0] != '0' || name == "0")
		for i := range len(match) / 2 {
			if match[2*i] >= 0 && (numeric && i == int(number) || !numeric && i < len(re.names) && re.names[i] == name) {
				dst = append(dst, wholeString(src, match[2*i:])...)
				break
			}
		}
	}
}

// cutName returns the name that follows a dollar sign, or "" if there is none.
func cutName(reference string) (name, rest string) {
	reference, braced := strings.CutPrefix(reference, "{")
	rest = strings.TrimLeftFunc(reference, func(r rune) bool { return r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) })
	name = reference[:len(reference)-len(rest)]
	if !braced {
		return name, rest
	}
	if rest, closed := strings.CutPrefix(rest, "}"); closed {
		return name, rest
	}
	return "", ""
}

// Split returns the pieces of s between matches. If n is not negative there are at most n, of which the
// last is all the rest.
func (re *Regexp) Split(s string, n int) []string {
	if n == 0 {
		return nil
	}
	pieces := []string{}
	start, lastMatch := 0, 0
	re.each(s, n, 1, func(match []int) {
		if len(pieces) != n-1 {
			if match[1] > 0 {
				pieces = append(pieces, s[start:match[0]])
			}
			lastMatch, start = match[0], match[1]
		}
	})
	if lastMatch < len(s) || s == "" && re.pattern != "" {
		pieces = append(pieces, s[start:])
	}
	return pieces
}
