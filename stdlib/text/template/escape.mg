package template

import (
	"fmt"
	"io"
	"net/url"
	"reflect"
	"strings"
	"sync"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"
)

var htmlReplacer = sync.OnceValue(func() *strings.Replacer {
	return strings.NewReplacer(`"`, "&#34;", "'", "&#39;", "&", "&amp;", "<", "&lt;", ">", "&gt;", "\x00", "\ufffd")
})

// HTMLEscapeString returns HTML that shows the text s.
func HTMLEscapeString(s string) string { return htmlReplacer().Replace(s) }

// HTMLEscape writes HTML that shows the text b.
func HTMLEscape(w io.Writer, b []byte) { io.WriteString(w, HTMLEscapeString(string(b))) }

// HTMLEscaper returns HTML that shows what a template would print for args.
func HTMLEscaper(args ...any) string { return HTMLEscapeString(textOf(args)) }

// JSEscapeString returns s in a form that is safe inside a JavaScript string.
func JSEscapeString(s string) string {
	var out []byte
	for len(s) > 0 {
		r, size := utf8.DecodeRuneInString(s)
		switch {
		case r == '\\' || r == '\'' || r == '"':
			out = append(out, '\\', byte(r))
		case strings.ContainsRune("<>&=", r) || !unicode.IsPrint(r) && r != 0x7f:
			for _, unit := range utf16.AppendRune(nil, r) {
				out = fmt.Appendf(out, `\u%04X`, unit)
			}
		default:
			out = append(out, s[:size]...)
		}
		s = s[size:]
	}
	return string(out)
}

// JSEscape writes what JSEscapeString returns.
func JSEscape(w io.Writer, b []byte) { io.WriteString(w, JSEscapeString(string(b))) }

// JSEscaper is JSEscapeString of what a template would print for args.
func JSEscaper(args ...any) string { return JSEscapeString(textOf(args)) }

// URLQueryEscaper escapes what a template would print for args, for the query of a URL.
func URLQueryEscaper(args ...any) string { return url.QueryEscape(textOf(args)) }

func textOf(args []any) string {
	shown := make([]any, len(args))
	for i, arg := range args {
		var ok bool
		if shown[i], ok = printable(reflect.ValueOf(arg)); !ok {
			shown[i] = arg
		}
	}
	return fmt.Sprint(shown...)
}
