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
}

// NewReplacer returns a Replacer of the given pairs of old and new strings. Where several match at
// one place, the first is used. It panics on an odd number of arguments.
func NewReplacer(oldnew ...string) *Replacer {
	if len(oldnew)%2 != 0 {
		panic("strings.NewReplacer: odd argument count")
	}
	r := &Replacer{pairs: append([]string(nil), oldnew...), next: make([]int32, len(oldnew)/2)}
	for i := len(oldnew) - 2; i >= 0; i -= 2 {
		if old := oldnew[i]; old == "" {
			r.empty = int32(i + 1)
		} else {
			r.next[i/2], r.first[old[0]] = r.first[old[0]], int32(i+1)
		}
	}
	return r
}

// match returns the link of the first pair whose old string is not empty and starts s.
func (r *Replacer) match(s string) int32 {
	if s == "" {
		return 0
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
