package fmt

import (
	"strconv"
	"unicode/utf8"
)

// Each function here that takes a verb reports whether the verb applies.

const lowerDigits, upperDigits = "0123456789abcdef", "0123456789ABCDEF"

// integer prints the bits of a signed or unsigned integer.
func (p *printer) integer(n uint64, signed bool, verb rune) bool {
	switch verb {
	case 'v':
		if p.goSyntax && !signed {
			p.hexadecimal(n, true)
			break
		}
		fallthrough
	case 'd', 'b', 'o', 'O', 'x', 'X':
		if signed && int64(n) < 0 {
			p.digits(-n, true, verb)
		} else {
			p.digits(n, false, verb)
		}
	case 'c', 'q':
		p.character(n, verb == 'q')
	case 'U':
		p.codePoint(n)
	default:
		return false
	}
	return true
}

func (p *printer) hexadecimal(n uint64, prefix bool) {
	sharp := p.sharp
	p.sharp = prefix
	p.digits(n, false, 'x')
	p.sharp = sharp
}

func (p *printer) writeSign(negative bool) {
	switch {
	case negative:
		p.writeByte('-')
	case p.plus:
		p.writeByte('+')
	case p.space:
		p.writeByte(' ')
	}
}

// appendDigits appends n in the verb's base.
func appendDigits(text []byte, n uint64, verb rune) []byte {
	switch verb {
	case 'b':
		return strconv.AppendUint(text, n, 2)
	case 'o', 'O':
		return strconv.AppendUint(text, n, 8)
	case 'x':
		return strconv.AppendUint(text, n, 16)
	case 'X':
		start := len(text)
		text = strconv.AppendUint(text, n, 16)
		for i, c := range text[start:] {
			if c >= 'a' {
				text[start+i] -= 'a' - 'A'
			}
		}
		return text
	}
	return strconv.AppendUint(text, n, 10)
}

func (p *printer) digits(n uint64, negative bool, verb rune) {
	start := len(p.text)
	if n == 0 && p.hasPrecision && p.precision == 0 {
		p.pad(start, false)
		return
	}
	p.writeSign(negative)
	least := p.precision
	if p.zero && !p.minus && !p.hasPrecision {
		least = p.width - (len(p.text) - start)
	}
	if verb == 'O' {
		p.write("0o")
	} else if p.sharp && (verb == 'b' || verb == 'x' || verb == 'X') {
		p.text = append(p.text, '0', byte(verb))
	}
	first := len(p.text)
	p.text = appendDigits(p.text, n, verb)
	if missing := least - (len(p.text) - first); missing > 0 {
		p.insert(first, missing, '0')
	}
	if p.sharp && (verb == 'o' || verb == 'O') && p.text[first] != '0' {
		p.insert(first, 1, '0')
	}
	p.widen(start, p.width-(len(p.text)-start), false)
}

func (p *printer) character(n uint64, quoted bool) {
	start, r := len(p.text), rune(n)
	if n > utf8.MaxRune {
		r = utf8.RuneError
	}
	switch {
	case !quoted:
		p.writeRune(r)
	case p.plus:
		p.text = strconv.AppendQuoteRuneToASCII(p.text, r)
	default:
		p.text = strconv.AppendQuoteRune(p.text, r)
	}
	p.pad(start, p.zero)
}

func (p *printer) codePoint(n uint64) {
	start := len(p.text)
	p.write("U+")
	first := len(p.text)
	p.text = appendDigits(p.text, n, 'X')
	if missing := max(4, p.precision) - (len(p.text) - first); missing > 0 {
		p.insert(first, missing, '0')
	}
	if p.sharp && n <= utf8.MaxRune && strconv.IsPrint(rune(n)) {
		p.write(" '")
		p.writeRune(rune(n))
		p.writeByte('\'')
	}
	p.pad(start, false)
}

// floatFormat returns strconv's format for a verb, or zero, and the precision that it implies.
func floatFormat(verb rune) (format byte, precision int) {
	switch verb {
	case 'v':
		return 'g', -1
	case 'g', 'G', 'b', 'x', 'X':
		return byte(verb), -1
	case 'e', 'E', 'f':
		return byte(verb), 6
	case 'F':
		return 'f', 6
	}
	return 0, 0
}

func (p *printer) float(f float64, bits int, verb rune) bool {
	format, precision := floatFormat(verb)
	if format == 0 {
		return false
	}
	if p.hasPrecision {
		precision = p.precision
	}
	start := len(p.text)
	negative := f < 0 || f == 0 && 1/f < 0
	if p.writeSign(negative); negative {
		f = -f
	}
	first := len(p.text)
	switch {
	case f != f:
		p.write("NaN")
	case f-f != 0 && first == start:
		p.write("+Inf")
	case f-f != 0:
		p.write("Inf")
	default:
		p.text = strconv.AppendFloat(p.text, f, format, precision, bits)
		if p.sharp && format != 'b' {
			p.keepPoint(first, format, precision)
		}
		if p.zero {
			p.widen(first, p.width-(len(p.text)-start), true)
		}
	}
	p.widen(start, p.width-(len(p.text)-start), false)
	return true
}

// keepPoint gives the number at first a decimal point and, for %g and %x, its trailing zeros.
func (p *printer) keepPoint(first int, format byte, precision int) {
	significant, hasPoint := 0, false
	end := first
	for ; end < len(p.text); end++ {
		c := p.text[end]
		if lower := c | ' '; lower == 'p' || lower == 'e' && format|' ' != 'x' {
			break
		}
		if c == '.' {
			hasPoint = true
		} else if c != '0' || significant > 0 {
			significant++
		}
	}
	if !hasPoint {
		if string(p.text[first:end]) == "0" {
			significant++
		}
		p.insert(end, 1, '.')
		end++
	}
	if precision < 0 {
		precision = 6
	}
	if (format == 'g' || format == 'G' || format == 'x') && significant < precision {
		p.insert(end, precision-significant, '0')
	}
}

func (p *printer) complex(c complex128, bits int, verb rune) bool {
	if format, _ := floatFormat(verb); format == 0 {
		return false
	}
	p.writeByte('(')
	p.float(real(c), bits/2, verb)
	plus := p.plus
	p.plus = true
	p.float(imag(c), bits/2, verb)
	p.plus = plus
	p.write("i)")
	return true
}
