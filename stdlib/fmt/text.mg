package fmt

import "strconv"

// isTextVerb reports whether the verb prints bytes as it does a string.
func isTextVerb(verb rune) bool { return verb == 's' || verb == 'q' || verb == 'x' || verb == 'X' }

// string reports whether the verb applies to a string, and if so prints s.
func (p *printer) string(s string, verb rune) bool {
	switch {
	case verb == 's', verb == 'v' && !p.goSyntax:
		p.writePadded(p.truncate(s))
	case verb == 'q', verb == 'v':
		p.quoted(p.truncate(s))
	case verb == 'x':
		p.hexBytes(s, lowerDigits, "0x")
	case verb == 'X':
		p.hexBytes(s, upperDigits, "0X")
	default:
		return false
	}
	return true
}

// truncate keeps as many characters as the precision allows.
func (p *printer) truncate(s string) string {
	if p.hasPrecision {
		count := 0
		for i := range s {
			if count++; count > p.precision {
				return s[:i]
			}
		}
	}
	return s
}

func (p *printer) quoted(s string) {
	start := len(p.text)
	switch {
	case p.sharp && strconv.CanBackquote(s):
		p.write("`" + s + "`")
	case p.plus:
		p.text = strconv.AppendQuoteToASCII(p.text, s)
	default:
		p.text = strconv.AppendQuote(p.text, s)
	}
	p.pad(start, p.zero)
}

func (p *printer) hexBytes(s, digits, prefix string) {
	if p.hasPrecision && p.precision < len(s) {
		s = s[:p.precision]
	}
	start := len(p.text)
	for i := range len(s) {
		if p.space && i > 0 {
			p.writeByte(' ')
		}
		if p.sharp && (p.space || i == 0) {
			p.write(prefix)
		}
		p.text = append(p.text, digits[s[i]>>4], digits[s[i]&15])
	}
	p.pad(start, p.zero)
}
