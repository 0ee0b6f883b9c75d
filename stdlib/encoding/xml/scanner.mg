package xml

import (
	"bytes"
	"fmt"
	"io"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"unicode/utf8"
)

// The methods here cut the input into tokens. After an error, peek and next return 0 and consume nothing.

const blanks = " \t\r\n"

func (d *Decoder) syntaxError(message string) {
	if d.err == nil || d.err == io.EOF {
		d.err = &SyntaxError{message, d.line}
	}
}

func (d *Decoder) peek() byte {
	if !d.peeked && d.err == nil {
		d.ahead, d.err = d.input.ReadByte()
		d.peeked = d.err == nil
	}
	if d.err != nil {
		return 0
	}
	return d.ahead
}

// next consumes a byte that must be there.
func (d *Decoder) next() byte {
	c := d.peek()
	if d.err != nil {
		d.syntaxError("unexpected EOF")
		return 0
	}
	d.peeked = false
	if d.offset++; c == '\n' {
		d.line, d.lineStart = d.line+1, d.offset
	}
	if d.recording > 0 {
		d.recorded = append(d.recorded, c)
	}
	return c
}

func (d *Decoder) accept(c byte) bool { return d.peek() == c && d.next() == c }

func (d *Decoder) expect(text, otherwise string) {
	for i := range len(text) {
		if d.next() != text[i] {
			d.syntaxError(otherwise)
		}
	}
}

func (d *Decoder) skipBlanks() {
	for strings.IndexByte(blanks, d.peek()) >= 0 {
		d.next()
	}
}

// until returns what precedes end, and consumes both.
func (d *Decoder) until(end string) []byte {
	text := []byte{}
	for d.err == nil && !bytes.HasSuffix(text, []byte(end)) {
		text = append(text, d.next())
	}
	return bytes.TrimSuffix(text, []byte(end))
}

func (d *Decoder) word() string {
	var word []byte
	for c := d.peek(); c >= utf8.RuneSelf || 'a' <= c|0x20 && c|0x20 <= 'z' || strings.IndexByte("0123456789_:.-", c) >= 0; c = d.peek() {
		word = append(word, d.next())
	}
	return string(word)
}

func (d *Decoder) name(otherwise string) Name {
	word := d.word()
	switch {
	case d.err != nil:
		d.next()
	case word == "" || strings.Count(word, ":") > 1:
		d.syntaxError(otherwise)
	case !isName(word):
		d.syntaxError("invalid XML name: " + word)
	}
	if space, local, _ := strings.Cut(word, ":"); space != "" && local != "" {
		return Name{space, local}
	}
	return Name{Local: word}
}

func (d *Decoder) scan() Token {
	switch {
	case d.peek() != '<' && d.err == nil:
		return CharData(d.text('<'))
	case !d.accept('<'):
		return nil
	case d.accept('/'):
		name := d.name("expected element name after </")
		d.skipBlanks()
		d.expect(">", "invalid characters between </"+name.Local+" and >")
		return EndElement{name}
	case d.accept('?'):
		return d.instruction()
	case !d.accept('!'):
		return d.startTag()
	case d.accept('-'):
		d.expect("-", "invalid sequence <!- not part of <!--")
		comment := d.until("--")
		d.expect(">", `invalid sequence "--" not allowed in comments`)
		return Comment(comment)
	case d.accept('['):
		d.expect("CDATA[", "invalid <![ sequence")
		text := bytes.ReplaceAll(d.until("]]>"), []byte("\r\n"), []byte("\n"))
		return CharData(d.checked(bytes.ReplaceAll(text, []byte("\r"), []byte("\n"))))
	}
	return d.directive()
}

func (d *Decoder) startTag() StartElement {
	start := StartElement{d.name("expected element name after <"), []Attr{}}
	for d.skipBlanks(); d.err == nil && d.peek() != '/' && d.peek() != '>'; d.skipBlanks() {
		name := d.name("expected attribute name in element")
		start.Attr = append(start.Attr, Attr{name, d.attributeValue(name)})
	}
	if d.accept('/') {
		d.owed = start.End()
	}
	d.expect(">", "expected /> in element")
	return start
}

