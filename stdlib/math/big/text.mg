package big

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"math/bits"
	"strings"
)

// MaxBase is the greatest base of a conversion.
const MaxBase = 10 + 2*('z'-'a'+1)

const symbols = "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"

// radix converts numbers by halves, so that the time is that of multiplication and not quadratic.
type radix struct {
	base   Word
	width  int       // The most symbols that always fit a digit.
	powers []natural // Entry i is base^(width × 2^i).
}

const directLevels = 4

func newRadix(base int) *radix {
	if base < 2 || base > MaxBase {
		panic("invalid base")
	}
	r, power := &radix{base: Word(base)}, Word(1)
	for ; power <= ^Word(0)/r.base; power *= r.base {
		r.width++
	}
	r.powers = []natural{{power}}
	return r
}

func (r *radix) power(level int) natural {
	for last := len(r.powers) - 1; last < level; last++ {
		r.powers = append(r.powers, natural(nil).multiply(r.powers[last], r.powers[last]))
	}
	return r.powers[level]
}

// split returns the level of the power that splits so many symbols.
func (r *radix) split(count int) (level int) { return bits.Len(uint(count/r.width*2/3)) - 1 }

// format fills text, which is long enough, with x and leading zeros.
func (r *radix) format(text []byte, x natural) {
	if size := bits.TrailingZeros(uint(r.base)); r.base == 1<<size { // Each symbol has bits of its own.
		for i := range text {
			at, shift := i*size/wordBits, i*size%wordBits
			text[len(text)-1-i] = symbols[(x.digit(at)>>shift|x.digit(at+1)<<(wordBits-shift))&(r.base-1)]
		}
		return
	}
	if level := r.split(len(text)); level >= directLevels {
		upper, lower := natural(nil).divide(nil, x, r.power(level))
		r.format(text[:len(text)-r.width<<level], upper)
		r.format(text[len(text)-r.width<<level:], lower)
		return
	}
	var quotient natural
	var chunk Word
	for i := range text {
		if i%r.width == 0 {
			quotient, chunk = quotient.divideByWord(x, r.powers[0][0])
			x = quotient
		}
		if r.base == 10 {
			text[len(text)-1-i], chunk = symbols[chunk%10], chunk/10
		} else {
			text[len(text)-1-i], chunk = symbols[chunk%r.base], chunk/r.base
		}
	}
}

// parse returns the number whose symbols have the given values.
func (r *radix) parse(values []byte) (x natural) {
	if level := r.split(len(values)); level >= directLevels {
		at := len(values) - r.width<<level
		if size := bits.TrailingZeros(uint(r.base)); r.base == 1<<size {
			x = x.shiftLeft(r.parse(values[:at]), uint(size*r.width<<level))
		} else {
			x = x.multiply(r.parse(values[:at]), r.power(level))
		}
		return x.add(x, r.parse(values[at:]))
	}
	var chunk Word
	for i, value := range values {
		if chunk = chunk*r.base + Word(value); (len(values)-1-i)%r.width == 0 {
			x, chunk = x.scale(x, r.powers[0][0], chunk), 0
		}
	}
	return x
}

// Append appends z in a base from 2 to MaxBase.
func (z *Int) Append(buf []byte, base int) []byte {
	if z == nil {
		return append(buf, "<nil>"...)
	}
	r := newRadix(base)
	if z.negative {
		buf = append(buf, '-')
	}
	text := make([]byte, z.BitLen()*r.width/(r.powers[0].bitLen()-1)+1)
	r.format(text, z.magnitude)
	return append(append(buf, bytes.TrimLeft(text[:len(text)-1], "0")...), text[len(text)-1])
}

// Text returns z in a base from 2 to MaxBase.
func (z *Int) Text(base int) string { return string(z.Append(nil, base)) }

// String returns z in decimal.
func (z *Int) String() string { return z.Text(10) }

// Format implements fmt.Formatter, with the verbs and flags of an int.
func (z *Int) Format(s fmt.State, ch rune) {
	verb := strings.IndexRune("bOoxXdsv", ch)
	if verb < 0 {
		fmt.Fprintf(s, "%%!%c(big.Int=%s)", ch, z.String())
		return
	}
	digits, negative := strings.CutPrefix(z.Text([...]int{2, 8, 8, 16, 16, 10, 10, 10}[verb]), "-")
	precision, hasPrecision := s.Precision()
	if z == nil {
		fmt.Fprint(s, digits)
		return
	}
	if hasPrecision && precision == 0 && z.Sign() == 0 {
		return
	}
	lead := signText(s, negative)
	if s.Flag('#') || ch == 'O' {
		lead += [...]string{"0b", "0o", "0", "0x", "0X", "", "", ""}[verb]
	}
	if ch == 'X' {
		digits = strings.ToUpper(digits)
	}
	width, _ := s.Width()
	if s.Flag('-') {
		width = -width
	} else if s.Flag('0') && !hasPrecision {
		precision = width - len(lead)
	}
	fmt.Fprintf(s, "%*s", width, lead+strings.Repeat("0", max(precision-len(digits), 0))+digits)
}

