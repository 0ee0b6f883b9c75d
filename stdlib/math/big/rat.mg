package big

import (
	"errors"
	"fmt"
	"math"
	"strings"
)

// Rat is a fraction of any size, in its lowest terms.
type Rat struct {
	top, bottom Int // The bottom is not negative, and zero stands for one.
}

// NewRat returns a new Rat with the value a/b.
func NewRat(a, b int64) *Rat { return new(Rat).SetFrac64(a, b) }

func (z *Rat) under() *Int {
	if z.bottom.Sign() == 0 {
		return one
	}
	return &z.bottom
}

// Num returns the numerator, which has the sign. It is not a copy.
func (z *Rat) Num() *Int { return &z.top }

// Denom returns the denominator, which is positive. Once z has been set, it is not a copy.
func (z *Rat) Denom() *Int {
	if z.bottom.Sign() == 0 {
		return NewInt(1)
	}
	return &z.bottom
}

// SetFrac sets z to a/b. It panics if b is zero.
func (z *Rat) SetFrac(a, b *Int) *Rat {
	if b.Sign() == 0 {
		panic("division by zero")
	}
	var common, top Int
	common.GCD(nil, nil, a, b).negative = b.negative
	top.Quo(a, &common)
	z.bottom.Quo(b, &common)
	z.top = top
	return z
}

// SetFrac64 sets z to a/b. It panics if b is zero.
func (z *Rat) SetFrac64(a, b int64) *Rat { return z.SetFrac(NewInt(a), NewInt(b)) }

// SetInt sets z to x.
func (z *Rat) SetInt(x *Int) *Rat {
	z.top.Set(x)
	z.bottom.SetInt64(1)
	return z
}

// SetInt64 sets z to x.
func (z *Rat) SetInt64(x int64) *Rat { return z.SetInt(z.top.SetInt64(x)) }

// SetUint64 sets z to x.
func (z *Rat) SetUint64(x uint64) *Rat { return z.SetInt(z.top.SetUint64(x)) }

// Set sets z to x.
func (z *Rat) Set(x *Rat) *Rat {
	z.top.Set(&x.top)
	z.bottom.Set(x.under())
	return z
}

// powerOfFive returns 5^n, or 1 if n is negative.
func powerOfFive(n int) *Int { return new(Int).Exp(NewInt(5), NewInt(int64(n)), nil) }

// setScaled sets z to mantissa × 2^twos × 5^fives, and may change mantissa.
func (z *Rat) setScaled(mantissa *Int, twos, fives int) *Rat {
	power := func(twos, fives int) *Int {
		p := powerOfFive(fives)
		return p.Lsh(p, uint(max(twos, 0)))
	}
	return z.SetFrac(mantissa.Mul(mantissa, power(twos, fives)), power(-twos, -fives))
}

// SetFloat64 sets z to exactly f. It returns nil if f is not finite.
func (z *Rat) SetFloat64(f float64) *Rat {
	if f-f != 0 {
		return nil
	}
	fraction, twos := math.Frexp(f)
	return z.setScaled(NewInt(int64(fraction*(1<<53))), twos-53, 0)
}

// nearestFloat rounds top/bottom to so many bits, of which none is below 2^least, and to an infinity
// from 2^limit.
func nearestFloat(top, bottom *Int, precision, least, limit int) (float64, Accuracy) {
	var mantissa, rest, divisor Int
	exponent := max(top.BitLen()-bottom.BitLen()-precision, least)
	for ; ; exponent++ {
		mantissa.Lsh(mantissa.Abs(top), uint(max(-exponent, 0)))
		if mantissa.QuoRem(&mantissa, divisor.Lsh(bottom, uint(max(exponent, 0))), &rest); mantissa.BitLen() <= precision {
			break
		}
	}
	n, accuracy := mantissa.Int64(), Accuracy(-rest.Sign())
	if int64(rest.Lsh(&rest, 1).Cmp(&divisor))+n&1 > 0 {
		n, accuracy = n+1, Above
	}
	f := math.Ldexp(float64(n), exponent)
	if f >= math.Ldexp(1, limit) {
		f, accuracy = math.Inf(1), Above
	}
	if top.negative {
		return -f, -accuracy
	}
	return f, accuracy
}

// Float64 returns the nearest float, and whether that is exactly z.
func (z *Rat) Float64() (f float64, exact bool) {
	f, accuracy := nearestFloat(&z.top, z.under(), 53, -1074, 1024)
	return f, accuracy == Exact
}

// Float32 returns the nearest float, and whether that is exactly z.
func (z *Rat) Float32() (f float32, exact bool) {
	wide, accuracy := nearestFloat(&z.top, z.under(), 24, -149, 128)
	return float32(wide), accuracy == Exact
}

// Sign returns -1, 0 or +1.
func (z *Rat) Sign() int { return z.top.Sign() }

// IsInt reports whether the denominator is 1.
func (z *Rat) IsInt() bool { return z.under().Cmp(one) == 0 }

