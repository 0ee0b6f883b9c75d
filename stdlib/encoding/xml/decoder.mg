package xml

import (
	"bufio"
	"cmp"
	"io"
	"slices"
	"strings"
)

// TokenReader is a source of tokens.
type TokenReader interface {
	Token() (Token, error)
}

// Decoder reads a document in UTF-8.
type Decoder struct {
	// Without Strict, missing end tags are supplied, and unknown entities and bare attributes are let through.
	Strict bool
	// AutoClose names the elements that end as soon as they start, unless Strict is set.
	AutoClose []string
	// Entity gives the text of entities beyond XML's five.
	Entity map[string]string
	// CharsetReader converts a document that declares another encoding.
	CharsetReader func(charset string, input io.Reader) (io.Reader, error)
	// DefaultSpace is the name space of elements that are in no other.
	DefaultSpace string

	input             byteReader
	tokens            TokenReader // In place of input.
	ahead             byte
	peeked            bool
	err               error
	offset, lineStart int64
	line              int

	owed     Token // The end of an element that was written as <a/>.
	putBack  Token
	open     []openElement
	spaces   map[string][]string // For each prefix, the URLs that it is bound to, innermost last.
	floor    int                 // An Unmarshaler gets io.EOF once fewer elements than this are open.
	recorded []byte              // The input, while some innerxml fields want it.

	recording int
}

type openElement struct {
	name     Name // As it was written.
	prefixes []string
}

type byteReader interface {
	io.Reader
	io.ByteReader
}

func buffered(r io.Reader) byteReader {
	if ready, ok := r.(byteReader); ok {
		return ready
	}
	return bufio.NewReader(r)
}

// HTMLAutoClose is the value of Decoder.AutoClose for HTML.
var HTMLAutoClose = []string{"basefont", "br", "area", "link", "img", "param", "hr", "input", "col", "frame", "isindex", "base", "meta"}

// NewDecoder returns a strict Decoder. It reads ahead unless r is an io.ByteReader.
func NewDecoder(r io.Reader) *Decoder {
	return &Decoder{Strict: true, input: buffered(r), line: 1, spaces: map[string][]string{}}
}

// NewTokenDecoder returns a Decoder of t's tokens.
func NewTokenDecoder(t TokenReader) *Decoder {
	if d, ok := t.(*Decoder); ok {
		return d
	}
	return &Decoder{Strict: true, tokens: t, line: 1, spaces: map[string][]string{}}
}

// InputOffset returns where the last token ended.
func (d *Decoder) InputOffset() int64 { return d.offset }

// InputPos returns the line and the column where the last token ended.
func (d *Decoder) InputPos() (line, column int) { return d.line, int(d.offset-d.lineStart) + 1 }

// RawToken is Token, but neither matches tags nor looks prefixes up.
func (d *Decoder) RawToken() (t Token, err error) {
	switch {
	case d.owed != nil && d.err == nil:
		t, d.owed = d.owed, nil
	case d.tokens != nil && d.err == nil:
		t, d.err = d.tokens.Token()
	default:
		t = d.scan()
	}
	if d.err != nil && (d.err != io.EOF || t == nil) {
		return nil, d.err
	}
	return t, nil
}

// Token returns the next token, or io.EOF at the end. Start and end tags come in pairs.
func (d *Decoder) Token() (t Token, err error) {
	if len(d.open) < d.floor {
		return nil, io.EOF
	}
	if t, d.putBack = d.putBack, nil; t == nil {
		t, err = d.RawToken()
	}
	if err == io.EOF && len(d.open) > 0 {
		return d.refuse("unexpected EOF")
	}
	end, isEnd := t.(EndElement)
	if err == nil && !d.Strict && len(d.open) > 0 {
		innermost := d.open[len(d.open)-1].name
		isInnermost := func(name string) bool { return strings.EqualFold(name, innermost.Local) }
		if isEnd && end.Name.Local != innermost.Local || !isEnd && slices.ContainsFunc(d.AutoClose, isInnermost) {
			d.putBack = t
			return d.leave(innermost)
		}
	}
	if isEnd {
		return d.leave(end.Name)
	}
	if start, ok := t.(StartElement); ok {
		return d.enter(start), nil
	}
	return t, err
}

func (d *Decoder) refuse(message string) (Token, error) {
	d.syntaxError(message)
	return nil, d.err
}

func (d *Decoder) enter(start StartElement) StartElement {
	element := openElement{name: start.Name}
	for _, a := range start.Attr {
		prefix := a.Name.Local
		if a.Name == (Name{Local: "xmlns"}) {
			prefix = ""
		} else if a.Name.Space != "xmlns" {
			continue
		}
		element.prefixes, d.spaces[prefix] = append(element.prefixes, prefix), append(d.spaces[prefix], a.Value)
	}
	d.open = append(d.open, element)
	for i, a := range start.Attr {
		if a.Name.Space != "" {
			start.Attr[i].Name = d.resolve(a.Name)
		}
	}
	return StartElement{d.resolve(start.Name), start.Attr}
}

func (d *Decoder) leave(name Name) (Token, error) {
	if len(d.open) == 0 {
		return d.refuse("unexpected end element </" + name.Local + ">")
	}
	element := d.open[len(d.open)-1]
	if element.name.Local != name.Local {
		return d.refuse("element <" + element.name.Local + "> closed by </" + name.Local + ">")
	}
	if element.name.Space != name.Space {
		return d.refuse("element <" + name.Local + "> in space " + element.name.Space + " closed by </" + name.Local +
			"> in space " + cmp.Or(name.Space, `""`))
	}
	end := EndElement{d.resolve(name)}
	for _, prefix := range element.prefixes {
		d.spaces[prefix] = d.spaces[prefix][:len(d.spaces[prefix])-1]
	}
	d.open = d.open[:len(d.open)-1]
	return end, nil
}

// resolve leaves a prefix that nothing declares as it is.
func (d *Decoder) resolve(name Name) Name {
	switch bound := d.spaces[name.Space]; {
	case name.Space == "xml":
		name.Space = xmlSpace
	case len(bound) > 0:
		name.Space = bound[len(bound)-1]
	case name.Space == "":
		name.Space = d.DefaultSpace
	}
	return name
}

// Skip reads to the end of the element that was last started.
func (d *Decoder) Skip() error { return d.skipTo(len(d.open)) }

func (d *Decoder) skipTo(depth int) error {
	for len(d.open) >= depth {
		if _, err := d.Token(); err != nil {
			return err
		}
	}
	return nil
}
