package math

import (
	"internal/abi"
	"internal/cpu"
)

// ln 2 in two parts. The first has so few bits that its product with an exponent is exact.
const ln2High, ln2Low = 6.93147180369123816490e-01, 1.90821492927058770002e-10

const greatestLog = 7.09782712893383973096e+02

// Exp returns e^x.
func Exp(x float64) float64 {
	switch {
	case x != x:
		return x
	case x > greatestLog:
		return Inf(1)
	case x < -750:
		return 0
	case cpu.Has(cpu.FMA):
		return exponential(x, func(a, b, c float64) float64 { return abi.FusedMultiplyAdd(a, b, c) })
	}
	return exponential(x, func(a, b, c float64) float64 { return a*b + c })
}

// exponential is Naoki Shibata's method: take out a power of two, sum the series of e^r - 1 for a
// sixteenth of the rest, and double the argument four times.
//
//mgo:inline
func exponential(x float64, multiplyAdd func(a, b, c float64) float64) float64 {
	const high, low = 0.69314718055966295651160180568695068359375, 0.28235290563031577122588448175013436025525412068e-12
	twos := RoundToEven(x * Log2E)
	r := multiplyAdd(twos, -low, multiplyAdd(twos, -high, x)) / 16
	sum := 1.0 / 40320
	for _, coefficient := range [...]float64{1.0 / 5040, 1.0 / 720, 1.0 / 120, 1.0 / 24, 1.0 / 6, 1.0 / 2, 1} {
		sum = multiplyAdd(sum, r, coefficient)
	}
	r *= sum
	for range 3 {
		r *= r + 2
	}
	return Ldexp(multiplyAdd(r, r+2, 1), int(twos))
}

// Exp2 returns 2^x. (FDLIBM)
func Exp2(x float64) float64 {
	switch {
	case x != x:
		return x
	case x >= 1024:
		return Inf(1)
	case x < -1074:
		return 0
	}
	twos := Trunc(x + Copysign(0.5, x))
	high, low := (x-twos)*ln2High, (twos-x)*ln2Low
	r := high - low
	c := r - r*r*polynomial(r*r, 1.66666666666666657415e-01, -2.77777777770155933842e-03,
		6.61375632143793436117e-05, -1.65339022054652515390e-06, 4.13813679705723846039e-08)
	return Ldexp(1-(low-r*c/(2-c)-high), int(twos))
}

// Expm1 returns e^x - 1, accurately even near zero. (FDLIBM)
func Expm1(x float64) float64 {
	switch {
	case x != x || Abs(x) < 0x1p-54:
		return x
	case x >= greatestLog:
		return Inf(1)
	case x <= -56*Ln2:
		return -1
	}
	twos, r, lost := 0, x, 0.0
	if Abs(x) > Ln2/2 {
		twos = int(Log2E*x + Copysign(0.5, x))
		high, low := x-float64(twos)*ln2High, float64(twos)*ln2Low
		r = high - low
		lost = high - r - low
	}
	halfSquare := r * (r / 2)
	p := polynomial(halfSquare, 1, -3.33333333333331316428e-02, 1.58730158725481460165e-03,
		-7.93650757867487942473e-05, 4.00821782732936239552e-06, -2.01099218183624371326e-07)
	t := 3 - p*(r/2)
	e := halfSquare * ((p - t) / (6 - r*t))
	if twos == 0 {
		return r - (r*e - halfSquare)
	}
	// Now e^r - 1 is r - e. Each case subtracts the 1 where that loses least.
	e = r*(e-lost) - lost - halfSquare
	switch {
	case twos == -1:
		return (r-e)/2 - 0.5
	case twos == 1 && r < -0.25:
		return -2 * (e - (r + 0.5))
	case twos == 1:
		return 1 + 2*(r-e)
	case twos < 0 || twos > 56:
		return Ldexp(1-(e-r), twos) - 1
	case twos < 20:
		return Ldexp(1-powerOfTwo(-twos)-(e-r), twos)
	}
	return Ldexp(r-(e+powerOfTwo(-twos))+1, twos)
}

// The series of the logarithm, in the square of f/(2+f). (FDLIBM)
const (
	log1, log2, log3 = 6.666666666666735130e-01, 3.999999999940941908e-01, 2.857142874366239149e-01
	log4, log5, log6 = 2.222219843214978396e-01, 1.818357216161805012e-01, 1.531383769920937332e-01
	log7             = 1.479819860511658591e-01
)

