package regexp

import (
	"regexp/syntax"
	"strings"
	"sync"
	"unicode/utf8"
)

// automaton is a program, with what makes it quick to run.
type automaton struct {
	states   []state
	start    uint32
	joins    int    // How many states can be reached in more than one way.
	anchored bool   // Whether a match must start where the text does.
	prefix   string // Starts every match.
	openers  byteSet
	searches sync.Pool
}

// state is an instruction. Its op is InstRune for all that take a rune.
type state struct {
	op        syntax.InstOp
	next, arg uint32
	join      int32     // Its number among the joins, or -1.
	ascii     [2]uint64 // The ASCII runes that it takes.
	inst      *syntax.Inst
}

func (s *state) takes(r rune) bool {
	if uint32(r) < utf8.RuneSelf {
		return s.ascii[r>>6]>>(r&63)&1 != 0
	}
	return s.inst.MatchRune(r)
}

// byteSet holds the bytes with which a match may start: some of ASCII, and all or none of the others. Its
// end is set if a match may be empty.
type byteSet struct {
	ascii      [2]uint64
	other, end bool
}

func newAutomaton(prog *syntax.Prog) *automaton {
	a := &automaton{states: make([]state, len(prog.Inst)), start: uint32(prog.Start)}
	a.anchored = prog.StartCond()&syntax.EmptyBeginText != 0
	a.prefix, _ = prog.Prefix()
	ways := make([]int, len(prog.Inst))
	ways[a.start]++
	for pc := range prog.Inst {
		inst := &prog.Inst[pc]
		s := &a.states[pc]
		*s = state{op: min(inst.Op, syntax.InstRune), next: inst.Out, arg: inst.Arg, join: -1, inst: inst}
		if ways[s.next]++; s.op == syntax.InstAlt {
			ways[s.arg]++
		}
		if inst.Op == syntax.InstRune1 {
			if r := inst.Rune[0]; r < utf8.RuneSelf {
				s.ascii[r>>6] = 1 << (r & 63)
			}
		} else if s.op == syntax.InstRune {
			for r := range rune(utf8.RuneSelf) {
				if inst.MatchRune(r) {
					s.ascii[r>>6] |= 1 << (r & 63)
				}
			}
		}
	}
	for pc, count := range ways {
		if op := a.states[pc].op; count > 1 && op != syntax.InstFail && op != syntax.InstMatch {
			a.states[pc].join = int32(a.joins)
			a.joins++
		}
	}
	a.findOpeners(a.start, make([]bool, len(a.states)))
	return a
}

func (a *automaton) findOpeners(pc uint32, seen []bool) {
	for ; !seen[pc]; pc = a.states[pc].next {
		seen[pc] = true
		switch s := &a.states[pc]; s.op {
		case syntax.InstAlt:
			a.findOpeners(s.arg, seen)
		case syntax.InstMatch:
			a.openers.end = true
		case syntax.InstRune:
			a.openers.ascii[0] |= s.ascii[0]
			a.openers.ascii[1] |= s.ascii[1]
			runes := s.inst.Rune
			a.openers.other = a.openers.other || s.arg != 0 || len(runes) > 0 && runes[len(runes)-1] >= utf8.RuneSelf
			return
		}
	}
}

// candidate returns the first place from at where a match may start, or -1.
func (a *automaton) candidate(text string, at int) int {
	switch {
	case a.anchored && at > 0:
		return -1
	case a.anchored || a.openers.end:
		return at
	case a.prefix != "":
		if i := strings.Index(text[at:], a.prefix); i >= 0 {
			return at + i
		}
		return -1
	}
	for ; at < len(text); at++ {
		if c := text[at]; c >= utf8.RuneSelf && a.openers.other || c < utf8.RuneSelf && a.openers.ascii[c>>6]>>(c&63)&1 != 0 {
			return at
		}
	}
	return -1
}

// search is the state of one search. It is pooled, for the sake of its buffers.
type search struct {
	*automaton
	longest  bool
	anyMatch bool  // The caller asks only whether there is one.
	captures []int // Of the path being tried. Only so many are tracked as the caller wants.
	best     []int // Of the match, or empty until there is one.
	backtracker
}

func (a *automaton) newSearch(longest bool, captures int) *search {
	s, ok := a.searches.Get().(*search)
	if !ok {
		s = &search{automaton: a}
	}
	s.longest, s.captures, s.best = longest, s.captures[:0], s.best[:0]
	s.anyMatch = captures == 0
	for range max(captures, 2) {
		s.captures = append(s.captures, -1)
	}
	return s
}

// finish appends the match to dst, or returns nil if there is none.
func (s *search) finish(dst []int) []int {
	if dst = append(dst, s.best...); len(s.best) == 0 {
		dst = nil
	}
	s.searches.Put(s)
	return dst
}

// offer records a match if it is the first, or is better. Where the longest is not wanted, matches are
// offered in order of preference.
func (s *search) offer(captures []int, end int) {
	if !s.longest || len(s.best) == 0 || captures[0] < s.best[0] || captures[0] == s.best[0] && end > s.best[1] {
		s.best = append(s.best[:0], captures...)
		s.best[1] = end
	}
}
