package math

// The Bessel functions follow Abramowitz and Stegun, chapter 9, and may differ from Go's in their last
// digits.

// bessel holds the functions of both kinds, of orders 0 and 1.
type bessel struct{ j, y [2]float64 }

// besselAt evaluates them at a finite x > 0.
func besselAt(x float64) (b bessel) {
	if x > 25 {
		return besselFar(x)
	}
	logarithm := Log(x) + (euler - Ln2)
	if x < 0x1p-30 {
		return bessel{[2]float64{1, x / 2}, [2]float64{2 / Pi * logarithm, -2 / Pi / x}}
	}
	// Miller's method: recur down from an order at which J is negligible, and scale so that
	// J0 + 2 J2 + 2 J4 + ... is 1. Neumann's series give Y from the same terms.
	var above, total, evens, odds float64
	current := 0x1p-900
	for half := Floor(0.8*x+3*Sqrt(x)) + 6; half > 0; half-- {
		odd := 4*half/x*current - above
		weight := 1 / half
		if isOdd(half) {
			weight = -weight
		}
		total, evens, odds = total+2*current, evens+weight*current, odds+weight*(odd-above)
		above, current = odd, (4*half-2)/x*odd-current
	}
	total += current
	b.j = [2]float64{current / total, above / total}
	b.y[0] = 2 / Pi * (logarithm*b.j[0] - 2*evens/total)
	b.y[1] = 2 / Pi * (logarithm*b.j[1] - b.j[0]/x + odds/total)
	return b
}

// besselFar sums Hankel's asymptotic expansion.
func besselFar(x float64) (b bessel) {
	sin, cos := Sincos(x)
	sin, cos = sin-cos, sin+cos // √2 times those of x - π/4.
	scale := 1 / (SqrtPi * Sqrt(x))
	for order := range 2 {
		var sums [4]float64
		for k, term := 0, 1.0; Abs(term) > 0x1p-60; k++ {
			sums[k%4] += term
			term *= float64(4*order-(2*k+1)*(2*k+1)) / float64(8*k+8) / x
		}
		p, q := sums[0]-sums[2], sums[1]-sums[3]
		b.j[order], b.y[order] = scale*(p*cos-q*sin), scale*(p*sin+q*cos)
		sin, cos = -cos, sin
	}
	return b
}

// climb takes either kind from orders 0 and 1 to order n.
func climb(first [2]float64, n int, x float64) float64 {
	previous, current := -first[1], first[0]
	for order := 0; order < n && isFinite(current); order++ {
		previous, current = current, float64(2*order)/x*current-previous
	}
	return current
}

// J0 returns the Bessel function of the first kind and order 0.
func J0(x float64) float64 { return Jn(0, x) }

// J1 returns the Bessel function of the first kind and order 1.
func J1(x float64) float64 { return Jn(1, x) }

// Jn returns the Bessel function of the first kind and order n.
func Jn(n int, x float64) float64 {
	if n < 0 {
		n, x = -n, -x
	}
	a := Abs(x)
	switch {
	case x != x:
		return x
	case x == 0 && n == 0:
		return 1
	case x == 0 || a == Inf(1):
		return 0
	}
	first := besselAt(a).j
	var result float64
	if n < 2 || float64(n) <= a {
		result = climb(first, n, a)
	} else {
		// Climbing past order x would magnify errors, so from there use ratios, found from above.
		ratio, product, last := 0.0, 1.0, int(a)
		for order := n + 20 + int(10*Cbrt(a)); order > last && product != 0; order-- {
			if ratio = 1 / (float64(2*order)/a - ratio); order <= n {
				product *= ratio
			}
		}
		result = climb(first, last, a) * product
	}
	if n%2 == 1 {
		return timesSign(result, x)
	}
	return result
}

// Y0 returns the Bessel function of the second kind and order 0.
func Y0(x float64) float64 { return Yn(0, x) }

// Y1 returns the Bessel function of the second kind and order 1.
func Y1(x float64) float64 { return Yn(1, x) }

// Yn returns the Bessel function of the second kind and order n.
func Yn(n int, x float64) float64 {
	switch {
	case x < 0 || x != x:
		return NaN()
	case x == Inf(1):
		return 0
	}
	result := Inf(-1)
	if x > 0 {
		result = climb(besselAt(x).y, max(n, -n), x)
	}
	if n%2 == -1 {
		return -result
	}
	return result
}