func (d *Decoder) attributeValue(name Name) string {
	if d.skipBlanks(); !d.Strict && d.peek() != '=' {
		return name.Local
	}
	d.expect("=", "attribute name without = in element")
	d.skipBlanks()
	if !d.Strict && d.peek() != '"' && d.peek() != '\'' {
		return d.word()
	}
	quote := d.next()
	if quote != '"' && quote != '\'' {
		d.syntaxError("unquoted or missing attribute value in element")
	}
	value := d.text(quote)
	d.next()
	return string(value)
}

// text stops before end, or at the end of the input.
func (d *Decoder) text(end byte) (text []byte) {
	for brackets := 0; d.peek() != end && d.err == nil; {
		c := d.next()
		switch {
		case c == '&':
			text = append(text, d.entity()...)
		case c == '\r':
			d.accept('\n')
			text = append(text, '\n')
		case c == '<':
			d.syntaxError("unescaped < inside quoted string")
		case c == '>' && brackets >= 2 && end == '<':
			d.syntaxError("unescaped ]]> not in CDATA section")
		default:
			text = append(text, c)
		}
		if brackets++; c != ']' {
			brackets = 0
		}
	}
	return d.checked(text)
}

func (d *Decoder) checked(text []byte) []byte {
	if !utf8.Valid(text) {
		d.syntaxError("invalid UTF-8")
	} else if i := bytes.IndexFunc(text, func(r rune) bool { return !isCharacter(r) }); i >= 0 {
		r, _ := utf8.DecodeRune(text[i:])
		d.syntaxError(fmt.Sprintf("illegal character code %U", r))
	}
	return text
}

var predefinedEntities = map[string]string{"lt": "<", "gt": ">", "amp": "&", "apos": "'", "quot": `"`}

// entity never looks at a document's own declarations, so it cannot be made to expand without end.
func (d *Decoder) entity() string {
	name := ""
	if d.accept('#') {
		name = "#"
	}
	name += d.word()
	if !d.accept(';') {
		return d.unknownEntity("&"+name, " (no semicolon)")
	}
	if number, numeric := strings.CutPrefix(name, "#"); numeric {
		base := 10
		if strings.HasPrefix(number, "x") {
			number, base = number[1:], 16
		}
		if code, err := strconv.ParseUint(number, base, 32); err == nil && code <= utf8.MaxRune {
			return string(rune(code))
		}
	} else if text, known := predefinedEntities[name]; known {
		return text
	} else if text, known := d.Entity[name]; known {
		return text
	}
	return d.unknownEntity("&"+name+";", "")
}

func (d *Decoder) unknownEntity(spelling, remark string) string {
	if d.Strict {
		d.syntaxError("invalid character entity " + spelling + remark)
	}
	return spelling
}

var declaredSetting = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(version|encoding)=["']([^"']+)`) })

func (d *Decoder) instruction() ProcInst {
	target := d.word()
	if !isName(target) {
		d.syntaxError("expected target name after <?")
	}
	d.skipBlanks()
	instruction := ProcInst{target, d.until("?>")}
	if target == "xml" && d.err == nil {
		for _, match := range declaredSetting().FindAllStringSubmatch(string(instruction.Inst), -1) {
			if match[1] == "encoding" {
				d.useCharset(match[2])
			} else if match[2] != "1.0" {
				d.err = fmt.Errorf("xml: unsupported version %q; only version 1.0 is supported", match[2])
			}
		}
	}
	return instruction
}

func (d *Decoder) useCharset(name string) {
	if strings.EqualFold(name, "utf-8") {
		return
	}
	if d.CharsetReader == nil {
		d.err = fmt.Errorf("xml: encoding %q declared but Decoder.CharsetReader is nil", name)
	} else if converted, err := d.CharsetReader(name, d.input); err != nil {
		d.err = fmt.Errorf("xml: opening charset %q: %w", name, err)
	} else {
		d.input = buffered(converted)
	}
}

// directive keeps what is nested in angle brackets or quotes, and puts a space for each comment.
func (d *Decoder) directive() (text Directive) {
	for depth, quote := 0, byte(0); d.err == nil; {
		c := d.next()
		switch text = append(text, c); {
		case quote != 0:
			if c == quote {
				quote = 0
			}
		case c == '"' || c == '\'':
			quote = c
		case c == '<':
			depth++
		case c == '>' && depth == 0:
			return text[:len(text)-1]
		case c == '>':
			depth--
		case bytes.HasSuffix(text, []byte("<!--")):
			d.until("-->")
			text, depth = append(text[:len(text)-len("<!--")], ' '), depth-1
		}
	}
	return nil
}
