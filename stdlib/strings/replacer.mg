package strings

import "io"

// Replacer makes several replacements in one pass. Goroutines may share one.
type Replacer struct {
	pairs []string
	// The pairs whose old string can match at a byte form a list, in the order given. A link is an
	// index in pairs plus one, or zero for none. An empty old string matches anywhere and is kept apart.
	first [256]int32
	next  []int32 // By the number of the pair.
	empty int32
	// With many pairs the lists would be long. They then hold one pair for each length, and the old
	// strings are looked up here.
	links map[string]int32
}

const mostListedPairs = 32

// NewReplacer returns a Replacer of the given pairs of old and new strings. Where several match at
// one place, the first is used. It panics on an odd number of arguments.
func NewReplacer(oldnew ...string) *Replacer {
	if len(oldnew)%2 != 0 {
		panic("strings.NewReplacer: odd argument count")
	}
	r := &Replacer{pairs: append([]string(nil), oldnew...), next: make([]int32, len(oldnew)/2)}
	if len(r.next) > mostListedPairs {
		r.links = make(map[string]int32, len(r.next))
	}
	for i := len(oldnew) - 2; i >= 0; i -= 2 {
		old := oldnew[i]
		if old == "" {
			r.empty = int32(i + 1)
			continue
		}
		if r.links != nil {
			if r.links[old] = int32(i + 1); r.listsLength(old) {
				continue
			}
		}
		r.next[i/2], r.first[old[0]] = r.first[old[0]], int32(i+1)
	}
	return r
}

// listsLength reports whether the list for old's first byte has a string as long as old.
func (r *Replacer) listsLength(old string) bool {
	link := r.first[old[0]]
	for link != 0 && len(r.pairs[link-1]) != len(old) {
		link = r.next[link/2]
	}
	return link != 0
}

// lookUp is match for a Replacer that has links.
func (r *Replacer) lookUp(s string) (best int32) {
	for listed := r.first[s[0]]; listed != 0; listed = r.next[listed/2] {
		if link := r.links[s[:min(len(r.pairs[listed-1]), len(s))]]; link != 0 && (best == 0 || link < best) {
			best = link
		}
	}
	return best
}

// match returns the link of the first pair whose old string is not empty and starts s.
func (r *Replacer) match(s string) int32 {
	if s == "" {
		return 0
	}
	if r.links != nil {
		return r.lookUp(s)
	}
	link := r.first[s[0]]
	for link != 0 && len(r.pairs[link-1]) > 1 && !HasPrefix(s, r.pairs[link-1]) {
		link = r.next[link/2]
	}
	return link
}

// Replace returns s with all the replacements made.
func (r *Replacer) Replace(s string) string {
	var result []byte
	copied := 0
	replace := func(at int, link int32) {
		if result == nil {
			result = make([]byte, 0, len(s)+len(s)/4+8)
		}
		result = append(append(result, s[copied:at]...), r.pairs[link]...)
		copied = at + len(r.pairs[link-1])
	}
	for i := 0; i <= len(s); {
		for r.empty == 0 && i < len(s) && r.first[s[i]] == 0 {
			i++
		}
		link := r.match(s[i:])
		if r.empty != 0 && (link == 0 || r.empty < link) {
			replace(i, r.empty)
		}
		if link == 0 {
			i++
			continue
		}
		replace(i, link)
		i = copied
	}
	if result == nil {
		return s
	}
	return freeze(append(result, s[copied:]...))
}

// WriteString writes the result of Replace to w.
func (r *Replacer) WriteString(w io.Writer, s string) (n int, err error) {
	return io.WriteString(w, r.Replace(s))
}
