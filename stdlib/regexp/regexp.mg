// Package regexp searches text with regular expressions in the syntax of RE2. A search takes time in
// proportion to the text, whatever the expression.
//
// The methods that find are named Find(All)?(String)?(Submatch)?(Index)?. All gives successive matches
// that do not overlap, at most n if that is not negative. Submatch gives the whole match and then each
// group. Index gives pairs of offsets in place of text, with -1 for a group that took no part. Each
// returns nil if nothing matches.
package regexp

import (
	"io"
	"regexp/syntax"
	"slices"
	"strconv"
	"strings"
	"unsafe"
)

// Regexp is a compiled expression. Goroutines may share one, except to call Longest.
type Regexp struct {
	pattern   string
	program   *syntax.Prog
	automaton *automaton
	names     []string
	longest   bool
}

func compile(pattern string, flags syntax.Flags) (*Regexp, error) {
	tree, err := syntax.Parse(pattern, flags)
	if err != nil {
		return nil, err
	}
	program, err := syntax.Compile(tree.Simplify())
	if err != nil {
		return nil, err
	}
	return &Regexp{pattern, program, newAutomaton(program), tree.CapNames(), flags == syntax.POSIX}, nil
}

// Compile compiles an expression. Of the matches that start first, it finds the one that Perl would.
func Compile(expr string) (*Regexp, error) { return compile(expr, syntax.Perl) }

// CompilePOSIX compiles an expression in egrep's syntax, which finds the longest of those matches.
func CompilePOSIX(expr string) (*Regexp, error) { return compile(expr, syntax.POSIX) }

func mustCompile(function, pattern string, flags syntax.Flags) *Regexp {
	re, err := compile(pattern, flags)
	if err == nil {
		return re
	}
	quoted := "`" + pattern + "`"
	if !strconv.CanBackquote(pattern) {
		quoted = strconv.Quote(pattern)
	}
	panic("regexp: " + function + "(" + quoted + "): " + err.Error())
}

// MustCompile is Compile that panics on an error.
func MustCompile(str string) *Regexp { return mustCompile("Compile", str, syntax.Perl) }

// MustCompilePOSIX is CompilePOSIX that panics on an error.
func MustCompilePOSIX(str string) *Regexp { return mustCompile("CompilePOSIX", str, syntax.POSIX) }

// QuoteMeta returns an expression that matches just s.
func QuoteMeta(s string) string {
	var quoted strings.Builder
	for _, c := range []byte(s) {
		if strings.IndexByte(`\.+*?()|[]{}^$`, c) >= 0 {
			quoted.WriteByte('\\')
		}
		quoted.WriteByte(c)
	}
	return quoted.String()
}

// String returns the expression as it was written.
func (re *Regexp) String() string { return re.pattern }

// AppendText appends the expression.
func (re *Regexp) AppendText(b []byte) ([]byte, error) { return append(b, re.pattern...), nil }

// MarshalText returns the expression.
func (re *Regexp) MarshalText() ([]byte, error) { return re.AppendText(nil) }

// UnmarshalText compiles an expression into re.
func (re *Regexp) UnmarshalText(text []byte) error {
	compiled, err := Compile(string(text))
	if err == nil {
		*re = *compiled
	}
	return err
}

// Copy returns a copy, on which Longest can be called apart.
func (re *Regexp) Copy() *Regexp {
	clone := *re
	return &clone
}

// Longest makes searches find the longest of the matches that start first.
func (re *Regexp) Longest() { re.longest = true }

// NumSubexp returns the number of groups.
func (re *Regexp) NumSubexp() int { return len(re.names) - 1 }

// SubexpNames returns the names of the groups, by number. The slice must not be changed.
func (re *Regexp) SubexpNames() []string { return re.names }

// SubexpIndex returns the number of the first group of that name, or -1.
func (re *Regexp) SubexpIndex(name string) int {
	if name == "" {
		return -1
	}
	return slices.Index(re.names, name)
}

// LiteralPrefix returns the text that every match starts with, and whether that is the whole match.
func (re *Regexp) LiteralPrefix() (prefix string, complete bool) { return re.program.Prefix() }

func view(b []byte) string { return unsafe.String(unsafe.SliceData(b), len(b)) }

// find appends the offsets of the first match from at, and of groups-1 of its groups.
// With no groups, any match will do.
func (re *Regexp) find(dst []int, text string, at, groups int) []int {
	s := re.automaton.newSearch(re.longest, 2*groups)
	s.run(text, at)
	return s.finish(dst)
}

func (re *Regexp) findInReader(text io.RuneReader, groups int) []int {
	s := re.automaton.newSearch(re.longest, 2*groups)
	s.lockstep(text, 0, -1)
	return s.finish(nil)
}

// MatchString reports whether s holds a match.
func (re *Regexp) MatchString(s string) bool {
	var offsets [2]int
	return re.find(offsets[:0], s, 0, 0) != nil
}

// Match reports whether b holds a match.
func (re *Regexp) Match(b []byte) bool { return re.MatchString(view(b)) }

// MatchReader reports whether the text of r holds a match.
func (re *Regexp) MatchReader(r io.RuneReader) bool { return re.findInReader(r, 0) != nil }

// MatchString compiles pattern and reports whether s holds a match.
func MatchString(pattern string, s string) (matched bool, err error) {
	re, err := Compile(pattern)
	return err == nil && re.MatchString(s), err
}

// Match is MatchString for bytes.
func Match(pattern string, b []byte) (matched bool, err error) { return MatchString(pattern, view(b)) }

// MatchReader is MatchString for the text of a reader.
func MatchReader(pattern string, r io.RuneReader) (matched bool, err error) {
	re, err := Compile(pattern)
	return err == nil && re.MatchReader(r), err
}
