package path

import (
	"errors"
	"unicode/utf8"
)

// ErrBadPattern reports a malformed pattern.
var ErrBadPattern = errors.New("syntax error in pattern")

// Match reports whether all of name matches a shell pattern. A * stands for any run of characters
// without a slash, ? for one of them, [a-cx] for one of a set, [^a-cx] for one outside it, and \c for
// the character c. The only error is ErrBadPattern.
func Match(pattern, name string) (matched bool, err error) {
	for rest := pattern; rest != ""; {
		if rest, _, err = matchTerm(rest, ""); err != nil {
			return false, err
		}
	}
	// Only the latest star need ever take more, since it can take whatever an earlier one could.
	var afterStar, starEnd string
	for pattern != "" || name != "" {
		if pattern != "" && pattern[0] == '*' {
			pattern = pattern[1:]
			afterStar, starEnd = pattern, name
			continue
		}
		if pattern != "" {
			if rest, size, _ := matchTerm(pattern, name); size > 0 {
				pattern, name = rest, name[size:]
				continue
			}
		}
		if starEnd == "" || starEnd[0] == '/' {
			return false, nil
		}
		starEnd = starEnd[1:]
		pattern, name = afterStar, starEnd
	}
	return true, nil
}

// matchTerm takes one term from pattern, and returns how many bytes it matches at the start of name.
func matchTerm(pattern, name string) (rest string, size int, err error) {
	c, size := utf8.DecodeRuneInString(name)
	matched := c != '/'
	switch pattern[0] {
	case '?':
		rest = pattern[1:]
	case '[':
		rest, matched, err = matchSet(pattern[1:], c)
	case '\\':
		if pattern = pattern[1:]; pattern == "" {
			return "", 0, ErrBadPattern
		}
		fallthrough
	default:
		rest, size, matched = pattern[1:], 1, name != "" && name[0] == pattern[0]
	}
	if !matched {
		size = 0
	}
	return rest, size, err
}

func matchSet(set string, c rune) (rest string, matched bool, err error) {
	negated := set != "" && set[0] == '^'
	if negated {
		set = set[1:]
	}
	for {
		var low rune
		if low, set, err = setMember(set); err != nil {
			return "", false, err
		}
		high := low
		if set[0] == '-' {
			if high, set, err = setMember(set[1:]); err != nil {
				return "", false, err
			}
		}
		if matched = matched || low <= c && c <= high; set[0] == ']' {
			return set[1:], matched != negated, nil
		}
	}
}

// setMember reads one character of a set, after which there must be more.
func setMember(set string) (c rune, rest string, err error) {
	if set == "" || set[0] == '-' || set[0] == ']' {
		return 0, "", ErrBadPattern
	}
	if set[0] == '\\' {
		set = set[1:]
	}
	c, size := utf8.DecodeRuneInString(set)
	if size == len(set) || c == utf8.RuneError && size == 1 {
		return 0, "", ErrBadPattern
	}
	return c, set[size:], nil
}
