package big

import (
	"cmp"
	"math"
)

// The limits of a Float.
const (
	MaxExp  = math.MaxInt32
	MinExp  = math.MinInt32
	MaxPrec = math.MaxUint32
)

// RoundingMode says what becomes of a result that has too many bits.
type RoundingMode byte

// The modes of IEEE 754.
const (
	ToNearestEven RoundingMode = iota
	ToNearestAway
	ToZero
	AwayFromZero
	ToNegativeInf
	ToPositiveInf
)

func (i RoundingMode) String() string {
	return [...]string{"ToNearestEven", "ToNearestAway", "ToZero", "AwayFromZero", "ToNegativeInf", "ToPositiveInf"}[i]
}

// ErrNaN is what an operation panics with where IEEE 754 would give NaN.
type ErrNaN struct{ message string }

func (err ErrNaN) Error() string { return err.message }

// Float is a binary float of any precision. An operation rounds its exact result to the receiver's
// precision and by its mode. A precision of zero is first raised to that of the operands.
type Float struct {
	precision          uint32
	mode               RoundingMode
	accuracy           Accuracy
	negative, infinite bool
	// A finite value is mantissa × 2^scale. The mantissa is odd or zero, and is never changed, so it may be shared.
	mantissa natural
	scale    int
}

func (z *Float) isZero() bool { return !z.infinite && len(z.mantissa) == 0 }

// exponent returns the e of a finite z for which ½ <= |z| / 2^e < 1, or 0 for zero.
func (z *Float) exponent() int { return z.scale + z.mantissa.bitLen() }

// signed returns z / 2^scale, which must be whole.
func (z *Float) signed(scale int) *Int {
	return new(Int).assign(z.negative, natural(nil).shiftLeft(z.mantissa, uint(z.scale-scale)))
}

func (z *Float) inherit(precision uint32) *Float {
	z.precision = cmp.Or(z.precision, precision)
	return z
}

// erring returns the accuracy of a result that is too far from zero, or too near.
func erring(negative, tooFar bool) Accuracy {
	if negative == tooFar {
		return Below
	}
	return Above
}

func (z *Float) setSpecial(negative, infinite bool) *Float {
	*z = Float{precision: z.precision, mode: z.mode, negative: negative, infinite: infinite}
	return z
}

// round sets z to ±mantissa × 2^scale, rounded.
func (z *Float) round(negative bool, mantissa natural, scale int) *Float {
	if z.setSpecial(negative, false); len(mantissa) == 0 {
		return z
	}
	m := &Int{magnitude: mantissa}
	if excess, zeros := m.BitLen()-int(z.precision), int(m.TrailingZeroBits()); excess > zeros {
		half := m.Bit(excess-1) == 1
		away := [...]bool{
			ToNearestEven: half && (zeros < excess-1 || m.Bit(excess) == 1), ToNearestAway: half,
			AwayFromZero: true, ToNegativeInf: negative, ToPositiveInf: !negative,
		}[z.mode]
		if m, scale = new(Int).Rsh(m, uint(excess)), scale+excess; away {
			m.Add(m, one)
		}
		z.accuracy = erring(negative, away)
	}
	zeros := m.TrailingZeroBits()
	z.mantissa, z.scale = natural(nil).shiftRight(m.magnitude, zeros), scale+int(zeros)
	if e := z.exponent(); e < MinExp || e > MaxExp {
		z.setSpecial(negative, e > 0).accuracy = erring(negative, e > 0)
	}
	return z
}

// roundAbove is round for a mantissa that is longer than the precision, and may have lost a fraction.
func (z *Float) roundAbove(negative bool, mantissa natural, scale int, lost bool) *Float {
	if lost {
		mantissa, scale = mantissa.scale(mantissa, 2, 1), scale-1
	}
	return z.round(negative, mantissa, scale)
}

func (z *Float) roundQuotient(negative bool, top, bottom natural, scale int) *Float {
	shift := max(int(z.precision)+2+bottom.bitLen()-top.bitLen(), 0)
	quotient, rest := natural(nil).divide(nil, natural(nil).shiftLeft(top, uint(shift)), bottom)
	return z.roundAbove(negative, quotient, scale-shift, len(rest) > 0)
}

// NewFloat returns a new Float with the value x and 53 bits. It panics if x is NaN.
func NewFloat(x float64) *Float {
	if x != x {
		panic(ErrNaN{"NewFloat(NaN)"})
	}
	return new(Float).SetFloat64(x)
}

// Prec returns the most bits that z's mantissa may have.
func (z *Float) Prec() uint { return uint(z.precision) }

// MinPrec returns the fewest bits that hold z exactly.
func (z *Float) MinPrec() uint { return uint(z.mantissa.bitLen()) }

// Mode returns how z is rounded.
func (z *Float) Mode() RoundingMode { return z.mode }

// Acc says how the last operation rounded z.
func (z *Float) Acc() Accuracy { return z.accuracy }

// SetMode sets how z is rounded from now on.
func (z *Float) SetMode(mode RoundingMode) *Float {
	z.mode, z.accuracy = mode, Exact
	return z
}

// SetPrec sets the precision, and rounds z to it.
func (z *Float) SetPrec(prec uint) *Float {
	if z.precision = uint32(min(prec, MaxPrec)); prec == 0 && len(z.mantissa) > 0 {
		z.setSpecial(z.negative, false).accuracy = erring(z.negative, false)
		return z
	}
	return z.Set(z)
}

// Copy gives z the value of x, with its precision, mode and accuracy.
func (z *Float) Copy(x *Float) *Float {
	*z = *x
	return z
}