// cross returns the numerator of x over the product of the denominators.
func cross(x, y *Rat) *Int { return new(Int).Mul(&x.top, y.under()) }

func bottoms(x, y *Rat) *Int { return new(Int).Mul(x.under(), y.under()) }

// Cmp returns -1, 0 or +1 as z is less than, equal to or greater than y.
func (z *Rat) Cmp(y *Rat) int { return cross(z, y).Cmp(cross(y, z)) }

// Abs sets z to |x|.
func (z *Rat) Abs(x *Rat) *Rat {
	z.Set(x).top.Abs(&z.top)
	return z
}

// Neg sets z to -x.
func (z *Rat) Neg(x *Rat) *Rat {
	z.Set(x).top.Neg(&z.top)
	return z
}

// Inv sets z to 1/x. It panics if x is zero.
func (z *Rat) Inv(x *Rat) *Rat { return z.SetFrac(x.under(), &x.top) }

// Add sets z to x + y.
func (z *Rat) Add(x, y *Rat) *Rat {
	return z.SetFrac(new(Int).Add(cross(x, y), cross(y, x)), bottoms(x, y))
}

// Sub sets z to x - y.
func (z *Rat) Sub(x, y *Rat) *Rat {
	return z.SetFrac(new(Int).Sub(cross(x, y), cross(y, x)), bottoms(x, y))
}

// Mul sets z to x × y.
func (z *Rat) Mul(x, y *Rat) *Rat { return z.SetFrac(new(Int).Mul(&x.top, &y.top), bottoms(x, y)) }

// Quo sets z to x / y. It panics if y is zero.
func (z *Rat) Quo(x, y *Rat) *Rat { return z.SetFrac(cross(x, y), cross(y, x)) }

// String returns z as "a/b".
func (z *Rat) String() string { return z.top.String() + "/" + z.under().String() }

// RatString is String without a "/1".
func (z *Rat) RatString() string { return strings.TrimSuffix(z.String(), "/1") }

// FloatString returns z with prec digits after the point. A tie rounds away from zero.
func (z *Rat) FloatString(prec int) string {
	prec = max(prec, 0)
	scaled, rest := new(Int).Exp(NewInt(10), NewInt(int64(prec)), nil), new(Int)
	scaled.QuoRem(scaled.Abs(scaled.Mul(scaled, &z.top)), z.under(), rest)
	if rest.Lsh(rest, 1).Cmp(z.under()) >= 0 {
		scaled.Add(scaled, one)
	}
	text := scaled.String()
	if text = strings.Repeat("0", max(prec+1-len(text), 0)) + text; prec > 0 {
		text = text[:len(text)-prec] + "." + text[len(text)-prec:]
	}
	if z.top.negative {
		return "-" + text
	}
	return text
}

// FloatPrec returns how many digits after the point do not repeat, and whether there are no more.
func (z *Rat) FloatPrec() (n int, exact bool) {
	twos := z.under().TrailingZeroBits()
	inBaseFive := new(Int).Rsh(z.under(), twos).Text(5)
	others := strings.TrimRight(inBaseFive, "0")
	return max(int(twos), len(inBaseFive)-len(others)), others == "1"
}

// SetString sets z to a fraction "a/b" or to a float's literal. It returns nil and false if s is neither.
func (z *Rat) SetString(s string) (*Rat, bool) {
	top, bottom, isFraction := strings.Cut(s, "/")
	if !isFraction {
		l, ok := parseLiteral(s, 0)
		if !ok {
			return nil, false
		}
		return z.setScaled(new(Int).assign(l.negative, l.mantissa), l.twos, l.fives), true
	}
	a, okA := new(Int).SetString(top, 0)
	b, okB := new(Int).SetString(bottom, 0)
	if !okA || !okB || b.Sign() <= 0 || bottom[0] == '+' {
		return nil, false
	}
	return z.SetFrac(a, b), true
}

// Scan implements fmt.Scanner, with the verbs of a float.
func (z *Rat) Scan(s fmt.ScanState, ch rune) error {
	token, err := s.Token(true, func(r rune) bool { return strings.ContainsRune("+-/0123456789.eE", r) })
	if err != nil {
		return err
	}
	if !strings.ContainsRune("efgEFGv", ch) {
		return errors.New("Rat.Scan: invalid verb")
	}
	if _, ok := z.SetString(string(token)); !ok {
		return errors.New("Rat.Scan: invalid syntax")
	}
	return nil
}

// AppendText appends RatString.
func (z *Rat) AppendText(b []byte) ([]byte, error) { return append(b, z.RatString()...), nil }

// MarshalText returns RatString.
func (z *Rat) MarshalText() (text []byte, err error) { return z.AppendText(nil) }

// UnmarshalText is SetString with an error.
func (z *Rat) UnmarshalText(text []byte) error {
	if _, ok := z.SetString(string(text)); !ok {
		return fmt.Errorf("math/big: cannot unmarshal %q into a *big.Rat", text)
	}
	return nil
}
