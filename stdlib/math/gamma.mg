package math

// euler is the Euler–Mascheroni constant.
const euler = 0.57721566490153286060651209008240243104215933593992

// Gamma returns the gamma function of x. (Cephes)
func Gamma(x float64) float64 {
	switch {
	case x == 0:
		return 1 / x
	case x != x || x < 0 && x == Floor(x):
		return NaN()
	case x > 33:
		first, second := stirling(x)
		return first * second
	case x < -33:
		return reflectedGamma(-x)
	}
	// Step x into [2, 3) by Γ(x+1) = xΓ(x).
	factor := 1.0
	for x >= 3 {
		x--
		factor *= x
	}
	for ; x < 2; x++ {
		if Abs(x) < 1e-9 {
			return factor / ((1 + euler*x) * x)
		}
		factor /= x
	}
	if x == 2 {
		return factor
	}
	return factor * polynomial(x-2, 9.99999999999999996796e-01, 4.94214826801497100753e-01, 2.07448227648435975150e-01,
		4.76367800457137231464e-02, 1.04213797561761569935e-02, 1.19135147006586384913e-03, 1.60119522476751861407e-04) /
		polynomial(x-2, 1, 7.14304917030273074085e-02, -2.34591795718243348568e-01, 3.58236398605498653373e-02,
			1.18139785222060435552e-02, -4.45641913851797240494e-03, 5.39605580493303397842e-04, -2.31581873324120129819e-05)
}

// stirling returns Γ(x) for a large x, as two factors because their product may overflow.
func stirling(x float64) (first, second float64) {
	if x > 200 {
		return Inf(1), 1
	}
	second = Sqrt2 * SqrtPi * polynomial(1/x, 1, 8.33333333333482257126e-02, 3.47222221605458667310e-03,
		-2.68132617805781232825e-03, -2.29549961613378126380e-04, 7.87311395793093628397e-04)
	if x <= 143.01608 {
		return Pow(x, x-0.5) / Exp(x), second
	}
	root := Pow(x, x/2-0.25)
	return root, root / Exp(x) * second
}

// reflectedGamma returns Γ(-x), by Euler's reflection formula.
func reflectedGamma(x float64) float64 {
	denominator := x * Sin(Pi*Abs(x-RoundToEven(x)))
	first, second := stirling(x)
	result := Pi / (denominator * first * second)
	if result == 0 {
		result = Pi / denominator / first / second
	}
	if isOdd(Floor(x)) {
		return result
	}
	return -result
}

// Lgamma returns the logarithm of |Gamma(x)|, and Gamma's sign. (FDLIBM)
func Lgamma(x float64) (lgamma float64, sign int) {
	sign = 1
	switch {
	case !isFinite(x):
		return x, sign
	case x <= 0 && x == Floor(x):
		return Inf(1), sign
	case x < 0 && isOdd(Floor(x)):
		sign = -1
	}
	switch {
	case Abs(x) < 0x1p-70:
		return -Log(Abs(x)), sign
	case x < 0:
		return Log(Pi/Abs(sinOfPiTimes(-x)*x)) - positiveLgamma(-x), sign
	}
	return positiveLgamma(x), sign
}

// sinOfPiTimes returns sin(πx), or its negative, for x > 0.
func sinOfPiTimes(x float64) float64 {
	quarters := Floor(2*x + 0.5)
	r := Pi * (x - quarters/2)
	if isOdd(quarters) {
		return Cos(r)
	}
	return Sin(r)
}

// gammaMinimum is where Γ is least.
const gammaMinimum = 1.46163214496836224576e+00

func positiveLgamma(x float64) float64 {
	switch {
	case x == 1 || x == 2:
		return 0
	case x < gammaMinimum-1.23:
		return -Log(x) + lgammaNearOne(x)
	case x < gammaMinimum-0.73:
		return -Log(x) + lgammaNearMinimum(x-(gammaMinimum-1))
	case x <= 0.9:
		return -Log(x) + lgammaNearTwo(1-x)
	case x < gammaMinimum-0.23:
		return lgammaNearOne(x - 1)
	case x < gammaMinimum+0.27:
		return lgammaNearMinimum(x - gammaMinimum)
	case x < 2:
		return lgammaNearTwo(2 - x)
	case x < 8:
		whole, y := Modf(x)
		product := 1.0
		for whole--; whole >= 2; whole-- {
			product *= y + whole
		}
		return y/2 + y*polynomial(y, -7.72156649015328655494e-02, 2.14982415960608852501e-01, 3.25778796408930981787e-01,
			1.46350472652464452805e-01, 2.66422703033638609560e-02, 1.84028451407337715652e-03, 3.19475326584100867617e-05)/
			polynomial(y, 1, 1.39200533467621045958e+00, 7.21935547567138069525e-01, 1.71933865632803078993e-01,
				1.86459191715652901344e-02, 7.77942496381893596434e-04, 7.32668430744625636189e-06) + Log(product)
	case x < 0x1p58:
		z := 1 / x
		return (x-0.5)*(Log(x)-1) + (4.18938533204672725052e-01 + z*polynomial(z*z, 8.33333333333329678849e-02,
			-2.77777777728775536470e-03, 7.93650558643019558500e-04, -5.95187557450339963135e-04,
			8.36339918996282139126e-04, -1.63092934096575273989e-03))
	}
	return x * (Log(x) - 1)
}

// lgammaNearOne returns Lgamma(1+y).
func lgammaNearOne(y float64) float64 {
	return -y/2 + y*polynomial(y, -7.72156649015328655494e-02, 6.32827064025093366517e-01, 1.45492250137234768737e+00,
		9.77717527963372745603e-01, 2.28963728064692451092e-01, 1.33810918536787660377e-02)/
		polynomial(y, 1, 2.45597793713041134822e+00, 2.12848976379893395361e+00, 7.69285150456672783825e-01,
			1.04222645593369134254e-01, 3.21709242282423911810e-03)
}

// lgammaNearMinimum returns Lgamma(gammaMinimum+y).
func lgammaNearMinimum(y float64) float64 {
	const leastHigh, leastLow = -1.21486290535849611461e-01, -3.63867699703950536541e-18
	cube := y * y * y
	a := polynomial(cube, 4.83836122723810047042e-01, -3.27885410759859649565e-02, 6.10053870246291332635e-03,
		-1.40346469989232843813e-03, 3.15632070903625950361e-04)
	b := polynomial(cube, -1.47587722994593911752e-01, 1.79706750811820387126e-02, -3.68452016781138256760e-03,
		8.81081882437654011382e-04, -3.12754168375120860518e-04)
	c := polynomial(cube, 6.46249402391333854778e-02, -1.03142241298341437450e-02, 2.25964780900612472250e-03,
		-5.38595305356740546715e-04, 3.35529192635519073543e-04)
	return leastHigh + (y*y*a - (leastLow - cube*(b+y*c)))
}

// lgammaNearTwo returns Lgamma(2-y).
func lgammaNearTwo(y float64) float64 {
	s := y * y
	return y*polynomial(s, 7.72156649015328655494e-02, 6.73523010531292681824e-02, 7.38555086081402883957e-03,
		1.19270763183362067845e-03, 2.20862790713908385557e-04, 2.52144565451257326939e-05) +
		s*polynomial(s, 3.22467033424113591611e-01, 2.05808084325167332806e-02, 2.89051383673415629091e-03,
			5.10069792153511336608e-04, 1.08011567247583939954e-04, 4.48640949618915160150e-05) - y/2
}
