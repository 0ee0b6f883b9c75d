package syntax

import (
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

// Error says what is wrong with a pattern, and in which part.
type Error struct {
	Code ErrorCode
	Expr string
}

func (e *Error) Error() string {
	return "error parsing regexp: " + string(e.Code) + ": `" + e.Expr + "`"
}

// ErrorCode is a kind of mistake.
type ErrorCode string

func (e ErrorCode) String() string { return string(e) }

// The kinds of mistake.
const (
	ErrInternalError         ErrorCode = "regexp/syntax: internal error"
	ErrInvalidCharClass      ErrorCode = "invalid character class"
	ErrInvalidCharRange      ErrorCode = "invalid character class range"
	ErrInvalidEscape         ErrorCode = "invalid escape sequence"
	ErrInvalidNamedCapture   ErrorCode = "invalid named capture"
	ErrInvalidPerlOp         ErrorCode = "invalid or unsupported Perl syntax"
	ErrInvalidRepeatOp       ErrorCode = "invalid nested repetition operator"
	ErrInvalidRepeatSize     ErrorCode = "invalid repeat count"
	ErrInvalidUTF8           ErrorCode = "invalid UTF-8"
	ErrMissingBracket        ErrorCode = "missing closing ]"
	ErrMissingParen          ErrorCode = "missing closing )"
	ErrMissingRepeatArgument ErrorCode = "missing argument to repetition operator"
	ErrTrailingBackslash     ErrorCode = "trailing backslash at end of expression"
	ErrUnexpectedParen       ErrorCode = "unexpected )"
	ErrNestingDepth          ErrorCode = "expression nests too deeply"
	ErrLarge                 ErrorCode = "expression too large"
)

// The limits of a pattern.
const (
	maxRepeat       = 1000 // For the product of nested counts, too.
	maxDepth        = 1000
	maxInstructions = 3 << 20
	maxClassBounds  = 32 << 20
)

// parser descends recursively. A mistake is a panic with an *Error, which Parse recovers.
type parser struct {
	pattern, rest string
	flags         Flags
	groups, depth int
	classBounds   int
}

// Parse parses a pattern.
func Parse(s string, flags Flags) (re *Regexp, err error) {
	defer func() {
		if reason := recover(); reason != nil {
			re, err = nil, reason.(*Error)
		}
	}()
	p := parser{pattern: s, rest: s, flags: flags}
	if flags&Literal != 0 {
		return concatenation(p.literals(len(s), nil)), nil
	}
	if re = p.alternation(); p.rest != "" {
		fail(ErrUnexpectedParen, s)
	}
	p.measure(re, 1)
	return re, nil
}

func fail(code ErrorCode, expr string) { panic(&Error{code, expr}) }

// measure checks the limits, and returns about how many instructions re takes.
func (p *parser) measure(re *Regexp, depth int) int {
	if depth > maxDepth {
		fail(ErrNestingDepth, p.pattern)
	}
	size := 1
	if re.Op == OpLiteral {
		size = len(re.Rune)
	}
	for _, sub := range re.Sub {
		size += p.measure(sub, depth+1)
	}
	if size *= max(re.Min, re.Max, 1); size > maxInstructions {
		fail(ErrLarge, p.pattern)
	}
	return size
}

// since returns what has been read since rest was start.
func (p *parser) since(start string) string { return start[:len(start)-len(p.rest)] }

func (p *parser) accept(prefix string) (found bool) {
	p.rest, found = strings.CutPrefix(p.rest, prefix)
	return found
}

// next reads a rune, or returns -1 at the end.
func (p *parser) next() rune {
	r, size := utf8.DecodeRuneInString(p.rest)
	if size == 0 {
		return -1
	}
	if r == utf8.RuneError && size == 1 {
		fail(ErrInvalidUTF8, p.rest)
	}
	p.rest = p.rest[size:]
	return r
}

func (p *parser) node(op Op) *Regexp { return &Regexp{Op: op, Flags: p.flags} }

// either makes a node of the first kind if the flag is set, and otherwise of the second.
func (p *parser) either(flag Flags, with, without Op) *Regexp {
	if p.flags&flag != 0 {
		return p.node(with)
	}
	return p.node(without)
}

func (p *parser) alternation() *Regexp {
	var choices []*Regexp
	for more := true; more; more = p.accept("|") {
		var items []*Regexp
		for p.rest != "" && p.rest[0] != '|' && p.rest[0] != ')' {
			items = p.item(items)
		}
		choices = append(choices, concatenation(items))
	}
	return joined(OpAlternate, choices)
}

// concatenation flattens nested ones, and merges neighbouring literals.
func concatenation(items []*Regexp) *Regexp {
	var flat []*Regexp
	for _, item := range items {
		parts := []*Regexp{item}
		if item.Op == OpConcat {
			parts = item.Sub
		}
		for _, part := range parts {
			last := len(flat) - 1
			if last >= 0 && part.Op == OpLiteral && flat[last].Op == OpLiteral && (part.Flags^flat[last].Flags)&FoldCase == 0 {
				flat[last].Rune = append(flat[last].Rune, part.Rune...)
			} else {
				flat = append(flat, part)
			}
		}
	}
	return joined(OpConcat, flat)
}

// item reads something of a concatenation. It may add any number of items, or wrap the last.
func (p *parser) item(items []*Regexp) []*Regexp {
	start := p.rest
	if re := p.repetition(); re != nil {
		return p.repeatLast(items, re, start)
	}
	var re *Regexp
	switch {
	case p.accept("("):
		if re = p.group(start); re == nil {
			return items
		}
	case p.accept("["):
		re = p.classNode(p.bracketed(start))
	case p.accept("."):
		re = p.either(DotNL, OpAnyChar, OpAnyCharNotNL)
	case p.accept("^"):
		re = p.either(OneLine, OpBeginText, OpBeginLine)
	case p.accept("$"):
		re = p.either(OneLine, OpEndText, OpEndLine)
		re.Flags |= WasDollar
	case p.flags&PerlX != 0 && p.accept(`\Q`):
		quoted, _, _ := strings.Cut(p.rest, `\E`)
		items = p.literals(len(quoted), items)
		p.accept(`\E`)
		return items
	default:
		re = p.escapeOrLiteral()
	}
	return append(items, re)
}

func (p *parser) literals(size int, items []*Regexp) []*Regexp {
	after := p.rest[size:]
	for p.rest = p.rest[:size]; p.rest != ""; {
		items = append(items, p.literal(p.next()))
	}
	p.rest = after
	return items
}

func (p *parser) literal(r rune) *Regexp {
	if p.flags&FoldCase != 0 {
		r = class{r, r}.folded()[0]
	}
	return &Regexp{Op: OpLiteral, Flags: p.flags, Rune: []rune{r}}
}

func (p *parser) escapeOrLiteral() *Regexp {
	if p.flags&PerlX != 0 && len(p.rest) > 1 && p.rest[0] == '\\' {
		if i := strings.IndexByte("AzbB", p.rest[1]); i >= 0 {
			p.rest = p.rest[2:]
			return p.node(OpBeginText + Op(i))
		}
	}
	if c, found := p.escapedClass(); found {
		return p.classNode(c)
	}
	return p.literal(p.character())
}

// repetition reads an operator, if one comes next, and returns its node with no operand.
func (p *parser) repetition() *Regexp {
	start := p.rest
	var re *Regexp
	switch {
	case p.accept("*"):
		re = p.node(OpStar)
	case p.accept("+"):
		re = p.node(OpPlus)
	case p.accept("?"):
		re = p.node(OpQuest)
	case p.accept("{"):
		re = p.node(OpRepeat)
		re.Min = p.count()
		if re.Max = re.Min; p.accept(",") {
			re.Max = p.count()
		}
		if re.Min < 0 || !p.accept("}") {
			p.rest = start // The brace is plain text.
			return nil
		}
		if max(re.Min, re.Max) > maxRepeat || 0 <= re.Max && re.Max < re.Min {
			fail(ErrInvalidRepeatSize, p.since(start))
		}
	default:
		return nil
	}
	if p.flags&PerlX != 0 && p.accept("?") {
		re.Flags ^= NonGreedy
	}
	return re
}

// count reads a number with no leading zero, or returns -1.
func (p *parser) count() int {
	digits := p.rest[:len(p.rest)-len(strings.TrimLeft(p.rest, "0123456789"))]
	if digits == "" || len(digits) > 1 && digits[0] == '0' {
		return -1
	}
	p.accept(digits)
	n, _ := strconv.Atoi(digits) // The greatest int, if it is larger.
	return n
}

func (p *parser) repeatLast(items []*Regexp, re *Regexp, start string) []*Regexp {
	if len(items) == 0 {
		fail(ErrMissingRepeatArgument, p.since(start))
	}
	re.Sub = slices.Clone(items[len(items)-1:])
	if max(re.Min, re.Max) > 1 && copies(re) > maxRepeat {
		fail(ErrInvalidRepeatSize, p.since(start))
	}
	if p.flags&PerlX != 0 && p.repetition() != nil {
		fail(ErrInvalidRepeatOp, p.since(start))
	}
	items[len(items)-1] = re
	return items
}

// copies returns the greatest product of nested counts.
func copies(re *Regexp) int {
	if re.Op == OpRepeat && re.Max == 0 {
		return 1
	}
	most := 1
	for _, sub := range re.Sub {
		most = max(most, copies(sub))
	}
	return most * max(re.Min, re.Max, 1)
}

// group reads what follows a parenthesis. It returns nil if that only sets flags.
func (p *parser) group(start string) *Regexp {
	outer, capture := p.flags, p.node(OpCapture)
	switch {
	case p.flags&PerlX == 0 || !p.accept("?"):
	case len(p.rest) > 2 && p.accept("P<") || len(p.rest) > 1 && p.accept("<"):
		capture.Name = p.groupName(start)
	case p.groupFlags(start) == ')':
		return nil
	default:
		capture = nil
	}
	if capture != nil {
		p.groups++
		capture.Cap = p.groups
	}
	if p.depth++; p.depth > 10*maxDepth { // Only some groups make nodes.
		fail(ErrNestingDepth, p.pattern)
	}
	inside := p.alternation()
	if !p.accept(")") {
		fail(ErrMissingParen, p.pattern)
	}
	if p.flags, p.depth = outer, p.depth-1; capture == nil {
		return inside
	}
	capture.Sub = []*Regexp{inside}
	return capture
}

func (p *parser) groupName(start string) string {
	name, rest, found := strings.Cut(p.rest, ">")
	if p.rest = rest; !found || name == "" || strings.TrimLeftFunc(name, IsWordChar) != "" {
		fail(ErrInvalidNamedCapture, p.since(start))
	}
	return name
}

// groupFlags applies flags such as "i-s", and returns the ':' or ')' after them.
func (p *parser) groupFlags(start string) rune {
	for clearing, complete := false, true; ; {
		r := p.next()
		switch i := strings.IndexRune("imsU", r); {
		case i >= 0:
			flag := [...]Flags{FoldCase, OneLine, DotNL, NonGreedy}[i]
			if p.flags, complete = p.flags|flag, true; clearing != (flag == OneLine) {
				p.flags &^= flag
			}
		case r == '-' && !clearing:
			clearing, complete = true, false
		case (r == ':' || r == ')') && complete:
			return r
		default:
			fail(ErrInvalidPerlOp, p.since(start))
		}
	}
}
