package runtime

import "internal/abi"

const (
	signBit      = 1 << 63
	infinityBits = 0x7ff << 52
)

func isInfinite(f float64) bool { return abi.BitCast[uint64](f)&^signBit == infinityBits }

func isFinite(f float64) bool { return f-f == 0 }

func withSignOf(magnitude, sign float64) float64 {
	return abi.BitCast[float64](abi.BitCast[uint64](magnitude) | abi.BitCast[uint64](sign)&signBit)
}

// direction shrinks an infinity to one and anything else to zero, keeping the sign.
func direction(f float64) float64 {
	if isInfinite(f) {
		return withSignOf(1, f)
	}
	return withSignOf(0, f)
}

// divideComplex uses Smith's method, which scales by the divisor's larger part to avoid overflow.
//
//mgo:export
func divideComplex(x, y complex128) complex128 {
	a, b, c, d := real(x), imag(x), real(y), imag(y)
	var re, im float64
	if abi.Abs(c) >= abi.Abs(d) {
		ratio := d / c
		scale := c + ratio*d
		re, im = (a+b*ratio)/scale, (b-a*ratio)/scale
	} else {
		ratio := c / d
		scale := d + ratio*c
		re, im = (a*ratio+b)/scale, (b*ratio-a)/scale
	}
	if re == re || im == im {
		return complex(re, im)
	}

	// Some quotients that came out as NaN are infinities or zeros, by annex G of the C standard.
	infinity := abi.BitCast[float64](uint64(infinityBits))
	var scale float64
	switch {
	case y == 0 && (a == a || b == b):
		return complex(withSignOf(infinity, c)*a, withSignOf(infinity, c)*b)
	case (isInfinite(a) || isInfinite(b)) && isFinite(c) && isFinite(d):
		a, b, scale = direction(a), direction(b), infinity
	case (isInfinite(c) || isInfinite(d)) && isFinite(a) && isFinite(b):
		c, d, scale = direction(c), direction(d), 0
	default:
		return complex(re, im)
	}
	return complex(scale*(a*c+b*d), scale*(b*c-a*d))
}
