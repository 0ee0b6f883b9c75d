package template

import (
	"fmt"
	"internal/templatesink"
	"io"
	"slices"
	"strings"
)

// refused stands in for a value that no escaping makes safe. It is easy to search for.
const refused = "ZgotmplZ"

// WriteValue takes what an action prints.
func (p *page) WriteValue(v templatesink.Value) (err error) {
	if p.state == beforeValue {
		p.startValue(spaces + ">")
	}
	text := textOf(v.Data)
	switch {
	case p.state == inComment:
		return nil
	case p.state != inText && p.state != inValue:
		return p.writeName(v.Data)
	case p.language != nil:
		var code ErrorCode
		if text, code = p.language.escape(v); code != OK {
			return p.fault(code, "an action follows a backslash, or is inside a regular expression's brackets")
		}
		v = templatesink.Value{}
	}
	_, trusted := v.Data.(HTML)
	switch {
	case p.state == inValue:
		if trusted {
			text = stripTags(text)
		}
		text = escapeHTML(text, trusted || v.Builtin == "html", p.quoted())
	case p.language != nil, v.Builtin == "html", trusted && (p.element == "" || p.notScript):
	default:
		text = escapeHTML(text, trusted, true)
	}
	_, err = io.WriteString(p.out, text)
	return err
}

func textOf(data any) string {
	if data == nil {
		return ""
	}
	return fmt.Sprint(data)
}

// Attributes that change what an element does, though their values are plain text.
var delicateAttributes = []string{
	"accept-charset", "async", "challenge", "charset", "content", "crossorigin", "defer", "enctype", "form", "formenctype",
	"formmethod", "formnovalidate", "http-equiv", "keytype", "language", "method", "novalidate", "pattern", "rel",
	"sandbox", "srcdoc", "type", "value",
}

// writeName passes the name on as text of the template, so that it decides the language of its value.
func (p *page) writeName(data any) (err error) {
	if trusted, ok := data.(HTMLAttr); ok {
		_, err = io.WriteString(p.out, string(trusted))
		return err
	}
	name := strings.ToLower(textOf(data))
	if name == "" || strings.Trim(name, lowerCase+digits) != "" || languageOf(name) != nil || slices.Contains(delicateAttributes, name) {
		name = refused
	}
	_, err = p.Write([]byte(name))
	return err
}

const (
	lowerCase = "abcdefghijklmnopqrstuvwxyz"
	digits    = "0123456789"
)

func isAlphanumeric(c byte) bool { return isLetter(c) || '0' <= c && c <= '9' }

// replace writes what substitute gives for each character, unless that is "".
func replace(text string, substitute func(r rune, rest string) string) string {
	var out strings.Builder
	done := 0
	for i, r := range text {
		if r >= 0x80 && r != '\u2028' && r != '\u2029' {
			continue
		}
		end := i + len(string(r))
		if other := substitute(r, text[end:]); other != "" {
			out.WriteString(text[done:i] + other)
			done = end
		}
	}
	return out.String() + text[done:]
}

func escapeHTML(text string, keepEntities, quoted bool) string {
	if text == "" && !quoted {
		return refused // The next attribute would become the value.
	}
	return replace(text, func(r rune, _ string) string {
		switch {
		case r == 0 && quoted:
			return "\uFFFD"
		case r == 0:
			return "&#xfffd;"
		case r == '&' && !keepEntities:
			return "&amp;"
		case r == '<':
			return "&lt;"
		case r == '>':
			return "&gt;"
		case r == '"' || r == '\'' || r == '+' || !quoted && strings.ContainsRune(spaces+"\v=`", r):
			return fmt.Sprintf("&#%d;", r)
		}
		return ""
	})
}

// stripTags returns the text that markup shows.
func stripTags(markup string) string {
	var p page
	var text strings.Builder
	for markup != "" {
		wasText := p.state == inText
		size, _, err := p.advance(markup)
		if err != nil {
			break
		}
		if wasText && p.state == inText && p.language == nil {
			text.WriteString(markup[:size])
		}
		markup = markup[size:]
	}
	return text.String()
}
