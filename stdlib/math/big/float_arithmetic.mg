package big

import "cmp"

// Abs sets z to |x|.
func (z *Float) Abs(x *Float) *Float {
	z.Set(x).negative = false
	return z
}

// Neg sets z to -x.
func (z *Float) Neg(x *Float) *Float {
	z.Set(x)
	z.negative = !z.negative
	return z
}

// Cmp returns -1, 0 or +1 as z is less than, equal to or greater than y.
func (z *Float) Cmp(y *Float) int {
	switch {
	case z.Sign() != y.Sign() || z.infinite && y.infinite:
		return cmp.Compare(z.Sign(), y.Sign())
	case z.infinite:
		return z.Sign()
	case y.infinite:
		return -z.Sign()
	case z.exponent() != y.exponent():
		return z.Sign() * cmp.Compare(z.exponent(), y.exponent())
	}
	scale := min(z.scale, y.scale)
	return z.signed(scale).Cmp(y.signed(scale))
}

// Add sets z to x + y.
func (z *Float) Add(x, y *Float) *Float {
	return z.add(*x, *y, "addition of infinities with opposite signs")
}

// Sub sets z to x - y.
func (z *Float) Sub(x, y *Float) *Float {
	opposite := *y
	opposite.negative = !y.negative
	return z.add(*x, opposite, "subtraction of infinities with equal signs")
}

func (z *Float) add(x, y Float, undefined string) *Float {
	switch z.inherit(max(x.precision, y.precision)); {
	case x.infinite && y.infinite && x.negative != y.negative:
		panic(ErrNaN{undefined})
	case x.isZero() && y.isZero():
		return z.setSpecial(x.negative && y.negative, false)
	case x.infinite || y.isZero():
		return z.Set(&x)
	case y.infinite || x.isZero():
		return z.Set(&y)
	case x.exponent() < y.exponent():
		x, y = y, x
	}
	// Of an addend far below the other's last bit and the result's, only the sign matters.
	if floor := min(x.scale, x.exponent()-int(z.precision)) - 3; y.exponent() < floor {
		y.mantissa, y.scale = one.magnitude, floor
	}
	scale := min(x.scale, y.scale)
	sum := x.signed(scale)
	sum.Add(sum, y.signed(scale))
	return z.round(sum.negative || sum.Sign() == 0 && z.mode == ToNegativeInf, sum.magnitude, scale)
}

// Mul sets z to x × y.
func (z *Float) Mul(x, y *Float) *Float {
	switch z.inherit(max(x.precision, y.precision)); {
	case !x.infinite && !y.infinite:
		return z.round(x.negative != y.negative, natural(nil).multiply(x.mantissa, y.mantissa), x.scale+y.scale)
	case x.isZero() || y.isZero():
		panic(ErrNaN{"multiplication of zero with infinity"})
	}
	return z.SetInf(x.negative != y.negative)
}

// Quo sets z to x / y.
func (z *Float) Quo(x, y *Float) *Float {
	switch z.inherit(max(x.precision, y.precision)); {
	case x.infinite && y.infinite || x.isZero() && y.isZero():
		panic(ErrNaN{"division of zero by zero or infinity by infinity"})
	case len(x.mantissa) == 0 || len(y.mantissa) == 0:
		return z.setSpecial(x.negative != y.negative, x.infinite || y.isZero())
	}
	return z.roundQuotient(x.negative != y.negative, x.mantissa, y.mantissa, x.scale-y.scale)
}

// Sqrt sets z to the square root of x.
func (z *Float) Sqrt(x *Float) *Float {
	if z.inherit(x.precision); x.Sign() < 0 {
		panic(ErrNaN{"square root of negative operand"})
	}
	if len(x.mantissa) == 0 {
		return z.Set(x)
	}
	scale := min(x.scale, x.exponent()-2*int(z.precision)-4) &^ 1
	square := x.signed(scale)
	root := new(Int).Sqrt(square)
	return z.roundAbove(false, root.magnitude, scale/2, new(Int).Mul(root, root).Cmp(square) != 0)
}