// Log returns the natural logarithm of x. (FDLIBM)
func Log(x float64) float64 {
	switch {
	case x > 0 && x <= MaxFloat64:
	case x == 0:
		return Inf(-1)
	case x < 0:
		return NaN()
	default:
		return x
	}
	// Write x as (1+f) × 2^twos, with 1+f between √½ and √2.
	const rootOfTwo = 0x16A09E667F3BCD
	mantissa, exponent := unpack(x)
	halve := (rootOfTwo - 1 - mantissa) >> 63
	f := Float64frombits(mantissa+(bias-1-halve)<<fractionBits) - 1
	twos := float64(exponent + fractionBits + int(halve))
	s := f / (2 + f)
	s2 := s * s
	s4 := s2 * s2
	series := s2*polynomial(s4, log1, log3, log5, log7) + s4*polynomial(s4, log2, log4, log6)
	return assembleLog(twos, f, s, series, twos*ln2Low)
}

func assembleLog(twos, f, s, series, correction float64) float64 {
	halfSquare := f / 2 * f
	return twos*ln2High - (halfSquare - (s*(halfSquare+series) + correction) - f)
}

// Log1p returns the logarithm of 1 + x, accurately even near zero. (FDLIBM)
func Log1p(x float64) float64 {
	switch {
	case x <= -1 || !isFinite(x):
		return Log(1 + x)
	case Abs(x) < 0x1p-54:
		return x
	case Abs(x) < 0x1p-29:
		return x - x*x/2
	}
	twos, f, lost := 0, x, 0.0
	if x <= Sqrt2/2-1 || x >= Sqrt2-1 {
		sum := x
		if x < 0x1p53 {
			if sum = 1 + x; sum >= 2 {
				lost = (1 - (sum - x)) / sum
			} else {
				lost = (x - (sum - 1)) / sum
			}
		}
		if f, twos = Frexp(sum); f < Sqrt2/2 {
			f, twos = 2*f, twos-1
		}
		if f--; twos == 0 {
			lost = 0
		}
	}
	s := f / (2 + f)
	series := s * s * polynomial(s*s, log1, log2, log3, log4, log5, log6, log7)
	return assembleLog(float64(twos), f, s, series, float64(twos)*ln2Low+lost)
}

// Log2 returns the binary logarithm of x, which is exact for a power of two.
func Log2(x float64) float64 {
	fraction, twos := Frexp(x)
	if fraction == 0.5 {
		return float64(twos - 1)
	}
	return Log(fraction)*Log2E + float64(twos)
}

// Log10 returns the decimal logarithm of x.
func Log10(x float64) float64 { return Log(x) * Log10E }

// Sinh returns the hyperbolic sine of x. Near zero it is Hart and Cheney's approximation 2029.
func Sinh(x float64) float64 {
	if a := Abs(x); a > 0.5 {
		e := Exp(a)
		return Copysign((e-1/e)/2, x)
	}
	return x * polynomial(x*x, -0.6307673640497716991184787251e+6, -0.8991272022039509355398013511e+5,
		-0.2894211355989563807284660366e+4, -0.2630563213397497062819489e+2) /
		polynomial(x*x, -0.6307673640497716991212077277e+6, 0.1521517378790019070696485176e+5,
			-0.173678953558233699533450911e+3, 1)
}

// Cosh returns the hyperbolic cosine of x.
func Cosh(x float64) float64 {
	e := Exp(Abs(x))
	return (e + 1/e) / 2
}

// Tanh returns the hyperbolic tangent of x. (Cephes)
func Tanh(x float64) float64 {
	if x == 0 {
		return x
	}
	if Abs(x) >= 0.625 {
		return Copysign(1-2/(Exp(2*Abs(x))+1), x)
	}
	s := x * x
	return x + x*s*polynomial(s, -1.61468768441708447952e3, -9.92877231001918586564e1, -9.64399179425052238628e-1)/
		polynomial(s, 4.84406305325125486048e3, 2.23548839060100448583e3, 1.12811678491632931402e2, 1)
}

// Asinh returns the inverse hyperbolic sine of x. (FDLIBM)
func Asinh(x float64) float64 {
	a := Abs(x)
	switch {
	case a > 0x1p28:
		a = Log(a) + Ln2
	case a > 2:
		a = Log(2*a + 1/(Sqrt(a*a+1)+a))
	case a >= 0x1p-28:
		a = Log1p(a + a*a/(1+Sqrt(1+a*a)))
	}
	return Copysign(a, x)
}

// Acosh returns the inverse hyperbolic cosine of x. (FDLIBM)
func Acosh(x float64) float64 {
	switch {
	case x >= 0x1p28:
		return Log(x) + Ln2
	case x > 2:
		return Log(2*x - 1/(x+Sqrt(x*x-1)))
	case x >= 1:
		t := x - 1
		return Log1p(t + Sqrt(2*t+t*t))
	}
	return NaN()
}

// Atanh returns the inverse hyperbolic tangent of x. (FDLIBM)
func Atanh(x float64) float64 {
	a := Abs(x)
	switch {
	case a >= 0.5:
		a = Log1p(2*a/(1-a)) / 2
	case a >= 0x1p-28:
		a = Log1p(2*a+2*a*a/(1-a)) / 2
	}
	return Copysign(a, x)
}
