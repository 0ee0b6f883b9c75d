package syntax

import (
	"slices"
	"unicode"
)

// Compile compiles a tree that has been simplified.
func Compile(re *Regexp) (*Prog, error) {
	p := &Prog{Inst: []Inst{{Op: InstFail}, {Op: InstMatch}}, NumCap: 2}
	p.Start = int(p.compile(re, 1))
	return p, nil
}

func (p *Prog) add(i Inst) uint32 {
	p.Inst = append(p.Inst, i)
	return uint32(len(p.Inst) - 1)
}

// compile adds instructions that match re and go on to next, and returns the first. Working from the end
// backwards means that only a loop has to be patched.
func (p *Prog) compile(re *Regexp, next uint32) uint32 {
	switch re.Op {
	case OpNoMatch:
		return 0
	case OpEmptyMatch:
	case OpLiteral:
		for i, r := range slices.Backward(re.Rune) {
			inst := Inst{Op: InstRune1, Out: next, Rune: re.Rune[i : i+1]}
			if re.Flags&FoldCase != 0 && unicode.SimpleFold(r) != r {
				inst.Op, inst.Arg = InstRune, uint32(FoldCase)
			}
			next = p.add(inst)
		}
	case OpCharClass:
		return p.add(Inst{Op: InstRune, Out: next, Rune: re.Rune})
	case OpAnyCharNotNL:
		return p.add(Inst{Op: InstRuneAnyNotNL, Out: next, Rune: class{'\n', '\n'}.complement()})
	case OpAnyChar:
		return p.add(Inst{Op: InstRuneAny, Out: next, Rune: class{0, unicode.MaxRune}})
	case OpBeginLine, OpEndLine, OpBeginText, OpEndText, OpWordBoundary, OpNoWordBoundary:
		return p.add(Inst{Op: InstEmptyWidth, Out: next, Arg: 1 << (re.Op - OpBeginLine)})
	case OpCapture:
		p.NumCap = max(p.NumCap, 2*re.Cap+2)
		end := p.add(Inst{Op: InstCapture, Out: next, Arg: uint32(2*re.Cap + 1)})
		return p.add(Inst{Op: InstCapture, Out: p.compile(re.Sub[0], end), Arg: uint32(2 * re.Cap)})
	case OpQuest:
		return p.add(choice(re, p.compile(re.Sub[0], next), next))
	case OpStar, OpPlus:
		return p.compileLoop(re, next)
	case OpConcat:
		for _, sub := range slices.Backward(re.Sub) {
			next = p.compile(sub, next)
		}
	case OpAlternate:
		others := p.compile(re.Sub[len(re.Sub)-1], next)
		for _, sub := range slices.Backward(re.Sub[:len(re.Sub)-1]) {
			others = p.add(Inst{Op: InstAlt, Out: p.compile(sub, next), Arg: others})
		}
		return others
	case OpRepeat:
		panic("regexp: unhandled case in compile")
	}
	return next
}

func choice(re *Regexp, more, done uint32) Inst {
	if re.Flags&NonGreedy != 0 {
		more, done = done, more
	}
	return Inst{Op: InstAlt, Out: more, Arg: done}
}

func (p *Prog) compileLoop(re *Regexp, next uint32) uint32 {
	again := p.add(Inst{})
	body := p.compile(re.Sub[0], again)
	p.Inst[again] = choice(re, body, next)
	switch {
	case re.Op == OpPlus:
		return body
	case mayBeEmpty(re.Sub[0]):
		// A state is entered once at each position, so x* would drop an empty first turn; (x+)? keeps it.
		return p.add(p.Inst[again])
	}
	return again
}

func mayBeEmpty(re *Regexp) bool {
	switch re.Op {
	case OpNoMatch, OpLiteral, OpCharClass, OpAnyChar, OpAnyCharNotNL:
		return false
	case OpCapture, OpPlus, OpAlternate:
		return slices.ContainsFunc(re.Sub, mayBeEmpty)
	case OpConcat:
		return !slices.ContainsFunc(re.Sub, func(sub *Regexp) bool { return !mayBeEmpty(sub) })
	}
	return true
}
