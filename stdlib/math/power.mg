package math

// Pow returns x^y.
func Pow(x, y float64) float64 {
	switch {
	case y == 0 || x == 1:
		return 1
	case x != x || y != y:
		return NaN()
	case x == 0 || !isFinite(x) || Abs(y) >= 0x1p63:
		return extremePower(x, y)
	case y == 0.5:
		return Sqrt(x)
	case y == -0.5:
		return 1 / Sqrt(x)
	}
	// The fraction of y, taken between -½ and ½, goes through the logarithm.
	whole, part := Modf(Abs(y))
	result := 1.0
	if part != 0 {
		if part > 0.5 {
			whole, part = whole+1, part-1
		}
		result = Exp(part * Log(x))
	}
	// The rest goes by squaring, with the exponents kept apart so that nothing overflows on the way.
	square, squareTwos := Frexp(x)
	twos := 0
	for n := int64(whole); n > 0; n >>= 1 {
		if clamp(squareTwos, 4096) != squareTwos {
			twos += squareTwos
			break
		}
		if n&1 == 1 {
			result, twos = result*square, twos+squareTwos
		}
		if square, squareTwos = square*square, 2*squareTwos; square < 0.5 {
			square, squareTwos = 2*square, squareTwos-1
		}
	}
	if y < 0 {
		return Ldexp(1/result, -twos)
	}
	return Ldexp(result, twos)
}

// extremePower handles the cases whose result can only be 0, 1 or an infinity.
func extremePower(x, y float64) float64 {
	if x == -1 {
		return 1
	}
	result := 0.0
	if (Abs(x) > 1) == (y > 0) {
		result = Inf(1)
	}
	if isOdd(y) {
		return Copysign(result, x)
	}
	return result
}

func isOdd(x float64) bool { return Abs(x)-2*Floor(Abs(x)/2) == 1 }

var (
	firstPowersOfTen = [...]float64{1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15,
		1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22, 1e23, 1e24, 1e25, 1e26, 1e27, 1e28, 1e29, 1e30, 1e31}
	sparsePowersOfTen = [...]float64{1e-320, 1e-288, 1e-256, 1e-224, 1e-192, 1e-160, 1e-128, 1e-96, 1e-64, 1e-32,
		1, 1e32, 1e64, 1e96, 1e128, 1e160, 1e192, 1e224, 1e256, 1e288}
)

// Pow10 returns 10^n.
func Pow10(n int) float64 {
	switch {
	case n > 308:
		return Inf(1)
	case n < -323:
		return 0
	case n < 0:
		return sparsePowersOfTen[10+n/32] / firstPowersOfTen[-n%32]
	}
	return sparsePowersOfTen[10+n/32] * firstPowersOfTen[n%32]
}

// Hypot returns Sqrt(p*p + q*q), without overflowing on the way.
func Hypot(p, q float64) float64 {
	long, short := Abs(p), Abs(q)
	if long < short {
		long, short = short, long
	}
	switch {
	case long == Inf(1) || short == Inf(1):
		return Inf(1)
	case short == 0:
		return long
	}
	ratio := short / long
	return long * Sqrt(1+ratio*ratio)
}

// Cbrt returns the cube root of x. (FDLIBM)
func Cbrt(x float64) float64 {
	a := Abs(x)
	if a == 0 || !isFinite(a) {
		return x
	}
	// A third of the bits gives five good bits, a rational function 23, and a step of Newton's method all.
	root := Float64frombits(Float64bits(a)/3 + 715094163<<32)
	if a < leastNormal {
		root = Float64frombits(Float64bits(a*0x1p54)/3 + 696219795<<32)
	}
	s := 19.0/35 + root*root/a*root
	root *= 5.0/14 + 45.0/28/(s+99.0/70+-864.0/1225/s)
	root = Float64frombits(Float64bits(root)&^(1<<30-1) + 1<<30) // So that its square is exact.
	quotient := a / (root * root)
	return Copysign(root+root*((quotient-root)/(2*root+quotient)), x)
}
