package math

import "internal/abi"

// Interpreters call this for their % operator. Go's version finds one bit of the quotient in each round, and this
// divides the significands as integers. Both are exact.
func mod(x, y float64) float64 {
	const unit = 1 << shift
	xBits, yBits := Float64bits(x), Float64bits(y)
	xExponent, yExponent := xBits>>shift&mask, yBits>>shift&mask
	if xExponent == mask || yExponent == mask || yExponent <= shift { // The result may be NaN, or subnormal.
		return replaced_mod(x, y)
	}
	if xExponent < yExponent {
		return x
	}
	rest, divisor := xBits%unit+unit, yBits%unit+unit
	if rest >= divisor {
		rest -= divisor
	}
	for left := xExponent - yExponent; left > 0; {
		step := (left-1)%63 + 1
		_, rest = abi.Div64(rest>>(64-step), rest<<step, divisor)
		left -= step
	}
	return Copysign(float64(int64(rest))*Float64frombits((yExponent-shift)<<shift), x)
}
