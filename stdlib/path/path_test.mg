package path_test

import (
	"fmt"
	"path"
	"strings"
	"testing"
)

func TestParts(t *testing.T) {
	for name, want := range map[string]string{ // Clean, Dir, Base and Ext
		"":           ". . . ",
		"/":          "/ / / ",
		"a//b.c/":    "a/b.c a/b.c b.c ",
		"/../a/./b.": "/a/b. /a b. .",
		"a/../../b":  "../b .. b ",
		"../../a/..": "../.. ../../a .. .",
	} {
		if got := strings.Join([]string{path.Clean(name), path.Dir(name), path.Base(name), path.Ext(name)}, " "); got != want {
			t.Errorf("%q: got %q, want %q", name, got, want)
		}
	}
	if got := path.Join("", "a/", "", "../b", "c"); got != "b/c" {
		t.Error(got)
	}
}

func TestMatch(t *testing.T) {
	const yes, no, bad = "true <nil>", "false <nil>", "false syntax error in pattern"
	for _, c := range [][3]string{
		{"*.go", "a.b.go", yes}, {"*", "a/b", no}, {"a*/?", "ab/é", yes}, {"[^a-c]x", "bx", no}, {`\*[\]]`, "*]", yes},
		{"x[", "y", bad}, {"[a-]", "a", bad}, {`a\`, "a", bad},
		{strings.Repeat("a*", 50) + "b", strings.Repeat("a", 100), no},
	} {
		if matched, err := path.Match(c[0], c[1]); fmt.Sprint(matched, err) != c[2] {
			t.Errorf("Match(%q, %q) = %v, %v", c[0], c[1], matched, err)
		}
	}
}
