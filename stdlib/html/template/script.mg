package template

import (
	"encoding/json"
	"fmt"
	"internal/templatesink"
	"slices"
	"strings"
)

const lineEnds = "\n\r\u2028\u2029"

// A script follows JavaScript far enough to tell code from strings, regular expressions and comments.
type script struct {
	inside     string // What opened the literal or comment, or "" in code.
	escaped    bool   // After a backslash.
	inBrackets bool   // Of a regular expression.
	multiline  bool   // The comment holds a line end, and so counts as one.
	afterValue bool   // A slash here divides. Elsewhere it starts a regular expression.
	braces     []int  // For each open ${, the braces open inside it.
}

func (s *script) inLiteral() bool { return len(s.inside) == 1 }

func (s *script) advance(text string) (size int, shown string) {
	switch s.inside {
	case "":
		return s.code(text)
	case "//":
		if size = span(text, lineEnds); size < len(text) {
			s.inside = ""
		}
		return size, ""
	case "/*":
		comment, _, ended := strings.Cut(text, "*/")
		s.multiline = s.multiline || strings.ContainsAny(comment, lineEnds)
		if !ended {
			return len(text), ""
		}
		if s.inside, shown = "", " "; s.multiline {
			shown = "\n"
		}
		return len(comment) + len("*/"), shown
	}
	return s.literal(text)
}

var keywordsBeforeValue = strings.Fields("break case continue delete do else finally in instanceof return throw try typeof void")

func isWordByte(c byte) bool { return isAlphanumeric(c) || c == '$' || c == '_' }

func (s *script) code(text string) (size int, shown string) {
	for _, opener := range []string{"//", "<!--", "-->", "#!"} {
		if strings.HasPrefix(text, opener) {
			s.inside = "//"
			return len(opener), ""
		}
	}
	c, last := text[0], len(s.braces)-1
	switch size = 1; {
	case strings.HasPrefix(text, "/*"):
		s.inside, s.multiline = "/*", false
		return len("/*"), ""
	case c == '"' || c == '\'' || c == '`' || c == '/' && !s.afterValue:
		s.inside = text[:1]
	case c == '}' && last >= 0 && s.braces[last] == 0:
		s.inside, s.braces = "`", s.braces[:last]
	case (c == '{' || c == '}') && last >= 0:
		s.braces[last] += strings.Count(text[:1], "{") - strings.Count(text[:1], "}")
		s.afterValue = false
	case isWordByte(c) || c >= 0x80:
		for size < len(text) && (isWordByte(text[size]) || text[size] == '.' && '0' <= c && c <= '9') {
			size++
		}
		s.afterValue = !slices.Contains(keywordsBeforeValue, text[:size])
	case strings.HasPrefix(text, "++") || strings.HasPrefix(text, "--"):
		size, s.afterValue = 2, true
	case strings.IndexByte(spaces, c) < 0:
		s.afterValue = c == ')' || c == ']'
	}
	return size, text[:size]
}

func (s *script) literal(text string) (size int, shown string) {
	// The HTML parser knows nothing of literals, and would act on these.
	if hasPrefixFold(text, "<script") || hasPrefixFold(text, "</script") || strings.HasPrefix(text, "<!--") {
		if s.escaped {
			s.escaped = false
			return 1, `x3C`
		}
		return 1, `\x3C`
	}
	switch c := text[0]; {
	case s.escaped || c == '\\':
		s.escaped = !s.escaped
	case s.inside == "/" && (c == '[' || s.inBrackets):
		s.inBrackets = c != ']'
	case s.inside == "`" && strings.HasPrefix(text, "${"):
		s.inside, s.afterValue, s.braces = "", false, append(s.braces, 0)
		return 2, text[:2]
	case c == s.inside[0]:
		s.inside, s.afterValue = "", true
	}
	return 1, text[:1]
}

func (s *script) escape(v templatesink.Value) (string, ErrorCode) {
	switch {
	case s.escaped:
		return "", ErrPartialEscape
	case s.inBrackets:
		return "", ErrPartialCharset
	case s.inside == "":
		s.afterValue = true
		return expressionOf(v.Data), OK
	case !s.inLiteral():
		return "", OK
	}
	text := textOf(v.Data)
	if text == "" && s.inside == "/" {
		return "(?:)", OK // Two slashes would start a comment.
	}
	_, trusted := v.Data.(JSStr)
	return escapeLiteral(text, s.inside, trusted && s.inside != "/" && s.inside != "`"), OK
}

func escapeLiteral(text, quote string, keepEscapes bool) string {
	return replace(text, func(r rune, _ string) string {
		switch i := strings.IndexRune("\t\n\f\r", r); {
		case i >= 0:
			return `\` + "tnfr"[i:i+1]
		case r == '`' && quote == "/":
		case r < ' ', strings.ContainsRune("\"&'+<>`\u2028\u2029", r), quote == "`" && strings.ContainsRune("${}", r):
			return fmt.Sprintf(`\u%04x`, r)
		case r == '/', r == '\\' && !keepEscapes, quote == "/" && strings.ContainsRune("$()*-.?[]^{|}", r):
			return `\` + string(r)
		}
		return ""
	})
}

// expressionOf relies on package json, which escapes all that could end a script element.
func expressionOf(data any) string {
	switch data := data.(type) {
	case JS:
		return string(data)
	case JSStr:
		return `"` + string(data) + `"`
	}
	if _, marshals := data.(json.Marshaler); !marshals {
		if stringer, ok := data.(fmt.Stringer); ok {
			data = fmt.Sprint(stringer)
		}
	}
	text, err := json.Marshal(data)
	if err != nil {
		return " /* " + escapeLiteral(err.Error(), `"`, false) + " */null "
	}
	if isWordByte(text[0]) || isWordByte(text[len(text)-1]) {
		return " " + string(text) + " " // Or it would run into a word beside it.
	}
	return string(text)
}
