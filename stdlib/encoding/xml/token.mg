// Package xml reads and writes XML 1.0 with name spaces, as tokens or as Go values.
package xml

import (
	"bytes"
	"io"
	"slices"
	"strconv"
	"unicode"
	"unicode/utf8"
)

// Header is the usual first line of a document. Marshal does not write it.
const Header = `<?xml version="1.0" encoding="UTF-8"?>` + "\n"

const xmlSpace = "http://www.w3.org/XML/1998/namespace" // What the prefix xml stands for.

// Name is a local name in a name space, which Decoder.Token gives as its URL.
type Name struct{ Space, Local string }

// Attr is an attribute.
type Attr struct {
	Name  Name
	Value string
}

// Token is a StartElement, EndElement, CharData, Comment, ProcInst or Directive.
type Token any

// StartElement is a start tag.
type StartElement struct {
	Name Name
	Attr []Attr
}

// EndElement is an end tag.
type EndElement struct{ Name Name }

// CharData is text, with its escapes undone.
type CharData []byte

// Comment is what stands between <!-- and -->.
type Comment []byte

// ProcInst is <?Target Inst?>.
type ProcInst struct {
	Target string
	Inst   []byte
}

// Directive is what stands between <! and >.
type Directive []byte

// End returns the tag that ends e.
func (e StartElement) End() EndElement { return EndElement{e.Name} }

// Copy returns a token that shares no memory with e.
func (e StartElement) Copy() StartElement { return StartElement{e.Name, slices.Clone(e.Attr)} }

// Copy returns a token that shares no memory with c.
func (c CharData) Copy() CharData { return bytes.Clone(c) }

// Copy returns a token that shares no memory with c.
func (c Comment) Copy() Comment { return bytes.Clone(c) }

// Copy returns a token that shares no memory with p.
func (p ProcInst) Copy() ProcInst { return ProcInst{p.Target, bytes.Clone(p.Inst)} }

// Copy returns a token that shares no memory with d.
func (d Directive) Copy() Directive { return bytes.Clone(d) }

// CopyToken returns a token that shares no memory with t.
func CopyToken(t Token) Token {
	switch t := t.(type) {
	case StartElement:
		return t.Copy()
	case CharData:
		return t.Copy()
	case Comment:
		return t.Copy()
	case ProcInst:
		return t.Copy()
	case Directive:
		return t.Copy()
	}
	return t
}

// SyntaxError is a fault in the input.
type SyntaxError struct {
	Msg  string
	Line int
}

func (e *SyntaxError) Error() string {
	return "XML syntax error on line " + strconv.Itoa(e.Line) + ": " + e.Msg
}

func isCharacter(r rune) bool {
	return r == '\t' || r == '\n' || r == '\r' || r >= ' ' && utf8.ValidRune(r) && r != 0xFFFE && r != 0xFFFF
}

func isName(name string) bool {
	for i, r := range name {
		inner := unicode.IsDigit(r) || unicode.IsMark(r) || r == '-' || r == '.' || r == '·'
		if !unicode.IsLetter(r) && r != '_' && r != ':' && (i == 0 || !inner) {
			return false
		}
	}
	return name != ""
}

var escapes = [...]string{'"': "&#34;", '\'': "&#39;", '&': "&amp;", '<': "&lt;", '>': "&gt;", '\t': "&#x9;", '\n': "&#xA;", '\r': "&#xD;"}

func appendEscaped(out []byte, text string, keepNewlines bool) []byte {
	for _, r := range text {
		switch {
		case int(r) < len(escapes) && escapes[r] != "" && (r != '\n' || !keepNewlines):
			out = append(out, escapes[r]...)
		case isCharacter(r):
			out = utf8.AppendRune(out, r)
		default:
			out = utf8.AppendRune(out, utf8.RuneError)
		}
	}
	return out
}

// EscapeText writes XML that stands for the text s.
func EscapeText(w io.Writer, s []byte) error {
	_, err := w.Write(appendEscaped(nil, string(s), false))
	return err
}

// Escape is EscapeText without the error.
func Escape(w io.Writer, s []byte) { EscapeText(w, s) }
