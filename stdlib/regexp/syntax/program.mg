package syntax

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Prog is a compiled expression: an automaton whose states are instructions. Instruction 0 fails.
type Prog struct {
	Inst   []Inst
	Start  int
	NumCap int // The number of positions that it captures, with two for the whole match.
}

// Inst is an instruction. If it succeeds, the next is Out.
type Inst struct {
	Op   InstOp
	Out  uint32
	Arg  uint32 // The second choice, the position to capture, an EmptyOp, or Flags.
	Rune []rune // One rune, or pairs of bounds.
}

// InstOp is the kind of an instruction.
type InstOp uint8

// The kinds of instruction.
const (
	InstAlt InstOp = iota
	InstAltMatch
	InstCapture
	InstEmptyWidth
	InstMatch
	InstFail
	InstNop
	InstRune
	InstRune1
	InstRuneAny
	InstRuneAnyNotNL
)

func (i InstOp) String() string {
	if i > InstRuneAnyNotNL {
		return ""
	}
	return "Inst" + strings.Fields("Alt AltMatch Capture EmptyWidth Match Fail Nop Rune Rune1 RuneAny RuneAnyNotNL")[i]
}

// EmptyOp is a set of conditions on a position.
type EmptyOp uint8

// The conditions.
const (
	EmptyBeginLine EmptyOp = 1 << iota
	EmptyEndLine
	EmptyBeginText
	EmptyEndText
	EmptyWordBoundary
	EmptyNoWordBoundary
)

// IsWordChar reports whether r is an ASCII letter, digit or underscore.
func IsWordChar(r rune) bool { return uint32(r|0x20-'a') < 26 || uint32(r-'0') < 10 || r == '_' }

// EmptyOpContext returns the conditions that hold between two runes. An end of the text is -1.
func EmptyOpContext(r1, r2 rune) EmptyOp {
	holds := EmptyWordBoundary
	if IsWordChar(r1) == IsWordChar(r2) {
		holds = EmptyNoWordBoundary
	}
	return holds | edge(r1) | edge(r2)<<1
}

func edge(r rune) EmptyOp {
	switch {
	case r < 0:
		return EmptyBeginText | EmptyBeginLine
	case r == '\n':
		return EmptyBeginLine
	}
	return 0
}

// MatchEmptyWidth reports whether an InstEmptyWidth succeeds between two runes.
func (i *Inst) MatchEmptyWidth(before rune, after rune) bool {
	return EmptyOp(i.Arg)&^EmptyOpContext(before, after) == 0
}

// MatchRune reports whether the instruction takes r.
func (i *Inst) MatchRune(r rune) bool { return i.MatchRunePos(r) >= 0 }

// MatchRunePos returns the number of the pair of bounds that holds r, or -1.
func (i *Inst) MatchRunePos(r rune) int {
	if len(i.Rune) == 1 {
		for member := i.Rune[0]; member != r; {
			if member = unicode.SimpleFold(member); member == i.Rune[0] || Flags(i.Arg)&FoldCase == 0 {
				return -1
			}
		}
		return 0
	}
	for lo, hi := 0, len(i.Rune)/2; lo < hi; {
		switch mid := (lo + hi) / 2; {
		case r < i.Rune[2*mid]:
			hi = mid
		case r > i.Rune[2*mid+1]:
			lo = mid + 1
		default:
			return mid
		}
	}
	return -1
}

// Prefix returns the text that every match starts with, and whether that is the whole match.
func (p *Prog) Prefix() (prefix string, complete bool) {
	var text []byte
	for i := &p.Inst[p.Start]; ; i = &p.Inst[i.Out] {
		if i.Op == InstRune1 && i.Rune[0] != utf8.RuneError && utf8.ValidRune(i.Rune[0]) {
			text = utf8.AppendRune(text, i.Rune[0])
		} else if i.Op != InstNop && i.Op != InstCapture {
			return string(text), i.Op == InstMatch
		}
	}
}

// StartCond returns the conditions that hold at the start of every match, or all if none is possible.
func (p *Prog) StartCond() (conditions EmptyOp) {
	for i := &p.Inst[p.Start]; i.Op != InstFail; i = &p.Inst[i.Out] {
		if i.Op == InstEmptyWidth {
			conditions |= EmptyOp(i.Arg)
		} else if i.Op != InstNop && i.Op != InstCapture {
			return conditions
		}
	}
	return ^EmptyOp(0)
}

func (i *Inst) String() string {
	name := strings.Fields("alt altmatch cap empty match fail nop rune rune1 any anynotnl")[i.Op]
	next, argument := " -> "+strconv.Itoa(int(i.Out)), " "+strconv.Itoa(int(i.Arg))
	switch i.Op {
	case InstMatch, InstFail:
		return name
	case InstAlt, InstAltMatch:
		return name + next + "," + argument
	case InstCapture, InstEmptyWidth:
		name += argument
	case InstRune, InstRune1:
		if name += " " + strconv.QuoteToASCII(string(i.Rune)); Flags(i.Arg)&FoldCase != 0 {
			name += "/i"
		}
	}
	return name + next
}

func (p *Prog) String() string {
	var text strings.Builder
	for pc := range p.Inst {
		label := strconv.Itoa(pc)
		if label = "  "[min(len(label)-1, 2):] + label; pc == p.Start {
			label += "*"
		}
		text.WriteString(label + "\t" + p.Inst[pc].String() + "\n")
	}
	return text.String()
}
