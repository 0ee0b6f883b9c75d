package math

// erfNearZero returns Erf(x)/x - 1, for |x| < 0.84375. Like the two below, it is from FDLIBM.
func erfNearZero(x float64) float64 {
	return polynomial(x*x, 1.28379167095512558561e-01, -3.25042107247001499370e-01, -2.84817495755985104766e-02,
		-5.77027029648944159157e-03, -2.37630166566501626084e-05) /
		polynomial(x*x, 1, 3.97917223959155352819e-01, 6.50222499887672944485e-02, 5.08130628187576562776e-03,
			1.32494738004321644526e-04, -3.96022827877536812320e-06)
}

const roughErfOfOne = 8.45062911510467529297e-01

// erfNearOne returns Erf(x) - roughErfOfOne, for x from there to 1.25.
func erfNearOne(x float64) float64 {
	return polynomial(x-1, -2.36211856075265944077e-03, 4.14856118683748331666e-01, -3.72207876035701323847e-01,
		3.18346619901161753674e-01, -1.10894694282396677476e-01, 3.54783043256182359371e-02, -2.16637559486879084300e-03) /
		polynomial(x-1, 1, 1.06420880400844228286e-01, 5.40397917702171048937e-01, 7.18286544141962662868e-02,
			1.26171219808761642112e-01, 1.36370839120290507362e-02, 1.19844998467991074170e-02)
}

// erfTail returns Erfc(x), for any greater x.
func erfTail(x float64) float64 {
	if x >= 28 {
		return 0
	}
	s := 1 / (x * x)
	var ratio float64
	if x < 1/0.35 {
		ratio = polynomial(s, -9.86494403484714822705e-03, -6.93858572707181764372e-01, -1.05586262253232909814e+01,
			-6.23753324503260060396e+01, -1.62396669462573470355e+02, -1.84605092906711035994e+02,
			-8.12874355063065934246e+01, -9.81432934416914548592e+00) /
			polynomial(s, 1, 1.96512716674392571292e+01, 1.37657754143519042600e+02, 4.34565877475229228821e+02,
				6.45387271733267880336e+02, 4.29008140027567833386e+02, 1.08635005541779435134e+02,
				6.57024977031928170135e+00, -6.04244152148580987438e-02)
	} else {
		ratio = polynomial(s, -9.86494292470009928597e-03, -7.99283237680523006574e-01, -1.77579549177547519889e+01,
			-1.60636384855821916062e+02, -6.37566443368389627722e+02, -1.02509513161107724954e+03,
			-4.83519191608651397019e+02) /
			polynomial(s, 1, 3.03380607434824582924e+01, 3.25792512996573918826e+02, 1.53672958608443695994e+03,
				3.19985821950859553908e+03, 2.55305040643316442583e+03, 4.74528541206955367215e+02,
				-2.24409524465858183362e+01)
	}
	short := Float64frombits(Float64bits(x) >> 32 << 32) // Its square is exact.
	return Exp(-short*short-0.5625) * Exp((short-x)*(short+x)+ratio) / x
}

// Erf returns the error function of x.
func Erf(x float64) float64 {
	const slope = 2/SqrtPi - 1
	a := Abs(x)
	switch {
	case a < 0x1p-1015:
		return (8*x + 8*slope*x) / 8
	case a < 0x1p-28:
		return x + slope*x
	case a < 0.84375:
		return x + x*erfNearZero(x)
	case a < 1.25:
		return Copysign(roughErfOfOne+erfNearOne(a), x)
	}
	return Copysign(1-erfTail(a), x)
}

// Erfc returns 1 - Erf(x), accurately even where that is tiny.
func Erfc(x float64) float64 {
	switch {
	case x <= -1.25:
		return 2 - erfTail(-x)
	case x <= -0.84375:
		return 1 + roughErfOfOne + erfNearOne(-x)
	case x <= -0.25:
		return 1 + (0.5 + (-x*erfNearZero(x) + (-x - 0.5)))
	case x < 0.25:
		return 1 - (x + x*erfNearZero(x))
	case x < 0.84375:
		return 1 - (0.5 + (x*erfNearZero(x) + (x - 0.5)))
	case x < 1.25:
		return 1 - roughErfOfOne - erfNearOne(x)
	}
	return erfTail(x)
}

// Erfinv returns the inverse of the error function.
func Erfinv(x float64) float64 {
	a := Abs(x)
	if a == 1 {
		return Copysign(Inf(1), x)
	}
	// Winitzki's formula is good to three digits, and each step of Halley's method triples them.
	y := a * (SqrtPi / 2)
	if a > 0.01 {
		const shape = 0.147
		logarithm := Log((1 - a) * (1 + a))
		t := 2/(Pi*shape) + logarithm/2
		y = Sqrt(Sqrt(t*t-logarithm/shape) - t)
	}
	for range 3 {
		excess := 1 - a - Erfc(y)
		if a < 0.5 {
			excess = Erf(y) - a
		}
		y -= excess / (2/SqrtPi*Exp(-y*y) + y*excess)
	}
	return Copysign(y, x)
}

// Erfcinv returns the inverse of Erfc.
func Erfcinv(x float64) float64 { return Erfinv(1 - x) }
