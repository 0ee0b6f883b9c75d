package math

import (
	"internal/abi"
	"internal/cpu"
	"math/bits"
)

// The functions in this file are exact, or round once.

// unpack returns |f| as mantissa × 2^exponent with a mantissa of 53 bits. f is finite and not zero.
func unpack(f float64) (mantissa uint64, exponent int) {
	raw := Float64bits(Abs(f))
	if field := int(raw >> fractionBits); field != 0 {
		return raw&fractionMask | 1<<fractionBits, field - bias - fractionBits
	}
	shift := bits.LeadingZeros64(raw) - (63 - fractionBits)
	return raw << shift, 1 - bias - fractionBits - shift
}

// powerOfTwo returns 2^n, which must be a normal number.
func powerOfTwo(n int) float64 { return Float64frombits(uint64(n+bias) << fractionBits) }

// Frexp returns f as frac × 2^exp, with ½ ≤ |frac| < 1 if f is finite and not zero.
func Frexp(f float64) (frac float64, exp int) {
	if f == 0 || !isFinite(f) {
		return f, 0
	}
	mantissa, exponent := unpack(f)
	return Copysign(Float64frombits(mantissa+(bias-2)<<fractionBits), f), exponent + fractionBits + 1
}

// Ldexp returns frac × 2^exp.
func Ldexp(frac float64, exp int) float64 {
	if -bias < exp && exp <= bias {
		return frac * powerOfTwo(exp)
	}
	// Two steps, of which only the second can round.
	frac, own := Frexp(frac)
	exp = clamp(clamp(exp, 4000)+own, 2000)
	return frac * powerOfTwo(exp/2) * powerOfTwo(exp-exp/2)
}

func clamp(n, limit int) int { return min(max(n, -limit), limit) }

// Ilogb returns the exponent of x's leading bit, MinInt32 for zero, and MaxInt32 if x is not finite.
func Ilogb(x float64) int {
	if x == 0 {
		return MinInt32
	}
	if !isFinite(x) {
		return MaxInt32
	}
	_, exponent := unpack(x)
	return exponent + fractionBits
}

// Logb returns the exponent of x's leading bit, as a float.
func Logb(x float64) float64 {
	if x == 0 {
		return Inf(-1)
	}
	if !isFinite(x) {
		return Abs(x)
	}
	return float64(Ilogb(x))
}

// Mod returns what is left of x after taking y from it a whole number of times. It has x's sign.
func Mod(x, y float64) float64 {
	if !isFinite(x) || y == 0 || y != y {
		return NaN()
	}
	if Abs(x) < Abs(y) {
		return x
	}
	rest, exponent := unpack(x)
	divisor, last := unpack(y)
	for {
		step := min(exponent-last, 63)
		_, rest = bits.Div64(rest>>(64-step), rest<<step, divisor)
		if exponent -= step; exponent == last {
			return Copysign(Ldexp(float64(int64(rest)), last), x)
		}
	}
}

// Remainder returns x - n × y, where n is x/y rounded to the nearest integer and a tie to the even one.
func Remainder(x, y float64) float64 {
	y = Abs(y)
	rest := Abs(Mod(x, 2*y))
	for tieGoesOn := false; rest > y-rest || tieGoesOn && rest == y-rest; tieGoesOn = true {
		rest -= y
	}
	return timesSign(rest, x)
}

// FMA returns x × y + z, rounded once.
func FMA(x, y, z float64) float64 {
	if cpu.Has(cpu.FMA) {
		return abi.FusedMultiplyAdd(x, y, z)
	}
	return fuseInSoftware(x, y, z)
}

// wide is ±(hi, lo) × 2^exponent.
type wide struct {
	hi, lo   uint64
	exponent int
	negative bool
}

// rescale raises the exponent, and sets the lowest bit if that drops any.
func (w *wide) rescale(exponent int) {
	for shift := min(exponent-w.exponent, 128); shift > 0; shift -= 63 {
		step := min(shift, 63)
		w.hi, w.lo = w.hi>>step, w.hi<<(64-step)|w.lo>>step|min(w.lo<<(64-step), 1)
	}
	w.exponent = exponent
}

func fuseInSoftware(x, y, z float64) float64 {
	switch {
	case !isFinite(x) || !isFinite(y) || x == 0 || y == 0:
		return x*y + z
	case !isFinite(z):
		return z
	case z == 0:
		return x * y
	}
	mx, ex := unpack(x)
	my, ey := unpack(y)
	mz, ez := unpack(z)
	hi, lo := bits.Mul64(mx<<10, my<<10)
	a := wide{hi, lo, ex + ey - 20, (x < 0) != (y < 0)}
	b := wide{mz << 9, 0, ez - 73, z < 0}
	common := max(a.exponent, b.exponent)
	a.rescale(common)
	b.rescale(common)
	if a.hi < b.hi || a.hi == b.hi && a.lo < b.lo {
		a, b = b, a
	}
	var carry uint64
	if a.negative == b.negative {
		a.lo, carry = bits.Add64(a.lo, b.lo, 0)
		a.hi += b.hi + carry
	} else {
		a.lo, carry = bits.Sub64(a.lo, b.lo, 0)
		a.hi -= b.hi + carry
	}
	length := bits.Len64(a.lo)
	if a.hi != 0 {
		length = 64 + bits.Len64(a.hi)
	} else if a.lo == 0 {
		return 0
	}
	// Keep two bits more than fit, and round those off.
	if kept := max(common+length-fractionBits-1, 1-bias-fractionBits); kept > common {
		if kept == common+1 {
			a.lo, a.exponent = a.lo<<1, common-1
		}
		a.rescale(kept - 2)
		a.lo, a.exponent = (a.lo+1+a.lo>>2&1)>>2, kept
	}
	if a.negative {
		return -Ldexp(float64(a.lo), a.exponent)
	}
	return Ldexp(float64(a.lo), a.exponent)
}
