package syntax

import (
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// class is a set of runes, as pairs of inclusive bounds.
type class []rune

// normalized sorts the pairs and merges those that touch.
func (c class) normalized() class {
	pairs := make([]int64, len(c)/2)
	for i := range pairs {
		pairs[i] = int64(c[2*i])<<32 | int64(c[2*i+1])
	}
	slices.Sort(pairs)
	var merged class
	for _, pair := range pairs {
		if last := len(merged) - 1; last > 0 && rune(pair>>32) <= merged[last]+1 {
			merged[last] = max(merged[last], rune(pair))
		} else {
			merged = append(merged, rune(pair>>32), rune(pair))
		}
	}
	return merged
}

func (c class) complement() (others class) {
	next := rune(0)
	for c = append(c.normalized(), unicode.MaxRune+1, 0); len(c) > 0; next, c = c[1]+1, c[2:] {
		if next < c[0] {
			others = append(others, next, c[0]-1)
		}
	}
	return others
}

// folded adds the other cases of every member.
func (c class) folded() class {
	all := slices.Clone(c)
	add := func(r rune) {
		for other := unicode.SimpleFold(r); other != r; other = unicode.SimpleFold(other) {
			all = append(all, other, other)
		}
	}
	for ; len(c) > 0; c = c[2:] {
		if c[1]-c[0] < 256 {
			for r := c[0]; r <= c[1]; r++ {
				add(r)
			}
			continue
		}
		// In a long range, visit only what has another case. Of those, ß alone has no mapping of its own.
		if c[0] <= 'ß' && 'ß' <= c[1] {
			add('ß')
		}
		for _, cased := range unicode.CaseRanges {
			for r := max(c[0], rune(cased.Lo)); r <= min(c[1], rune(cased.Hi)); r++ {
				add(r)
			}
		}
	}
	return all.normalized()
}

func (c class) withStride(lo, hi, stride rune) class {
	if stride == 1 {
		return append(c, lo, hi)
	}
	for ; lo <= hi; lo += stride {
		c = append(c, lo, lo)
	}
	return c
}

func tableClass(table *unicode.RangeTable) (c class) {
	for _, r := range table.R16 {
		c = c.withStride(rune(r.Lo), rune(r.Hi), rune(r.Stride))
	}
	for _, r := range table.R32 {
		c = c.withStride(rune(r.Lo), rune(r.Hi), rune(r.Stride))
	}
	return c
}

// unicodeClass finds a category or a script. Case, spaces, underscores and hyphens are ignored.
func unicodeClass(name string) class {
	loose := strings.NewReplacer(" ", "", "_", "", "-", "")
	name = loose.Replace(name)
	is := func(known string) bool { return strings.EqualFold(name, loose.Replace(known)) }
	switch {
	case is("Any"):
		return class{0, unicode.MaxRune}
	case is("ASCII"):
		return class{0, unicode.MaxASCII}
	case is("Assigned"):
		return tableClass(unicode.Cn).complement()
	}
	for alias, category := range unicode.CategoryAliases {
		if is(alias) {
			return tableClass(unicode.Categories[category])
		}
	}
	for _, tables := range [...]map[string]*unicode.RangeTable{unicode.Categories, unicode.Scripts} {
		for known, table := range tables {
			if is(known) {
				return tableClass(table)
			}
		}
	}
	return nil
}

// asciiClasses holds the bounds of POSIX's classes.
var asciiClasses = map[string]string{
	"alnum": "09AZaz", "alpha": "AZaz", "ascii": "\x00\x7F", "blank": "\t\t  ", "cntrl": "\x00\x1F\x7F\x7F",
	"digit": "09", "graph": "!~", "lower": "az", "print": " ~", "punct": "!/:@[`{~", "space": "\t\r  ",
	"upper": "AZ", "word": "09AZ__az", "xdigit": "09AFaf",
}

// finish applies the flags to a class, and then any negation.
func (p *parser) finish(c class, negated bool) class {
	if p.flags&FoldCase != 0 {
		c = c.folded()
	}
	if p.classBounds += len(c); p.classBounds > maxClassBounds {
		fail(ErrLarge, p.pattern)
	}
	if negated {
		return c.complement()
	}
	return c
}

func (p *parser) classNode(c class) *Regexp {
	re := &Regexp{Op: OpCharClass, Flags: p.flags &^ FoldCase, Rune: c.normalized()}
	if len(re.Rune) == 2 && re.Rune[0] == re.Rune[1] {
		re.Op, re.Rune = OpLiteral, re.Rune[:1]
	}
	return re
}

// escapedClass reads one such as \d or \p{Greek}, if it comes next.
func (p *parser) escapedClass() (c class, found bool) {
	start := p.rest
	if len(start) < 2 || start[0] != '\\' {
		return nil, false
	}
	letter, negated := start[1]|0x20, start[1] < 'a'
	if i := strings.IndexByte("dsw", letter); i >= 0 && p.flags&PerlX != 0 {
		p.rest = start[2:]
		return p.finish(class([...]string{"09", "\t\n\f\r  ", asciiClasses["word"]}[i]), negated), true
	}
	if letter != 'p' || p.flags&UnicodeGroups == 0 {
		return nil, false
	}
	var name string
	if p.rest = start[2:]; p.accept("{") {
		if name, p.rest, found = strings.Cut(p.rest, "}"); !found {
			name = ""
		}
	} else {
		name = string(p.next())
	}
	name, caret := strings.CutPrefix(name, "^")
	if c = unicodeClass(name); c == nil {
		fail(ErrInvalidCharRange, p.since(start))
	}
	return p.finish(c, negated != caret), true
}

// namedClass reads one such as [:alpha:] or an escaped one, if it comes next.
func (p *parser) namedClass() (c class, found bool) {
	start := p.rest
	if !strings.HasPrefix(start, "[:") {
		return p.escapedClass()
	}
	name, rest, found := strings.Cut(start[2:], ":]")
	if !found {
		return nil, false
	}
	name, negated := strings.CutPrefix(name, "^")
	if p.rest = rest; asciiClasses[name] == "" {
		fail(ErrInvalidCharRange, p.since(start))
	}
	return p.finish(class(asciiClasses[name]), negated), true
}

// bracketed reads what follows a '['.
func (p *parser) bracketed(start string) (c class) {
	negated := p.accept("^")
	for first := true; first || !p.accept("]"); first = false {
		item := p.rest
		if item == "" {
			fail(ErrMissingBracket, start)
		}
		if p.flags&PerlX == 0 && !first && !strings.HasPrefix(item, "-]") && p.accept("-") {
			p.next() // POSIX allows a plain hyphen only at either end.
			fail(ErrInvalidCharRange, p.since(item))
		}
		if named, found := p.namedClass(); found {
			c = append(c, named...)
			continue
		}
		lo := p.character()
		hi := lo
		if len(p.rest) > 1 && p.rest[1] != ']' && p.accept("-") {
			if hi = p.character(); hi < lo {
				fail(ErrInvalidCharRange, p.since(item))
			}
		}
		c = append(c, p.finish(class{lo, hi}, false)...)
	}
	if !negated {
		return c
	}
	if p.flags&ClassNL == 0 {
		c = append(c, '\n', '\n')
	}
	return c.complement()
}

// character reads a rune that may be escaped.
func (p *parser) character() rune {
	start := p.rest
	if !p.accept(`\`) {
		return p.next()
	}
	r := p.next()
	switch control := strings.IndexRune("afnrtv", r); {
	case r < 0:
		fail(ErrTrailingBackslash, "")
	case control >= 0:
		return rune("\a\f\n\r\t\v"[control])
	case r == 'x':
		r = p.hexadecimal()
	case r == '0' || '1' <= r && r <= '7' && p.atOctal(): // A lone digit would be a back reference.
		r -= '0'
		for i := 0; i < 2 && p.atOctal(); i++ {
			r = 8*r + p.next() - '0'
		}
	case r >= utf8.RuneSelf || IsWordChar(r) && r != '_':
		r = -1
	}
	if r < 0 {
		fail(ErrInvalidEscape, p.since(start))
	}
	return r
}

func (p *parser) atOctal() bool { return p.rest != "" && p.rest[0]-'0' < 8 }

// hexadecimal reads two digits, or any number in braces. It returns -1 if they are malformed.
func (p *parser) hexadecimal() rune {
	parse := func(digits string) rune {
		if n, err := strconv.ParseUint(digits, 16, 32); err == nil && n <= unicode.MaxRune {
			return rune(n)
		}
		return -1
	}
	if !p.accept("{") {
		return parse(string(p.next()) + string(p.next()))
	}
	for value := rune(-1); ; {
		r := p.next()
		if r == '}' {
			return value
		}
		digit := parse(string(r))
		if value = 16*max(value, 0) + digit; digit < 0 || value > unicode.MaxRune {
			return -1
		}
	}
}
