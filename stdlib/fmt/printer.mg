package fmt

import "unicode/utf8"

// A printer builds the text of one call.
type printer struct {
	text []byte
	spec
	wrapped   []int // The numbers of the operands of %w. It is nil except in Errorf.
	reporting bool  // A wrong verb is being reported, so no method may be called.
	panicking bool  // A method's panic is being reported.
}

// A spec is what stands between a percent sign and its verb.
type spec struct {
	width, precision         int
	hasWidth, hasPrecision   bool
	plus, minus, sharp       bool
	space, zero              bool
	withFieldNames, goSyntax bool // What plus and sharp mean to %v.
}

func (p *printer) write(s string)   { p.text = append(p.text, s...) }
func (p *printer) writeByte(c byte) { p.text = append(p.text, c) }
func (p *printer) writeRune(r rune) { p.text = utf8.AppendRune(p.text, r) }

// complain writes the start of an error's text, such as "%!d(".
func (p *printer) complain(verb rune, detail string) {
	p.write("%!")
	p.writeRune(verb)
	p.writeByte('(')
	p.write(detail)
}

// writePadded writes s, filled out to the width.
func (p *printer) writePadded(s string) {
	start := len(p.text)
	p.write(s)
	p.pad(start, p.zero)
}

// pad fills out the text from start on to the width.
func (p *printer) pad(start int, zeros bool) {
	if p.width > 0 {
		p.widen(start, p.width-utf8.RuneCount(p.text[start:]), zeros)
	}
}

func (p *printer) widen(start, missing int, zeros bool) {
	switch {
	case missing <= 0:
	case p.minus:
		p.insert(len(p.text), missing, ' ')
	case zeros:
		p.insert(start, missing, '0')
	default:
		p.insert(start, missing, ' ')
	}
}

// insert puts count copies of c before the byte at index at.
func (p *printer) insert(at, count int, c byte) {
	end := len(p.text)
	for range count {
		p.writeByte(c)
	}
	if at < end {
		copy(p.text[at+count:], p.text[at:end])
		for i := range min(count, end-at) {
			p.text[at+i] = c
		}
	}
}
