package template

import (
	"html"
	"internal/templatesink"
	"io"
	"slices"
	"strings"
)

const spaces = " \t\n\f\r"

type state int

const (
	inText state = iota
	inComment
	inTagName
	inTag // Between attributes.
	inAttributeName
	afterAttributeName
	beforeValue
	inValue
)

// A language is what an attribute's value, or the text of a script or style element, is written in.
type language interface {
	// advance moves past a prefix of text, and returns its size and what to write for it in an element.
	advance(text string) (size int, shown string)
	escape(v templatesink.Value) (string, ErrorCode)
}

// A page follows the HTML that is written through it.
type page struct {
	out      io.Writer
	template string

	state     state
	element   string // Whose start tag this is. After the tag, it stays only if the content is not markup.
	attribute string
	ends      string   // The characters that end the attribute's value.
	value     string   // Of a script's type attribute.
	notScript bool     // That has named something other than JavaScript or JSON.
	language  language // Nil for plain text.
}

func (p *page) fault(code ErrorCode, description string) error {
	return &Error{code, p.template, description}
}

// Write takes text of the template. Comments are left out.
func (p *page) Write(data []byte) (int, error) {
	var out strings.Builder
	for text := string(data); text != ""; {
		size, shown, err := p.advance(text)
		if err != nil {
			return 0, err
		}
		out.WriteString(shown)
		text = text[size:]
	}
	_, err := io.WriteString(p.out, out.String())
	return len(data), err
}

// span returns the size of the prefix that has none of the stops.
func span(text, stops string) int {
	if i := strings.IndexAny(text, stops); i >= 0 {
		return i
	}
	return len(text)
}

func hasPrefixFold(text, prefix string) bool {
	return len(text) >= len(prefix) && strings.EqualFold(text[:len(prefix)], prefix)
}

func isLetter(c byte) bool { return 'a' <= c|0x20 && c|0x20 <= 'z' }

func (p *page) advance(text string) (size int, shown string, err error) {
	switch {
	case p.state == inText && p.element != "":
		size, shown = p.rawText(text)
	case p.state == inText:
		size, shown = p.markup(text)
	case p.state == inComment:
		before, _, found := strings.Cut(text, "-->")
		if size = len(before); found {
			size, p.state = size+len("-->"), inText
		}
	default:
		size, err = p.tag(text)
		shown = text[:size]
	}
	return size, shown, err
}

func (p *page) markup(text string) (size int, shown string) {
	name := strings.TrimPrefix(text[1:], "/")
	switch size = span(text, "<"); {
	case size > 0:
	case strings.HasPrefix(text, "<!--"):
		p.state = inComment
		return len("<!--"), ""
	case name != "" && isLetter(name[0]):
		size = len(text) - len(name)
		p.state, p.element, p.notScript = inTagName, text[1:size], false // An end tag's name keeps its slash.
	case hasPrefixFold(text, "<!doctype"):
		size = 1
	default:
		return 1, "&lt;"
	}
	return size, text[:size]
}

func (p *page) rawText(text string) (size int, shown string) {
	code, _ := p.language.(*script)
	end := "</" + p.element
	if hasPrefixFold(text, end) && strings.IndexAny(text[len(end):], spaces+"/>") == 0 && (code == nil || !code.inLiteral()) {
		p.element, p.language = "", nil
		return p.markup(text)
	}
	size = 1 + span(text[1:], "<")
	switch {
	case p.language != nil:
		return size, p.feed(text[:size])
	case text[0] == '<' && !p.notScript:
		return 1, "&lt;"
	}
	return size, text[:size]
}

// feed moves the language past all of text, and returns what to write for it in an element.
func (p *page) feed(text string) string {
	var out strings.Builder
	for text != "" {
		size, shown := p.language.advance(text)
		out.WriteString(shown)
		text = text[size:]
	}
	return out.String()
}

func (p *page) tag(text string) (size int, err error) {
	c := text[0]
	isSpace := strings.IndexByte(spaces, c) >= 0
	switch {
	case p.state == inValue:
		return p.attributeValue(text)
	case p.state == inTagName && !isSpace && c != '/' && c != '>':
		p.element += strings.ToLower(text[:1])
	case isSpace && p.state == inTagName:
		p.state = inTag
	case isSpace && p.state == inAttributeName:
		p.state = afterAttributeName
	case isSpace:
	case p.state == beforeValue && (c == '"' || c == '\''):
		p.startValue(text[:1])
	case p.state == beforeValue:
		p.startValue(spaces + ">")
		return 0, nil
	case c == '>':
		p.endTag()
	case c == '/':
		p.state = inTag
	case c == '=' && p.state != inTag:
		p.state = beforeValue
	case strings.IndexByte(`"'<=`, c) >= 0:
		return 0, p.fault(ErrBadHTML, text[:1]+" in attribute name")
	case p.state == inAttributeName:
		p.attribute += strings.ToLower(text[:1])
	default:
		p.state, p.attribute = inAttributeName, ""
		return 0, nil
	}
	return 1, nil
}

func (p *page) endTag() {
	p.state = inText
	switch {
	case p.element == "script" && !p.notScript:
		p.language = new(script)
	case p.element == "style":
		p.language = new(style)
	case p.element != "script" && p.element != "textarea" && p.element != "title":
		p.element = ""
	}
}

func (p *page) startValue(ends string) {
	p.state, p.ends, p.value, p.language = inValue, ends, "", languageOf(p.attribute)
	if p.element == "meta" && p.attribute == "content" {
		p.language = new(refresh)
	}
}

func (p *page) quoted() bool { return len(p.ends) == 1 }

func (p *page) attributeValue(text string) (size int, err error) {
	size = span(text, p.ends)
	if !p.quoted() && strings.ContainsAny(text[:size], "\"'<=`") {
		return 0, p.fault(ErrBadHTML, "quote, < or = in unquoted attr: "+text[:size])
	}
	p.value += text[:size]
	if p.language != nil {
		p.feed(html.UnescapeString(text[:size]))
	}
	if size == len(text) {
		return size, nil
	}
	if p.element == "script" && p.attribute == "type" {
		p.notScript = !isScriptType(p.value)
	}
	if p.state, p.language = inTag, nil; p.quoted() {
		size++
	}
	return size, nil
}

func isScriptType(mediaType string) bool {
	name := strings.ToLower(strings.TrimSpace(mediaType[:span(mediaType, ";")]))
	return name == "" || name == "module" || strings.Contains(name, "script") || strings.HasSuffix(name, "json")
}

var urlAttributes = []string{
	"action", "archive", "background", "cite", "classid", "codebase", "data", "formaction", "href", "icon", "longdesc",
	"manifest", "poster", "profile", "usemap", "xmlns",
}

// languageOf treats data-href and xlink:href as it does href, and guesses from the spelling of other names.
func languageOf(attribute string) language {
	name := strings.TrimPrefix(attribute, "data-")
	if space, local, found := strings.Cut(name, ":"); found && space != "xmlns" {
		name = local
	}
	switch {
	case name == "style":
		return new(style)
	case name == "srcset":
		return sourceSet{}
	case name == "srcdoc" || name == "srclang":
		return nil
	case strings.HasPrefix(name, "on"):
		return new(script)
	case slices.Contains(urlAttributes, name), strings.HasPrefix(name, "xmlns:"),
		strings.Contains(name, "src"), strings.Contains(name, "uri"), strings.Contains(name, "url"):
		return new(address)
	}
	return nil
}
