package big

import (
	"errors"
	"fmt"
	"strings"
)

// Parse sets z to a float's literal or "Inf", in base 2, 8, 10 or 16, or as in Go for base 0. It returns
// the base used. A precision of zero becomes 64.
func (z *Float) Parse(s string, base int) (f *Float, b int, err error) {
	if word, negative := cutSign(s); word == "Inf" || word == "inf" {
		return z.SetInf(negative), 0, nil
	}
	l, ok := parseLiteral(s, base)
	if !ok {
		return nil, 0, errors.New("malformed number or exponent out of range")
	}
	top := l.mantissa.multiply(l.mantissa, powerOfFive(l.fives).magnitude)
	return z.inherit(64).roundQuotient(l.negative, top, powerOfFive(-l.fives).magnitude, l.twos), l.base, nil
}

// ParseFloat is Parse into a new Float with the given precision and mode.
func ParseFloat(s string, base int, prec uint, mode RoundingMode) (f *Float, b int, err error) {
	return new(Float).SetPrec(prec).SetMode(mode).Parse(s, base)
}

// SetString is Parse with base 0.
func (z *Float) SetString(s string) (*Float, bool) {
	f, _, err := z.Parse(s, 0)
	return f, err == nil
}

// Scan implements fmt.Scanner.
func (z *Float) Scan(s fmt.ScanState, ch rune) error {
	token, err := scanNumber(s, 0, ".eEpP")
	if err == nil {
		_, _, err = z.Parse(string(token), 0)
	}
	return err
}

// AppendText appends the shortest text that identifies z at its precision.
func (z *Float) AppendText(b []byte) ([]byte, error) {
	if z == nil {
		return append(b, "<nil>"...), nil
	}
	return z.Append(b, 'g', -1), nil
}

// MarshalText returns what AppendText appends.
func (z *Float) MarshalText() (text []byte, err error) { return z.AppendText(nil) }

// UnmarshalText is Parse with base 0.
func (z *Float) UnmarshalText(text []byte) error {
	if _, _, err := z.Parse(string(text), 0); err != nil {
		return fmt.Errorf("math/big: cannot unmarshal %q into a *big.Float (%v)", text, err)
	}
	return nil
}

// String returns ten digits of z.
func (z *Float) String() string { return z.Text('g', 10) }

// Append appends the result of Text.
func (z *Float) Append(buf []byte, format byte, prec int) []byte {
	return append(buf, z.Text(format, prec)...)
}

// Text is like strconv.FormatFloat, without 'X' and with 'p' for -0x.dddp±dd.
func (z *Float) Text(format byte, prec int) string {
	var text string
	switch {
	case z.infinite && !z.negative:
		return "+Inf"
	case z.infinite:
		text = "Inf"
	case strings.IndexByte("eEfgG", format) >= 0:
		text = z.decimalText(format, prec)
	case format == 'x':
		text = z.hexText(prec)
	case format != 'b' && format != 'p':
		return "%" + string([]byte{format})
	case z.isZero():
		text = "0"
	case format == 'b':
		scale := z.exponent() - int(z.precision)
		text = fmt.Sprintf("%dp%+d", new(Int).Abs(z.signed(scale)), scale)
	default:
		text = fmt.Sprintf("0x.%xp%+d", new(Int).Abs(z.signed(z.scale-(-z.mantissa.bitLen()&3))), z.exponent())
	}
	if z.negative {
		return "-" + text
	}
	return text
}

func (z *Float) hexText(prec int) string {
	if z.isZero() {
		return "0x" + decimal{}.fixed(prec) + "p+00"
	}
	if prec < 0 {
		prec = (z.mantissa.bitLen() + 2) / 4
	}
	x := new(Float).SetPrec(uint(1 + 4*prec)).SetMode(z.mode).Set(z)
	digits := x.Abs(x).signed(x.exponent() - int(x.precision)).Text(16)
	return fmt.Sprintf("0x%sp%+03d", decimal{digits, 1}.fixed(prec), x.exponent()-1)
}

// decimal is 0.digits × 10^point.
type decimal struct {
	digits string
	point  int
}

