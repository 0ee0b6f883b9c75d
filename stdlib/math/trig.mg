package math

import "math/bits"

// reduce writes x ≥ 0 as quarters × π/2 + r, with |r| ≤ π/4. Only the last two bits of quarters count.
func reduce(x float64) (quarters uint64, r float64) {
	if x >= 1<<29 {
		return reduceLarge(x)
	}
	// Cody and Waite's method: π/4 in three parts, whose products with the count are nearly exact.
	eighths := (int64(x*(4/Pi)) + 1) &^ 1
	n := float64(eighths)
	return uint64(eighths / 2), x - n*7.85398125648498535156e-1 - n*3.77489470793079817668e-8 - n*2.69515142907905952645e-15
}

// fourOverPi holds the whole part of 4/π, and then its fraction.
var fourOverPi = [...]uint64{
	0x0000000000000001, 0x45f306dc9c882a53, 0xf84eafa3ea69bb81, 0xb6c52b3278872083,
	0xfca2c757bd778ac3, 0x6e48dc74849ba5c0, 0x0c925dd413a32439, 0xfc3bd63962534e7d,
	0xd1046bea5d768909, 0xd338e04d68befc82, 0x7323ac7306a673e9, 0x3908bf177bf25076,
	0x3ff12fffbc0b301f, 0xde5e2316b414da3e, 0xda6cfd9e4f96136e, 0x9e8c7ecd3cbfd45a,
	0xea4f758fd7cbe2f6, 0x7a0e73ef14a525d4, 0xd7f6bf623f1aba10, 0xac06608df8f6d757,
}

// reduceLarge is Payne and Hanek's method. Of x × 4/π, the early bits of the constant give only whole
// turns and the late ones too little to matter, so it multiplies by the 192 between.
func reduceLarge(x float64) (quarters uint64, r float64) {
	if !isFinite(x) {
		return 0, NaN()
	}
	mantissa, exponent := unpack(x)
	first := uint(exponent + 61)
	word := func(i uint) uint64 {
		return fourOverPi[first/64+i]<<(first%64) | fourOverPi[first/64+i+1]>>(64-first%64)
	}
	below, _ := bits.Mul64(word(2), mantissa)
	hi, lo := bits.Mul64(word(1), mantissa)
	lo, carry := bits.Add64(lo, below, 0)
	hi += word(0)*mantissa + carry

	eighths := hi >> 61
	hi, lo = hi<<3|lo>>61, lo<<3
	zeros := bits.LeadingZeros64(hi)
	fraction := Ldexp(float64((hi<<zeros|lo>>(64-zeros))>>11), -53-zeros)
	return (eighths + 1) / 2, (fraction - float64(eighths&1)) * (Pi / 4)
}

// sine returns the sine of quarters × π/2 + r. (Cephes)
func sine(quarters uint64, r float64) float64 {
	s := r * r
	var y float64
	if quarters&1 == 0 {
		y = r + r*s*polynomial(s, -1.66666666666666307295e-1, 8.33333333332211858878e-3, -1.98412698295895385996e-4,
			2.75573136213857245213e-6, -2.50507477628578072866e-8, 1.58962301576546568060e-10)
	} else {
		y = 1 - s/2 + s*s*polynomial(s, 4.16666666666665929218e-2, -1.38888888888730564116e-3, 2.48015872888517045348e-5,
			-2.75573141792967388112e-7, 2.08757008419747316778e-9, -1.13585365213876817300e-11)
	}
	return Float64frombits(Float64bits(y) ^ quarters>>1<<63)
}

// Sin returns the sine of x radians.
func Sin(x float64) float64 { return timesSign(sine(reduce(Abs(x))), x) }

// Cos returns the cosine of x radians.
func Cos(x float64) float64 {
	quarters, r := reduce(Abs(x))
	return sine(quarters+1, r)
}

// Sincos returns Sin(x) and Cos(x).
func Sincos(x float64) (sin, cos float64) {
	quarters, r := reduce(Abs(x))
	return timesSign(sine(quarters, r), x), sine(quarters+1, r)
}

// Tan returns the tangent of x radians. (Cephes)
func Tan(x float64) float64 {
	quarters, r := reduce(Abs(x))
	if s := r * r; s > 1e-14 {
		r += r * (s * polynomial(s, -1.79565251976484877988e7, 1.15351664838587416140e6, -1.30936939181383777646e4) /
			polynomial(s, -5.38695755929454629881e7, 2.50083801823357915839e7, -1.32089234440210967447e6,
				1.36812963470692954678e4, 1))
	}
	if quarters&1 == 1 {
		r = -1 / r
	}
	return timesSign(r, x)
}

// Atan returns the angle in radians whose tangent is x. (Cephes)
func Atan(x float64) float64 {
	const restOfHalfPi = 6.123233995736765886130e-17
	a := Abs(x)
	switch {
	case a > 1+Sqrt2:
		a = Pi/2 - smallAtan(1/a) + restOfHalfPi
	case a > 0.66:
		a = Pi/4 + smallAtan((a-1)/(a+1)) + restOfHalfPi/2
	default:
		a = smallAtan(a)
	}
	return timesSign(a, x)
}

func smallAtan(x float64) float64 {
	s := x * x
	return x + x*(s*polynomial(s, -6.485021904942025371773e+01, -1.228866684490136173410e+02, -7.500855792314704667340e+01,
		-1.615753718733365076637e+01, -8.750608600031904122785e-01)/
		polynomial(s, 1.945506571482613964425e+02, 4.853903996359136964868e+02, 4.328810604912902668951e+02,
			1.650270098316988542046e+02, 2.485846490142306297962e+01, 1))
}

// Atan2 returns the angle of the point (x, y), from -π to π.
func Atan2(y, x float64) float64 {
	slope := y / x
	switch {
	case x != x || y != y:
		return NaN()
	case y == 0:
		slope = 0
	case slope != slope:
		slope = Copysign(1, x) * Copysign(1, y)
	}
	angle := Atan(slope)
	if Signbit(x) {
		angle += Copysign(Pi, y)
	}
	return Copysign(angle, y)
}

// Asin returns the angle in radians whose sine is x.
func Asin(x float64) float64 {
	a, cosine := Abs(x), Sqrt(1-x*x)
	if a > 0.7 {
		return timesSign(Pi/2-Atan(cosine/a), x)
	}
	return Atan(x / cosine)
}

// Acos returns the angle in radians whose cosine is x.
func Acos(x float64) float64 { return Pi/2 - Asin(x) }