// Set sets z to x.
func (z *Float) Set(x *Float) *Float {
	if z.inherit(x.precision); x.infinite {
		return z.SetInf(x.negative)
	}
	return z.round(x.negative, x.mantissa, x.scale)
}

// SetInf sets z to an infinity.
func (z *Float) SetInf(signbit bool) *Float { return z.setSpecial(signbit, true) }

// SetInt sets z to x. A precision of zero becomes at least 64, and enough.
func (z *Float) SetInt(x *Int) *Float {
	return z.inherit(uint32(max(x.BitLen(), 64))).round(x.negative, x.magnitude, 0)
}

// SetInt64 is SetInt for an int64.
func (z *Float) SetInt64(x int64) *Float { return z.SetInt(NewInt(x)) }

// SetUint64 is SetInt for a uint64.
func (z *Float) SetUint64(x uint64) *Float { return z.SetInt(new(Int).SetUint64(x)) }

// SetRat sets z to x. A precision of zero becomes at least 64, and enough for either part.
func (z *Float) SetRat(x *Rat) *Float {
	z.inherit(uint32(max(x.top.BitLen(), x.bottom.BitLen(), 64)))
	return z.roundQuotient(x.top.negative, x.top.magnitude, x.under().magnitude, 0)
}

// SetFloat64 sets z to x. A precision of zero becomes 53. It panics if x is NaN.
func (z *Float) SetFloat64(x float64) *Float {
	if z.inherit(53); x != x {
		panic(ErrNaN{"Float.SetFloat64(NaN)"})
	}
	if math.IsInf(x, 0) {
		return z.SetInf(x < 0)
	}
	fraction, twos := math.Frexp(x)
	return z.round(math.Signbit(x), NewInt(int64(fraction*(1<<53))).magnitude, twos-53)
}

// MantExp returns z's exponent, and unless mant is nil sets it to the mantissa, which is in [½, 1).
func (z *Float) MantExp(mant *Float) (exp int) {
	if exp = z.exponent(); mant != nil {
		mant.Copy(z).scale -= exp
	}
	return exp
}

// SetMantExp sets z to mant × 2^exp, with the precision and mode of mant.
func (z *Float) SetMantExp(mant *Float, exp int) *Float {
	if len(z.Copy(mant).mantissa) == 0 {
		return z
	}
	return z.round(z.negative, z.mantissa, z.scale+min(max(exp, -1<<40), 1<<40))
}

// Signbit reports whether z is negative, or negative zero.
func (z *Float) Signbit() bool { return z.negative }

// IsInf reports whether z is an infinity.
func (z *Float) IsInf() bool { return z.infinite }

// IsInt reports whether z is an integer.
func (z *Float) IsInt() bool { return !z.infinite && z.scale >= 0 }

// Sign returns -1, 0 or +1.
func (z *Float) Sign() int {
	if z.isZero() {
		return 0
	}
	return int(erring(z.negative, true))
}

// Rat returns z as a fraction, in out unless that is nil. An infinity gives nil.
func (z *Float) Rat(out *Rat) (*Rat, Accuracy) {
	if z.infinite {
		return nil, erring(z.negative, false)
	}
	return cmp.Or(out, new(Rat)).setScaled(z.signed(z.scale), z.scale, 0), Exact
}

// Int returns z rounded towards zero, in out unless that is nil. An infinity gives nil.
func (z *Float) Int(out *Int) (*Int, Accuracy) {
	switch out = cmp.Or(out, new(Int)); {
	case z.infinite:
		return nil, erring(z.negative, false)
	case z.IsInt():
		return out.Set(z.signed(0)), Exact
	}
	return out.assign(z.negative, out.magnitude.shiftRight(z.mantissa, uint(-z.scale))), erring(z.negative, false)
}

// Int64 is Int for an int64. What does not fit gives the nearest that does.
func (z *Float) Int64() (int64, Accuracy) {
	switch {
	case z.Cmp(NewFloat(math.MinInt64)) < 0:
		return math.MinInt64, Above
	case z.Cmp(NewFloat(1<<63)) >= 0:
		return math.MaxInt64, Below
	}
	n, accuracy := z.Int(nil)
	return n.Int64(), accuracy
}

// Uint64 is Int for a uint64. What does not fit gives the nearest that does.
func (z *Float) Uint64() (uint64, Accuracy) {
	switch {
	case z.Sign() < 0:
		return 0, Above
	case z.Cmp(NewFloat(1<<64)) >= 0:
		return math.MaxUint64, Below
	}
	n, accuracy := z.Int(nil)
	return n.Uint64(), accuracy
}

func (z *Float) nearest(precision, least, limit int) (float64, Accuracy) {
	sign := float64(erring(z.negative, true))
	switch {
	case z.infinite:
		return sign * math.Inf(1), Exact
	case z.isZero():
		return sign * 0, Exact
	}
	scale := min(max(z.exponent(), 2*least), 2*limit) - z.mantissa.bitLen() // Far out of range, all round alike.
	top := z.signed(z.scale - max(scale, 0))
	return nearestFloat(top, new(Int).Lsh(one, uint(max(-scale, 0))), precision, least, limit)
}

// Float64 returns the float that is nearest to z.
func (z *Float) Float64() (float64, Accuracy) { return z.nearest(53, -1074, 1024) }

// Float32 returns the float that is nearest to z.
func (z *Float) Float32() (float32, Accuracy) {
	f, accuracy := z.nearest(24, -149, 128)
	return float32(f), accuracy
}