func exactDecimal(mantissa *Int, scale int) decimal {
	n := powerOfFive(-scale)
	digits := n.Abs(n.Lsh(n.Mul(n, mantissa), uint(max(scale, 0)))).String()
	return decimal{strings.TrimRight(digits, "0"), len(digits) + min(scale, 0)}
}

// cut keeps count digits, and may add one to the last of them.
func (d decimal) cut(count int, up bool) decimal {
	if !up {
		return decimal{strings.TrimRight(d.digits[:count], "0"), d.point}
	}
	if kept := strings.TrimRight(d.digits[:count], "9"); kept != "" {
		return decimal{kept[:len(kept)-1] + string(rune(kept[len(kept)-1]+1)), d.point}
	}
	return decimal{"1", d.point + 1}
}

// rounded keeps count digits, with a tie going to the even one.
func (d decimal) rounded(count int) decimal {
	switch {
	case count < 0:
		return decimal{}
	case count >= len(d.digits):
		return d
	}
	rest := d.digits[count:]
	return d.cut(count, rest > "5" || rest == "5" && count > 0 && d.digits[count-1]&1 == 1)
}

func (d decimal) compare(e decimal) int {
	if d.point != e.point {
		return d.point - e.point
	}
	return strings.Compare(d.digits, e.digits)
}

// shortest cuts d, which is |z|, to the fewest digits that stay within half a unit of z's last place.
func (z *Float) shortest(d decimal) decimal {
	scale := z.exponent() - int(z.precision) - 1
	halves := new(Int).Abs(z.signed(scale))
	lower, upper := exactDecimal(new(Int).Sub(halves, one), scale), exactDecimal(new(Int).Add(halves, one), scale)
	margin := int(halves.Bit(1)) // An odd mantissa does not own the ends.
	for count := 1; count < len(d.digits); count++ {
		down, up := d.cut(count, false).compare(lower) >= margin, upper.compare(d.cut(count, true)) >= margin
		if down && up {
			return d.rounded(count)
		}
		if down || up {
			return d.cut(count, up)
		}
	}
	return d
}

// fixed lays d out with prec digits after the point, or all if that is negative.
func (d decimal) fixed(prec int) string {
	if prec < 0 {
		prec = max(len(d.digits)-d.point, 0)
	}
	whole := max(d.point, 1)
	text := strings.Repeat("0", whole-d.point) + d.digits
	text += strings.Repeat("0", max(whole+prec-len(text), 0))
	return strings.TrimSuffix(text[:whole]+"."+text[whole:whole+prec], ".")
}

func (z *Float) decimalText(format byte, prec int) string {
	d, limit := exactDecimal(z.signed(z.scale), z.scale), max(prec, 1)
	switch {
	case z.isZero():
	case prec < 0:
		d, limit = z.shortest(d), 6
	case format == 'f':
		d = d.rounded(d.point + prec)
	case format|0x20 == 'e':
		d = d.rounded(prec + 1)
	default:
		d = d.rounded(limit)
	}
	if format|0x20 == 'g' {
		if format, prec = format-('g'-'e'), -1; -3 <= d.point && d.point <= limit {
			format = 'f'
		}
	}
	if format == 'f' {
		return d.fixed(prec)
	}
	return fmt.Sprintf("%s%c%+03d", decimal{d.digits, 1}.fixed(prec), format, d.point-1)
}

// Format implements fmt.Formatter, with the formats of Text, 'F' and 'v'.
func (z *Float) Format(s fmt.State, format rune) {
	verb := strings.IndexRune("eEfFbpxgGv", format)
	if verb < 0 {
		fmt.Fprintf(s, "%%!%c(*big.Float=%s)", format, z.String())
		return
	}
	letter := "eEffbpxgGg"[verb]
	prec, given := s.Precision()
	if !given {
		if prec = 6; letter|0x20 == 'g' {
			prec = -1
		}
	}
	text, sign := strings.TrimLeft(z.Text(letter, prec), "+-"), signText(s, z.negative)
	if sign == "" && z.infinite {
		sign = "+"
	}
	width, _ := s.Width()
	if s.Flag('0') && !z.infinite {
		text = strings.Repeat("0", max(width-len(sign)-len(text), 0)) + text
	} else if s.Flag('-') {
		width = -width
	}
	fmt.Fprintf(s, "%*s", width, sign+text)
}
