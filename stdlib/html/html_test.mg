package html_test

import (
	"fmt"
	"html"
	"strings"
	"testing"
)

// expect compares the printed form of some results.
func expect(t *testing.T, want string, got ...any) {
	t.Helper()
	if text := strings.TrimSuffix(fmt.Sprintln(got...), "\n"); text != want {
		t.Errorf("got %s, want %s", text, want)
	}
}

func TestEscaping(t *testing.T) {
	expect(t, "&lt;a b=&#34;&#39;&#34;&gt;&amp;", html.EscapeString(`<a b="'">&`))
	expect(t, "<é ¬it; ∉ €A� &nope; &#; &", html.UnescapeString("&lt;&eacute &notit; &notin; &#128;&#x41&#xD800; &nope; &#; &"))
}
