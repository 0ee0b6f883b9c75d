package regexp

import (
	"io"
	"regexp/syntax"
)

// threads holds the paths that are alive at one position, in order of preference.
type threads struct {
	states   []uint32
	captures []int // Of each in turn.
}

// stepper adds the threads of one position.
type stepper struct {
	*search
	alive      threads
	at         int
	conditions syntax.EmptyOp
	reached    []int // For each state, one more than the last position at which it was.
}

// follow takes every way from pc that reads nothing.
func (s *stepper) follow(pc uint32, captures []int) {
	for ; s.reached[pc] != s.at+1; pc = s.states[pc].next {
		s.reached[pc] = s.at + 1
		switch state := &s.states[pc]; state.op {
		case syntax.InstAlt:
			s.follow(state.next, captures)
			s.follow(state.arg, captures)
			return
		case syntax.InstCapture:
			if int(state.arg) < len(captures) {
				old := captures[state.arg]
				captures[state.arg] = s.at
				s.follow(state.next, captures)
				captures[state.arg] = old
				return
			}
		case syntax.InstEmptyWidth:
			if syntax.EmptyOp(state.arg)&^s.conditions != 0 {
				return
			}
		case syntax.InstRune, syntax.InstMatch:
			s.alive.states, s.alive.captures = append(s.alive.states, pc), append(s.alive.captures, captures...)
			return
		}
	}
}

func readRune(text io.RuneReader) (r rune, size int) {
	r, size, err := text.ReadRune()
	if err != nil {
		return -1, 0
	}
	return r, size
}

// lockstep advances all paths together, a rune at a time, by Thompson's and Pike's method. The text
// starts at the given position, after the given rune.
func (s *search) lockstep(text io.RuneReader, at int, previous rune) {
	for i := range s.captures {
		s.captures[i] = -1
	}
	r, size := readRune(text)
	step := stepper{search: s, at: at, conditions: syntax.EmptyOpContext(previous, r), reached: make([]int, len(s.states))}
	var current threads
	for {
		if len(s.best) == 0 && (!s.anchored || at == 0) {
			s.captures[0] = at
			step.follow(s.start, s.captures)
		} else if len(step.alive.states) == 0 {
			return
		}
		current, step.alive = step.alive, threads{current.states[:0], current.captures[:0]}
		following, followingSize := r, 0
		if r >= 0 {
			following, followingSize = readRune(text)
		}
		step.at, step.conditions = at+size, syntax.EmptyOpContext(r, following)
		for i, pc := range current.states {
			state, captures := &s.states[pc], current.captures[i*len(s.captures):][:len(s.captures)]
			if state.op == syntax.InstMatch {
				if s.offer(captures, at); !s.longest {
					break // The remaining threads are less preferred.
				}
			} else if r >= 0 && state.takes(r) {
				step.follow(state.next, captures)
			}
		}
		if r < 0 || s.anyMatch && len(s.best) > 0 {
			return
		}
		at, r, size = step.at, following, followingSize
	}
}
