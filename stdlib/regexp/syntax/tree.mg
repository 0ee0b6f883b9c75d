// Package syntax parses regular expressions in the syntax of RE2, and compiles them to programs.
package syntax

import (
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// Regexp is a node of a parsed expression.
type Regexp struct {
	Op       Op
	Flags    Flags
	Sub      []*Regexp
	Sub0     [1]*Regexp // Unused.
	Rune     []rune     // The text of an OpLiteral, or the pairs of bounds of an OpCharClass.
	Rune0    [2]rune    // Unused.
	Min, Max int        // Of an OpRepeat. A Max of -1 is no limit.
	Cap      int        // The number of an OpCapture.
	Name     string     // Its name.
}

// Op is the kind of a node.
type Op uint8

// The kinds of node.
const (
	OpNoMatch Op = 1 + iota
	OpEmptyMatch
	OpLiteral
	OpCharClass
	OpAnyCharNotNL
	OpAnyChar
	OpBeginLine
	OpEndLine
	OpBeginText
	OpEndText
	OpWordBoundary
	OpNoWordBoundary
	OpCapture
	OpStar
	OpPlus
	OpQuest
	OpRepeat
	OpConcat
	OpAlternate
)

func (i Op) String() string {
	if i < OpNoMatch || i > OpAlternate {
		return "Op(" + strconv.Itoa(int(i)) + ")"
	}
	return strings.Fields(`NoMatch EmptyMatch Literal CharClass AnyCharNotNL AnyChar BeginLine EndLine BeginText
		EndText WordBoundary NoWordBoundary Capture Star Plus Quest Repeat Concat Alternate`)[i-1]
}

// Flags control the parser, and are recorded in nodes.
type Flags uint16

// The flags.
const (
	FoldCase      Flags = 1 << iota // Case is ignored.
	Literal                         // The pattern is plain text.
	ClassNL                         // A negated class may match a newline.
	DotNL                           // A dot may match a newline.
	OneLine                         // ^ and $ match only at the ends of the text.
	NonGreedy                       // Repetitions prefer fewer.
	PerlX                           // Perl's extensions are allowed.
	UnicodeGroups                   // \p and \P are allowed.
	WasDollar                       // An OpEndText was written $.
	Simple                          // There is no counted repetition.

	MatchNL       = ClassNL | DotNL
	Perl          = ClassNL | OneLine | PerlX | UnicodeGroups
	POSIX   Flags = 0
)

func (re *Regexp) eachCapture(f func(*Regexp)) {
	if re.Op == OpCapture {
		f(re)
	}
	for _, sub := range re.Sub {
		sub.eachCapture(f)
	}
}

// MaxCap returns the greatest number of a group.
func (re *Regexp) MaxCap() (greatest int) {
	re.eachCapture(func(group *Regexp) { greatest = max(greatest, group.Cap) })
	return greatest
}

// CapNames returns the names of the groups, by number.
func (re *Regexp) CapNames() []string {
	names := make([]string, re.MaxCap()+1)
	re.eachCapture(func(group *Regexp) { names[group.Cap] = group.Name })
	return names
}

// Equal reports whether two trees are the same.
func (re *Regexp) Equal(y *Regexp) bool {
	if re == nil || y == nil {
		return re == y
	}
	var relevant Flags
	switch re.Op {
	case OpEndText:
		relevant = WasDollar
	case OpLiteral, OpCharClass:
		relevant = FoldCase
	case OpStar, OpPlus, OpQuest, OpRepeat:
		relevant = NonGreedy
	}
	return re.Op == y.Op && (re.Flags^y.Flags)&relevant == 0 && re.Min == y.Min && re.Max == y.Max && re.Cap == y.Cap &&
		re.Name == y.Name && slices.Equal(re.Rune, y.Rune) && slices.EqualFunc(re.Sub, y.Sub, (*Regexp).Equal)
}

// Simplify returns an equivalent tree with no OpRepeat. It may share nodes, with re and within itself.
func (re *Regexp) Simplify() *Regexp {
	if re == nil || len(re.Sub) == 0 {
		return re
	}
	simple := *re
	simple.Sub = make([]*Regexp, len(re.Sub))
	for i, sub := range re.Sub {
		simple.Sub[i] = sub.Simplify()
	}
	switch sub := simple.Sub[0]; {
	case re.Op == OpStar || re.Op == OpPlus || re.Op == OpQuest:
		return repeated(re.Op, re.Flags, sub)
	case re.Op != OpRepeat:
		return &simple
	case re.Max < 0 && re.Min == 0:
		return repeated(OpStar, re.Flags, sub)
	case re.Max < 0:
		return joined(OpConcat, append(slices.Repeat(simple.Sub, re.Min-1), repeated(OpPlus, re.Flags, sub)))
	default:
		// x{2,4} is xx(xx?)?, which leaves fewer choices open than xxx?x? would.
		var optional []*Regexp
		for range re.Max - re.Min {
			optional = []*Regexp{repeated(OpQuest, re.Flags, joined(OpConcat, append([]*Regexp{sub}, optional...)))}
		}
		return joined(OpConcat, append(slices.Repeat(simple.Sub, re.Min), optional...))
	}
}

func repeated(op Op, flags Flags, sub *Regexp) *Regexp {
	if sub.Op == OpEmptyMatch || sub.Op == op && (sub.Flags^flags)&NonGreedy == 0 {
		return sub
	}
	return &Regexp{Op: op, Flags: flags, Sub: []*Regexp{sub}}
}

func joined(op Op, subs []*Regexp) *Regexp {
	switch len(subs) {
	case 0:
		return &Regexp{Op: OpEmptyMatch}
	case 1:
		return subs[0]
	}
	return &Regexp{Op: op, Sub: subs}
}

// String returns a pattern that parses to an equivalent tree.
func (re *Regexp) String() string {
	var text string
	switch re.Op {
	case OpLiteral:
		if text = escaped(re.Rune...); re.Flags&FoldCase != 0 {
			return "(?i:" + text + ")"
		}
		return text
	case OpCharClass:
		return classText(re.Rune)
	case OpCapture:
		if re.Name != "" {
			text = "?P<" + re.Name + ">"
		}
		return "(" + text + re.Sub[0].String() + ")"
	case OpStar, OpPlus, OpQuest, OpRepeat:
		sub := re.Sub[0]
		return sub.groupedIf(sub.Op > OpCapture || sub.Op == OpLiteral && len(sub.Rune) > 1) + re.operatorText()
	case OpConcat, OpAlternate:
		parts := make([]string, len(re.Sub))
		for i, sub := range re.Sub {
			parts[i] = sub.groupedIf(sub.Op > re.Op)
		}
		return strings.Join(parts, strings.Repeat("|", int(re.Op-OpConcat)))
	case OpEndText:
		if re.Flags&WasDollar != 0 {
			return "(?-m:$)"
		}
	}
	return [...]string{
		OpNoMatch: classText(nil), OpEmptyMatch: "(?:)", OpAnyCharNotNL: "(?-s:.)", OpAnyChar: "(?s:.)", OpBeginLine: "(?m:^)",
		OpEndLine: "(?m:$)", OpBeginText: `\A`, OpEndText: `\z`, OpWordBoundary: `\b`, OpNoWordBoundary: `\B`,
	}[re.Op]
}

func (re *Regexp) groupedIf(needed bool) string {
	if needed {
		return "(?:" + re.String() + ")"
	}
	return re.String()
}

func (re *Regexp) operatorText() (text string) {
	switch {
	case re.Op != OpRepeat:
		text = "*+?"[re.Op-OpStar:][:1]
	case re.Max == re.Min:
		text = "{" + strconv.Itoa(re.Min) + "}"
	case re.Max < 0:
		text = "{" + strconv.Itoa(re.Min) + ",}"
	default:
		text = "{" + strconv.Itoa(re.Min) + "," + strconv.Itoa(re.Max) + "}"
	}
	if re.Flags&NonGreedy != 0 {
		return text + "?"
	}
	return text
}

func classText(c class) string {
	if len(c) == 0 {
		return `[^\x00-\x{10FFFF}]`
	}
	text := []byte("[")
	if len(c) > 2 && c[0] == 0 && c[len(c)-1] == unicode.MaxRune {
		text, c = append(text, '^'), c.complement()
	}
	for ; len(c) > 0; c = c[2:] {
		if text = append(text, escaped(c[0])...); c[1] > c[0] {
			text = append(text, "-"+escaped(c[1])...)
		}
	}
	return string(text) + "]"
}

func escaped(runes ...rune) string {
	var text strings.Builder
	for _, r := range runes {
		switch {
		case strings.ContainsRune(`\.+*?()|[]{}^$-`, r):
			text.WriteString(`\` + string(r))
		case unicode.IsPrint(r):
			text.WriteRune(r)
		case r < 0x80 && r != '\b':
			text.WriteString(strings.Trim(strconv.QuoteRune(r), "'"))
		default:
			text.WriteString(`\x{` + strconv.FormatInt(int64(r), 16) + "}")
		}
	}
	return text.String()
}
