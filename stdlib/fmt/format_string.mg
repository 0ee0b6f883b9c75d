package fmt

import (
	"internal/abi"
	"unicode/utf8"
)

// maxWidth bounds widths and precisions, so that a bad one cannot use up memory.
const maxWidth = 1e6

// A directives reads a format string, and hands out the operands that its directives ask for.
type directives struct {
	format    string
	at        int
	operands  []any
	next      int  // The operand to use next.
	reordered bool // An index such as [2] has been seen.
	badIndex  bool // The current directive has a wrong one.
}

func (p *printer) printf(format string, operands []any) {
	d := directives{format: format, operands: operands}
	for {
		start := d.at
		for d.at < len(format) && format[d.at] != '%' {
			d.at++
		}
		if d.at > start {
			p.write(format[start:d.at])
		}
		if d.at == len(format) {
			break
		}
		d.at++
		p.directive(&d)
	}
	if !d.reordered && d.next < len(operands) {
		p.reportExtra(operands[d.next:])
	}
}

// peek returns the next byte, or zero at the end.
func (d *directives) peek() byte {
	if d.at < len(d.format) {
		return d.format[d.at]
	}
	return 0
}

// directive prints the one whose percent sign has just been read.
func (p *printer) directive(d *directives) {
	p.spec, d.badIndex = spec{}, false
	if c := d.peek(); c < 'a' {
		p.readFlags(d)
		p.readSizes(d)
	}
	if d.at == len(d.format) {
		p.write("%!(NOVERB)")
		return
	}
	verb, size := rune(d.peek()), 1
	if verb >= utf8.RuneSelf {
		verb, size = utf8.DecodeRuneInString(d.format[d.at:])
	}
	d.at += size
	switch {
	case verb == '%':
		p.writeByte('%')
	case d.badIndex:
		p.complain(verb, "BADINDEX)")
	case d.next >= len(d.operands):
		p.complain(verb, "MISSING)")
	default:
		if verb == 'v' || verb == 'w' {
			p.goSyntax, p.withFieldNames, p.sharp, p.plus = p.sharp, p.plus, false, false
		}
		if verb == 'w' && p.wrapped != nil {
			p.wrapped = append(p.wrapped, d.next)
		}
		p.argument(operandOf(d.operands[d.next]), verb)
		d.next++
	}
}

func (p *printer) readFlags(d *directives) {
	for ; ; d.at++ {
		switch d.peek() {
		case '+':
			p.plus = true
		case '-':
			p.minus = true
		case '#':
			p.sharp = true
		case ' ':
			p.space = true
		case '0':
			p.zero = true
		default:
			return
		}
	}
}

// readSizes reads the width and the precision. An index may come only before a star or the verb.
func (p *printer) readSizes(d *directives) {
	indexed := d.readIndex()
	if d.peek() == '*' {
		if p.width, p.hasWidth = d.readStar(); !p.hasWidth {
			p.write("%!(BADWIDTH)")
		}
		if p.width < 0 {
			p.width, p.minus, p.zero = -p.width, true, false
		}
		indexed = false
	} else if p.width, p.hasWidth = d.readNumber(); p.hasWidth && indexed {
		d.badIndex = true
	}

	if d.peek() == '.' && d.at+1 < len(d.format) {
		d.at++
		d.badIndex = d.badIndex || indexed
		p.hasPrecision = true
		if indexed = d.readIndex(); d.peek() != '*' {
			p.precision, _ = d.readNumber()
		} else {
			if p.precision, p.hasPrecision = d.readStar(); p.precision < 0 || !p.hasPrecision {
				p.precision, p.hasPrecision = 0, false
				p.write("%!(BADPREC)")
			}
			indexed = false
		}
	}
	if !indexed {
		d.readIndex()
	}
}

// readNumber reads digits. It gives up on the whole format if they go far beyond maxWidth.
func (d *directives) readNumber() (n int, found bool) {
	for ; d.peek()-'0' <= 9; d.at++ {
		if n > maxWidth {
			d.at = len(d.format)
			return 0, false
		}
		n, found = n*10+int(d.peek()-'0'), true
	}
	return n, found
}

// readStar reads a star, and takes a width or a precision from the operands.
func (d *directives) readStar() (n int, ok bool) {
	d.at++
	if d.next >= len(d.operands) {
		return 0, false
	}
	v := abi.Unpack(d.operands[d.next])
	d.next++
	switch {
	case v.Type == nil:
	case v.Type.Kind.IsSigned():
		if n := v.Type.LoadInt(v.Data); -maxWidth <= n && n <= maxWidth {
			return int(n), true
		}
	case v.Type.Kind.IsUnsigned():
		if n := v.Type.LoadUint(v.Data); n <= maxWidth {
			return int(n), true
		}
	}
	return 0, false
}

// readIndex reads an operand's number in brackets, and reports whether there was one.
func (d *directives) readIndex() bool { return d.peek() == '[' && d.readBrackets() }

func (d *directives) readBrackets() bool {
	d.reordered = true
	d.at++
	end := d.at
	for end < len(d.format) && d.format[end] != ']' {
		end++
	}
	if end == len(d.format) || d.at+2 > len(d.format) {
		d.badIndex = true
		return false
	}
	inside := directives{format: d.format[d.at : end+1]}
	number, found := inside.readNumber()
	found = found && inside.peek() == ']'
	d.at = end + 1
	if found && 1 <= number && number <= len(d.operands) {
		d.next = number - 1
	} else {
		d.badIndex = true
	}
	return found
}

func (p *printer) reportExtra(operands []any) {
	p.spec = spec{}
	p.write("%!(EXTRA ")
	for i, arg := range operands {
		if i > 0 {
			p.write(", ")
		}
		p.typeAndValue(operandOf(arg))
	}
	p.writeByte(')')
}
