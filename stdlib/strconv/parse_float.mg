package strconv

import (
	"internal/abi"
	"math/bits"
)

// floatLiteral is a number without its sign: mantissa × 10^exponent, or × 2^exponent if hex.
type floatLiteral struct {
	digits    string // As written, with any point and underscores.
	mantissa  uint64 // The first digits, as many as surely fit.
	exponent  int
	hex       bool
	truncated bool // The mantissa leaves out digits that are not zero.
}

// scan reads the longest literal that starts s, and returns its length, or 0 if it is malformed.
func (l *floatLiteral) scan(s string) int {
	start, base, full, step, marker := 0, byte(10), uint64(1e18), 1, byte('e')
	if len(s) > 2 && s[0] == '0' && s[1]|0x20 == 'x' {
		l.hex = true
		start, base, full, step, marker = 2, 16, 1<<60, 4, 'p'
	}
	i, anyDigit, afterPoint, underscores := start, false, false, false
	mantissa, exponent := uint64(0), 0
	for ; i < len(s); i++ {
		if digit := digitValue(s[i]); digit < base {
			if anyDigit = true; mantissa < full {
				mantissa = mantissa*uint64(base) + uint64(digit)
			} else {
				exponent += step
				l.truncated = l.truncated || digit != 0
			}
			if afterPoint {
				exponent -= step
			}
		} else if s[i] == '.' && !afterPoint {
			afterPoint = true
		} else if s[i] == '_' {
			underscores = true
		} else {
			break
		}
	}
	l.digits, l.mantissa, l.exponent = s[start:i], mantissa, exponent
	if i < len(s) && s[i]|0x20 == marker {
		written, length := scanExponent(s[i+1:])
		if length == 0 {
			return 0
		}
		l.exponent += written
		i += 1 + length
	} else if l.hex {
		return 0
	}
	if !anyDigit || underscores && !separatesDigits(s[:i]) {
		return 0
	}
	return i
}

func scanExponent(s string) (exponent, length int) {
	digits, negative := cutSign(s)
	i := 0
	for ; i < len(digits) && (digits[i]-'0' < 10 || digits[i] == '_'); i++ {
		if digits[i] != '_' {
			exponent = min(exponent*10+int(digits[i]-'0'), 1<<50)
		} else if i == 0 || i+1 == len(digits) || digits[i+1]-'0' >= 10 {
			return 0, 0
		}
	}
	if i == 0 {
		return 0, 0
	}
	if negative {
		exponent = -exponent
	}
	return exponent, len(s) - len(digits) + i
}

// round returns the bits of the nearest float, or infinity's or more if the literal is too large.
//
// As in Eisel and Lemire's method, one multiplication by a power of ten almost always settles it.
// What is too near the midpoint of two floats is compared with the digits of that midpoint.
func (l *floatLiteral) round(format floatFormat) uint64 {
	switch {
	case l.mantissa == 0 || !l.hex && l.exponent < leastPower:
		return 0
	case !l.hex && l.exponent > greatestPower:
		return format.infinity()
	}
	zeros := bits.LeadingZeros64(l.mantissa)
	value, exponent := uint128{hi: l.mantissa << zeros}, l.exponent-zeros // value.hi × 2^exponent
	if !l.hex {
		value, exponent = powersOfTen[l.exponent-leastPower].times(value.hi), log2OfPower(l.exponent)+1-zeros
	}
	shift := max(bits.Len64(value.hi)-1-int(format.fractionBits), format.leastExponent()-exponent)
	exponent += shift

	var mantissa uint64
	if l.hex {
		if l.truncated {
			value.hi |= 1
		}
		mantissa = roundToEven(value.hi, uint(shift))
	} else {
		slack := uint128{lo: 2}
		if l.truncated {
			slack.hi = 1 << zeros
		}
		var sure bool
		if mantissa, sure = value.roundedShift(uint(shift), slack); !sure && l.roundsUpFrom(mantissa, exponent) {
			mantissa++
		}
	}
	// The mantissa's leading bit, and any carry out of it, add to the exponent's field.
	return uint64(min(exponent-format.leastExponent(), 1<<format.exponentBits))<<format.fractionBits + mantissa
}

