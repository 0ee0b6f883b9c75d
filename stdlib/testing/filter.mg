package testing

import (
	"fmt"
	"os"
	"regexp"
	"strconv"
	"strings"
	"unicode"
)

// A pattern is the value of a flag such as -run: alternatives separated by |, each with one
// expression for each level of a test's name, separated by /. An empty one has no alternatives.
type pattern [][]*regexp.Regexp

func compilePattern(text, flagName string) pattern {
	if text == "" {
		return nil
	}
	var p pattern
	for _, alternative := range splitOutsideBrackets(text, '|') {
		var levels []*regexp.Regexp
		for _, level := range splitOutsideBrackets(alternative, '/') {
			expression, err := regexp.Compile(printable(level))
			if err != nil {
				fmt.Fprintf(os.Stderr, "testing: invalid regexp for %s (%q): %v\n", flagName, level, err)
				os.Exit(1)
			}
			levels = append(levels, expression)
		}
		p = append(p, levels)
	}
	return p
}

func splitOutsideBrackets(text string, separator byte) []string {
	var parts []string
	start, depth, inClass := 0, 0, false
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case c == '\\':
			i++
		case c == '[' || c == ']':
			inClass = c == '['
		case inClass:
		case c == '(':
			depth++
		case c == ')':
			depth--
		case c == separator && depth == 0:
			parts = append(parts, text[start:i])
			start = i + 1
		}
	}
	return append(parts, text[start:])
}

// match reports whether a name matches as far as it goes. If the pattern has more levels, the match
// is partial: only some of the test's subtests are meant.
func (p pattern) match(name string) (matched, partial bool) {
	names := strings.Split(name, "/")
alternatives:
	for _, levels := range p {
		for i := range min(len(levels), len(names)) {
			if !levels[i].MatchString(names[i]) {
				continue alternatives
			}
		}
		if len(levels) <= len(names) {
			return true, false
		}
		matched = true
	}
	return matched, matched
}

// A filter chooses what runs.
type filter struct{ wanted, skipped pattern }

func (f filter) admits(name string) (admitted, partial bool) {
	if matched, partial := f.skipped.match(name); matched && !partial {
		return false, false
	}
	if f.wanted == nil {
		return true, false
	}
	return f.wanted.match(name)
}

// printable makes a name one visible word.
func printable(name string) string {
	var b strings.Builder
	for _, r := range name {
		switch {
		case unicode.IsSpace(r):
			b.WriteByte('_')
		case strconv.IsPrint(r):
			b.WriteRune(r)
		default:
			b.WriteString(strings.Trim(strconv.QuoteRune(r), "'"))
		}
	}
	return b.String()
}

// childName returns the full name of a new subtest. Repeats are numbered, as in TestX/case#01.
func (c *common) childName(name string) string {
	if c.name == "" {
		return name
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.childNames == nil {
		c.childNames = map[string]int{}
	}
	base := printable(name)
	name = base
	for name == "" || c.childNames[name] > 0 {
		name = fmt.Sprintf("%s#%02d", base, c.childNames[base])
		c.childNames[base]++
	}
	c.childNames[name]++
	return c.name + "/" + name
}
