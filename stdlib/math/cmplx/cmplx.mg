// Package cmplx has functions of complex numbers. Those with a branch cut follow William Kahan's "Branch
// Cuts for Complex Elementary Functions", so the sign of a zero says which side is meant.
package cmplx

import "math"

// Inf returns a number whose parts are both infinite.
func Inf() complex128 { return complex(math.Inf(1), math.Inf(1)) }

// NaN returns a number whose parts are both NaN.
func NaN() complex128 { return complex(math.NaN(), math.NaN()) }

// IsInf reports whether either part is infinite.
func IsInf(x complex128) bool { return math.IsInf(real(x), 0) || math.IsInf(imag(x), 0) }

// IsNaN reports whether either part is NaN, and neither is infinite.
func IsNaN(x complex128) bool { return x != x && !IsInf(x) }

// Conj returns the conjugate of x.
func Conj(x complex128) complex128 { return complex(real(x), -imag(x)) }

// Abs returns the distance of x from zero.
func Abs(x complex128) float64 { return math.Hypot(real(x), imag(x)) }

// Phase returns the angle of x, from -π to π.
func Phase(x complex128) float64 { return math.Atan2(imag(x), real(x)) }

// Polar returns Abs(x) and Phase(x).
func Polar(x complex128) (r, θ float64) { return Abs(x), Phase(x) }

// Rect returns the number at distance r and angle θ.
func Rect(r, θ float64) complex128 {
	sin, cos := math.Sincos(θ)
	return complex(r*cos, r*sin)
}

// turn and turnBack multiply by i and -i, exactly.
func turn(x complex128) complex128     { return complex(-imag(x), real(x)) }
func turnBack(x complex128) complex128 { return complex(imag(x), -real(x)) }

// times multiplies, except that a zero b wins against an infinity or a NaN.
func times(a, b float64) float64 {
	if b == 0 {
		a = math.Copysign(1, a)
	}
	return a * b
}

// Exp returns e^x.
func Exp(x complex128) complex128 {
	sin, cos := math.Sincos(imag(x))
	switch r := math.Exp(real(x)); {
	case sin != sin && math.IsInf(real(x), -1):
		return complex(0, math.Copysign(0, imag(x)))
	case sin != sin && math.IsInf(real(x), 1):
		return complex(r, sin)
	default:
		return complex(r*cos, times(r, sin))
	}
}

// Log returns the natural logarithm of x.
func Log(x complex128) complex128 { return complex(math.Log(Abs(x)), Phase(x)) }

// Log10 returns the decimal logarithm of x.
func Log10(x complex128) complex128 { return complex(math.Log10(Abs(x)), math.Log10E*Phase(x)) }

// Pow returns x^y.
func Pow(x, y complex128) complex128 {
	if x != 0 {
		r, θ := Polar(x)
		if imag(y) == 0 {
			return Rect(math.Pow(r, real(y)), real(y)*θ)
		}
		return Rect(math.Pow(r, real(y))*math.Exp(-imag(y)*θ), real(y)*θ+imag(y)*math.Log(r))
	}
	switch {
	case IsNaN(y):
		return NaN()
	case real(y) < 0 && imag(y) != 0:
		return Inf()
	}
	return complex(math.Pow(0, real(y)), 0)
}

// Sqrt returns the square root of x whose real part is not negative.
func Sqrt(x complex128) complex128 {
	a, b := real(x), imag(x)
	if math.IsInf(b, 0) {
		return complex(math.Inf(1), b)
	}
	if x == 0 {
		return complex(0, b)
	}
	scale := 0x1p27 // So that the sum below neither overflows nor loses digits.
	if math.Abs(a) > 4 || math.Abs(b) > 4 {
		scale = 0.5
	}
	a, b = a*scale*scale, b*scale*scale
	larger := math.Sqrt(math.Hypot(a, b)/2 + math.Abs(a)/2)
	smaller := math.Abs(b/larger/2) / scale
	switch larger /= scale; {
	case a == 0:
		smaller = larger
	case a < 0:
		larger, smaller = smaller, larger
	}
	return complex(larger, math.Copysign(smaller, b))
}

// Sinh returns the hyperbolic sine of x.
func Sinh(x complex128) complex128 {
	sin, cos := math.Sincos(imag(x))
	return complex(times(cos, math.Sinh(real(x))), times(math.Cosh(real(x)), sin))
}

// Cosh returns the hyperbolic cosine of x.
func Cosh(x complex128) complex128 {
	sin, cos := math.Sincos(imag(x))
	return complex(cos*math.Cosh(real(x)), times(math.Sinh(real(x)), sin))
}

// Tanh returns the hyperbolic tangent of x.
func Tanh(x complex128) complex128 {
	sin, cos := math.Sincos(imag(x))
	if math.Abs(real(x)) > 300 {
		return complex(math.Copysign(1, real(x)), times(4*sin*cos, math.Exp(-2*math.Abs(real(x)))))
	}
	sinh := math.Sinh(real(x))
	denominator := cos*cos + sinh*sinh
	return complex(sinh*math.Cosh(real(x))/denominator, sin*cos/denominator)
}

// Sin returns the sine of x.
func Sin(x complex128) complex128 { return turnBack(Sinh(turn(x))) }

// Cos returns the cosine of x.
func Cos(x complex128) complex128 { return Cosh(turn(x)) }

// Tan returns the tangent of x.
func Tan(x complex128) complex128 { return turnBack(Tanh(turn(x))) }

// Cot returns the cotangent of x.
func Cot(x complex128) complex128 {
	if x == 0 {
		return Inf()
	}
	return 1 / Tan(x)
}

// roots returns the square roots of 1-x and 1+x, keeping the sign of a zero.
func roots(x complex128) (below, above complex128) {
	return Sqrt(complex(1-real(x), -imag(x))), Sqrt(complex(1+real(x), imag(x)))
}

// Asin returns the inverse sine of x.
func Asin(x complex128) complex128 {
	p, q := roots(x)
	return complex(math.Atan2(real(x), real(p*q)), math.Asinh(imag(Conj(p)*q)))
}

// Acos returns the inverse cosine of x.
func Acos(x complex128) complex128 {
	p, q := roots(x)
	return complex(2*math.Atan2(real(p), real(q)), math.Asinh(imag(Conj(q)*p)))
}

// Atan returns the inverse tangent of x.
func Atan(x complex128) complex128 { return turnBack(Atanh(turn(x))) }

// Asinh returns the inverse hyperbolic sine of x.
func Asinh(x complex128) complex128 { return turnBack(Asin(turn(x))) }

// Acosh returns the inverse hyperbolic cosine of x.
func Acosh(x complex128) complex128 {
	w := Acos(x)
	return complex(math.Abs(imag(w)), math.Copysign(real(w), imag(x)))
}

// Atanh returns the inverse hyperbolic tangent of x.
func Atanh(x complex128) complex128 {
	a, b := math.Abs(real(x)), imag(x)
	if Abs(x) > 0x1p500 {
		return complex(math.Copysign(real(1/x), real(x)), math.Copysign(math.Pi/2, b))
	}
	re := math.Log1p(4*a/((1-a)*(1-a)+b*b)) / 4
	return complex(math.Copysign(re, real(x)), math.Atan2(2*b, (1-a)*(1+a)-b*b)/2)
}
