package xml

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"maps"
	"strings"
)

// Encoder writes XML.
type Encoder struct {
	out            *bufio.Writer
	prefix, indent string
	started        bool
	closed         bool
	childless      bool // The last tag written was a start tag.
	open           []writtenElement
	renamed        int // Counts the prefixes that needed a number.
}

type writtenElement struct {
	name     Name
	prefixes map[string]string // By URL: all those in force, for attributes.
}

// NewEncoder returns an Encoder that writes to w.
func NewEncoder(w io.Writer) *Encoder { return &Encoder{out: bufio.NewWriter(w)} }

// Indent starts each element on a new line, with prefix and then indent for each element around it.
func (enc *Encoder) Indent(prefix, indent string) { enc.prefix, enc.indent = prefix, indent }

// Flush writes what EncodeToken has held back.
func (enc *Encoder) Flush() error { return enc.out.Flush() }

// Close flushes, and reports an element that was left open.
func (enc *Encoder) Close() error {
	if enc.closed {
		return nil
	}
	enc.closed = true
	if err := enc.Flush(); err != nil || len(enc.open) == 0 {
		return err
	}
	return fmt.Errorf("unclosed tag <%s>", enc.open[len(enc.open)-1].name.Local)
}

func (enc *Encoder) write(parts ...string) (err error) {
	if enc.closed {
		return errors.New("use of closed Encoder")
	}
	for _, part := range parts {
		_, err = enc.out.WriteString(part)
	}
	return err
}

func escaped(text string) string { return string(appendEscaped(nil, text, false)) }

// EncodeToken writes a token, and checks that tags come in pairs. It does not flush.
func (enc *Encoder) EncodeToken(t Token) error {
	switch t := t.(type) {
	case StartElement:
		return enc.startTag(t)
	case EndElement:
		return enc.endTag(t.Name)
	case CharData:
		return enc.write(string(appendEscaped(nil, string(t), true)))
	case Comment:
		if bytes.Contains(t, []byte("-->")) {
			return errors.New("xml: EncodeToken of Comment containing --> marker")
		}
		return enc.write("<!--", string(t), "-->")
	case ProcInst:
		return enc.instruction(t)
	case Directive:
		d := NewDecoder(strings.NewReader(string(t) + ">"))
		if d.directive(); d.err != nil || d.offset <= int64(len(t)) {
			return errors.New("xml: EncodeToken of Directive containing wrong < or > markers")
		}
		return enc.write("<!", string(t), ">")
	}
	return errors.New("xml: EncodeToken of invalid token type")
}

func (enc *Encoder) instruction(p ProcInst) error {
	switch {
	case p.Target == "xml" && enc.out.Buffered() > 0:
		return errors.New("xml: EncodeToken of ProcInst xml target only valid for xml declaration, first token encoded")
	case !isName(p.Target):
		return errors.New("xml: EncodeToken of ProcInst with invalid Target")
	case bytes.Contains(p.Inst, []byte("?>")):
		return errors.New("xml: EncodeToken of ProcInst containing ?> marker")
	case len(p.Inst) == 0:
		return enc.write("<?", p.Target, "?>")
	}
	return enc.write("<?", p.Target, " ", string(p.Inst), "?>")
}

func (enc *Encoder) newLine() {
	if enc.prefix == "" && enc.indent == "" {
		return
	}
	if enc.started {
		enc.write("\n")
	}
	enc.started = true
	enc.write(enc.prefix, strings.Repeat(enc.indent, len(enc.open)))
}

func (enc *Encoder) startTag(start StartElement) error {
	if start.Name.Local == "" {
		return errors.New("xml: start tag with no name")
	}
	enc.newLine()
	element := writtenElement{start.Name, map[string]string{xmlSpace: "xml"}}
	if len(enc.open) > 0 {
		element.prefixes = enc.open[len(enc.open)-1].prefixes
	}
	enc.write("<", start.Name.Local)
	if start.Name.Space != "" {
		enc.write(` xmlns="`, escaped(start.Name.Space), `"`)
	}
	for _, a := range start.Attr {
		name := a.Name.Local
		if name == "" {
			continue
		}
		if a.Name.Space != "" {
			name = enc.prefixFor(&element, a.Name.Space) + ":" + name
		}
		enc.write(" ", name, `="`, escaped(a.Value), `"`)
	}
	enc.open, enc.childless = append(enc.open, element), true
	return enc.write(">")
}

// prefixFor declares a prefix if need be, which it names after the URL's last part.
func (enc *Encoder) prefixFor(element *writtenElement, url string) string {
	if prefix, known := element.prefixes[url]; known {
		return prefix
	}
	trimmed := strings.TrimRight(url, "/")
	prefix := trimmed[strings.LastIndexByte(trimmed, '/')+1:]
	if !isName(prefix) || strings.Contains(prefix, ":") {
		prefix = "_"
	} else if strings.HasPrefix(strings.ToLower(prefix), "xml") {
		prefix = "_" + prefix
	}
	for _, taken := range element.prefixes {
		if taken == prefix {
			enc.renamed++
			prefix = fmt.Sprint(prefix, "_", enc.renamed)
			break
		}
	}
	element.prefixes = maps.Clone(element.prefixes)
	element.prefixes[url] = prefix
	enc.write(" xmlns:", prefix, `="`, escaped(url), `"`)
	return prefix
}

func (enc *Encoder) endTag(name Name) error {
	if len(enc.open) == 0 {
		return fmt.Errorf("xml: end tag </%s> without start tag", name.Local)
	}
	if start := enc.open[len(enc.open)-1].name; start.Local != name.Local {
		return fmt.Errorf("xml: end tag </%s> does not match start tag <%s>", name.Local, start.Local)
	} else if start != name {
		return fmt.Errorf("xml: end tag </%s> in namespace %s does not match start tag <%s> in namespace %s", name.Local, name.Space, start.Local, start.Space)
	}
	if enc.open = enc.open[:len(enc.open)-1]; !enc.childless {
		enc.newLine()
	}
	enc.childless = false
	return enc.write("</", name.Local, ">")
}