// roundsUpFrom reports whether the literal rounds to the float above mantissa × 2^exponent.
//
//go:noinline
func (l *floatLiteral) roundsUpFrom(mantissa uint64, exponent int) bool {
	var e expansion
	var t integerText
	midpoint := e.exactly(2*mantissa+1, exponent-1)
	if point := t.scaled(l.mantissa, l.exponent).point; point != midpoint.point {
		return point > midpoint.point
	}
	matched := 0
	for _, c := range []byte(l.digits) {
		switch {
		case c == '.' || c == '_' || c == '0' && (matched == 0 || matched == len(midpoint.digits)):
		case matched == len(midpoint.digits):
			return true
		case c != midpoint.digits[matched]:
			return c > midpoint.digits[matched]
		default:
			matched++
		}
	}
	return matched == len(midpoint.digits) && mantissa&1 == 1
}

func startsWithWord(s, lowerCase string) bool {
	for i := range len(lowerCase) {
		if i == len(s) || s[i]|0x20 != lowerCase[i] {
			return false
		}
	}
	return true
}

// scanFloat reads the float that starts s, and returns what follows it.
func scanFloat(s string, bitSize int) (f float64, rest string, err error) {
	unsigned, negative := cutSign(s)
	format := formatOf(bitSize)
	var literal floatLiteral
	raw, length := format.infinity(), literal.scan(unsigned)
	switch {
	case length > 0:
		if raw = literal.round(format); raw >= format.infinity() {
			raw, err = format.infinity(), ErrRange
		}
	case startsWithWord(unsigned, "infinity"):
		length = len("infinity")
	case startsWithWord(unsigned, "inf"):
		length = len("inf")
	case startsWithWord(s, "nan"):
		return abi.BitCast[float64](uint64(0x7FF8000000000001)), s[len("nan"):], nil
	default:
		return 0, s, ErrSyntax
	}
	if f = abi.BitCast[float64](raw); bitSize == 32 {
		f = float64(abi.BitCast[float32](uint32(raw)))
	}
	if negative {
		f = -f
	}
	return f, unsigned[length:], err
}

// ParseFloat reads a decimal or hexadecimal literal, "Inf", "Infinity" or "NaN", and returns the
// nearest float of bitSize bits. What is too large gives an infinity and ErrRange.
func ParseFloat(s string, bitSize int) (float64, error) {
	f, rest, err := scanFloat(s, bitSize)
	if rest != "" {
		f, err = 0, ErrSyntax
	}
	return f, explain("ParseFloat", s, err)
}

// ParseComplex reads N, Ni or N±Ni, perhaps in parentheses, where N is as for ParseFloat.
func ParseComplex(s string, bitSize int) (complex128, error) {
	c, err := parseComplex(s, bitSize)
	return c, explain("ParseComplex", s, err)
}

func parseComplex(s string, bitSize int) (complex128, error) {
	partSize := 64
	if bitSize == 64 {
		partSize = 32
	}
	if len(s) >= 2 && s[0] == '(' && s[len(s)-1] == ')' {
		s = s[1 : len(s)-1]
	}
	first, rest, err := scanFloat(s, partSize)
	switch {
	case err == ErrSyntax:
		return 0, err
	case rest == "":
		return complex(first, 0), err
	case rest == "i":
		return complex(0, first), err
	case rest[0] != '+' && rest[0] != '-':
		return 0, ErrSyntax
	case rest[0] == '+' && len(rest) > 1 && rest[1] != '+':
		rest = rest[1:] // NaN takes no sign.
	}
	second, rest, secondErr := scanFloat(rest, partSize)
	if secondErr == ErrSyntax || rest != "i" {
		return 0, ErrSyntax
	}
	if err == nil {
		err = secondErr
	}
	return complex(first, second), err
}
