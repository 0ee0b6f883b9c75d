package regexp

import (
	"regexp/syntax"
	"strings"
	"unicode/utf8"
)

// backtracker tries one path through the automaton at a time, which is the quickest way to find
// submatches. A path that comes to a state and position that another has been through must fail as that
// did, so it stops there, and the time is linear. Paths can only meet at joins, so only those are noted.
//
// The notes and the stack grow with the length of an attempt. Past a limit the search goes on in
// lockstep, which is slower but needs memory only for the states.
type backtracker struct {
	visited []uint64 // A bit for each join at each position from origin.
	origin  int
	stack   []alternative
}

const maxVisitedWords, maxStack = 1 << 18, 1 << 18

// A greedy loop runs as far as it can before it tries what follows, while lockstep can stop where the
// first match ends. So a search that any match will satisfy changes over sooner.
const maxStackForAnyMatch = 1 << 12

// alternative is a path still to try, or if pc is negative the old value of capture ^pc.
type alternative struct{ pc, at int }

func (s *search) run(text string, at int) {
	s.visited, s.origin = s.visited[:0], at
	for {
		if at = s.candidate(text, at); at < 0 {
			return
		}
		if passed := (at - s.origin) * s.joins / 64; passed >= len(s.visited) || passed > maxVisitedWords/2 {
			s.visited, s.origin = s.visited[:0], at
		}
		if !s.attempt(text, at) {
			s.best = s.best[:0]
			s.lockstep(strings.NewReader(text[at:]), at, byteAt(text, at-1))
			return
		}
		if len(s.best) > 0 || at == len(text) {
			return
		}
		_, size := utf8.DecodeRuneInString(text[at:])
		at += size
	}
}

// byteAt serves for a rune in conditions, which tell no runes apart beyond ASCII.
func byteAt(text string, at int) rune {
	if uint(at) < uint(len(text)) {
		return rune(text[at])
	}
	return -1
}

// attempt looks for a match that starts at the given place. It returns false if it needs too much memory.
func (s *search) attempt(text string, at int) bool {
	s.captures[0] = at
	states, stack, pc := s.states, s.stack[:0], s.start
	for {
		state, alive := &states[pc], true
		if state.join >= 0 {
			bit := uint((at-s.origin)*s.joins + int(state.join))
			if bit/64 >= uint(len(s.visited)) && !s.extendVisited(int(bit/64), len(stack)) {
				return false
			}
			alive = s.visited[bit/64]>>(bit%64)&1 == 0
			s.visited[bit/64] |= 1 << (bit % 64)
		}
		switch pc = state.next; {
		case !alive:
		case state.op == syntax.InstRune:
			r, size := utf8.DecodeRuneInString(text[at:])
			alive, at = size > 0 && state.takes(r), at+size
		case state.op == syntax.InstAlt:
			stack = append(stack, alternative{int(state.arg), at})
		case state.op == syntax.InstCapture:
			if slot := int(state.arg); slot < len(s.captures) {
				stack = append(stack, alternative{^slot, s.captures[slot]})
				s.captures[slot] = at
			}
		case state.op == syntax.InstEmptyWidth:
			alive = state.inst.MatchEmptyWidth(byteAt(text, at-1), byteAt(text, at))
		case state.op == syntax.InstMatch:
			if s.offer(s.captures, at); !s.longest {
				stack = stack[:0]
			}
			fallthrough
		default:
			alive = false
		}
		for !alive {
			if len(stack) == 0 {
				s.stack = stack
				return true
			}
			top := stack[len(stack)-1]
			if stack = stack[:len(stack)-1]; top.pc < 0 {
				s.captures[^top.pc] = top.at
			} else {
				pc, at, alive = uint32(top.pc), top.at, true
			}
		}
	}
}

func (s *search) extendVisited(word, stackSize int) bool {
	if word >= maxVisitedWords || stackSize >= maxStack || s.anyMatch && stackSize >= maxStackForAnyMatch {
		return false
	}
	for len(s.visited) <= word {
		s.visited = append(s.visited, 0)
	}
	return true
}