func signText(s fmt.State, negative bool) string {
	switch {
	case negative:
		return "-"
	case s.Flag('+'):
		return "+"
	case s.Flag(' '):
		return " "
	}
	return ""
}

func cutSign(s string) (rest string, negative bool) {
	if rest, negative = strings.CutPrefix(s, "-"); !negative {
		rest = strings.TrimPrefix(s, "+")
	}
	return rest, negative
}

// cutBase removes a prefix such as 0x, and returns its base, or 0.
func cutBase(s string) (rest string, base int) {
	if len(s) > 1 && s[0] == '0' {
		if i := strings.IndexByte("box", s[1]|0x20); i >= 0 {
			return s[2:], [...]int{2, 8, 16}[i]
		}
	}
	return s, 0
}

// appendValues appends the values of the symbols in s. Underscores may be allowed between them, and at
// the start.
func appendValues(values []byte, s string, base int, underscores, leadingUnderscore bool) (_ []byte, ok bool) {
	for i, c := range []byte(s) {
		if c == '_' && underscores && (i > 0 || leadingUnderscore) && i+1 < len(s) && s[i+1] != '_' {
			continue
		}
		value := strings.IndexByte(symbols, c)
		if base <= 36 && value >= 36 {
			value -= 26
		}
		if value < 0 || value >= base {
			return nil, false
		}
		values = append(values, byte(value))
	}
	return values, true
}

// SetString sets z to s in a base from 2 to MaxBase, or for base 0 to a Go literal. It returns nil and
// false if s is not that.
func (z *Int) SetString(s string, base int) (*Int, bool) {
	digits, negative := cutSign(s)
	literal, prefixed := base == 0, false
	if literal {
		digits, base = cutBase(digits)
		if prefixed = base != 0; !prefixed && strings.HasPrefix(digits, "0") {
			base = 8
		} else if !prefixed {
			base = 10
		}
	}
	r := newRadix(base)
	values, ok := appendValues(nil, digits, base, literal, prefixed)
	if !ok || len(values) == 0 {
		return nil, false
	}
	return z.assign(negative, r.parse(values)), true
}

// scanNumber reads as far as a number can go. Base 0 allows a prefix and underscores, and marks has the point and the
// letters of an exponent, if they are allowed.
func scanNumber(s fmt.ScanState, base int, marks string) ([]byte, error) {
	var text strings.Builder
	takesSign := true
	return s.Token(true, func(r rune) bool {
		digits, _ := cutSign(text.String())
		_, prefixed := cutBase(digits)
		_, isDigit := appendValues(nil, string(r), cmp.Or(base, prefixed, 10), false, false)
		isMark, isSign := !isDigit && strings.ContainsRune(marks, r), takesSign && (r == '-' || r == '+')
		takesSign = isMark && r != '.'
		text.WriteRune(r)
		return isDigit || isMark || isSign || base == 0 && (r == '_' || digits == "0" && strings.ContainsRune("boxBOX", r))
	})
}

// Scan implements fmt.Scanner, with the verbs b, o, d, x, X, s and v.
func (z *Int) Scan(s fmt.ScanState, ch rune) error {
	verb := strings.IndexRune("bodxXsv", ch)
	if verb < 0 {
		return errors.New("Int.Scan: invalid verb")
	}
	base := [...]int{2, 8, 10, 16, 16, 0, 0}[verb]
	token, err := scanNumber(s, base, "")
	if _, ok := z.SetString(string(token), base); !ok && err == nil {
		return errors.New("number has no digits")
	}
	return err
}

// AppendText appends z in decimal.
func (z *Int) AppendText(b []byte) (text []byte, err error) { return z.Append(b, 10), nil }

// MarshalText returns z in decimal.
func (z *Int) MarshalText() (text []byte, err error) { return z.AppendText(nil) }

// UnmarshalText sets z to a Go literal.
func (z *Int) UnmarshalText(text []byte) error {
	if _, ok := z.SetString(string(text), 0); !ok {
		return fmt.Errorf("math/big: cannot unmarshal %q into a *big.Int", text)
	}
	return nil
}

// MarshalJSON returns z as a number of JSON.
func (z *Int) MarshalJSON() ([]byte, error) {
	if z == nil {
		return []byte("null"), nil
	}
	return z.MarshalText()
}

// UnmarshalJSON sets z to a number of JSON, and ignores null.
func (z *Int) UnmarshalJSON(text []byte) error {
	if string(text) == "null" {
		return nil
	}
	return z.UnmarshalText(text)
}

// GobEncode returns a byte with the version and the sign, and then Bytes.
func (z *Int) GobEncode() ([]byte, error) {
	switch {
	case z == nil:
		return nil, nil
	case z.negative:
		return append([]byte{3}, z.Bytes()...), nil
	}
	return append([]byte{2}, z.Bytes()...), nil
}

// GobDecode undoes GobEncode.
func (z *Int) GobDecode(buf []byte) error {
	switch {
	case len(buf) == 0:
		*z = Int{}
	case buf[0]>>1 != 1:
		return fmt.Errorf("Int.GobDecode: encoding version %d not supported", buf[0]>>1)
	default:
		z.SetBytes(buf[1:]).withSign(buf[0]&1 == 1, z)
	}
	return nil
}
