package big

import "math/rand"

// Sqrt sets z to the square root of x, rounded down. It panics if x is negative.
func (z *Int) Sqrt(x *Int) *Int {
	if x.negative {
		panic("square root of negative number")
	}
	if x.BitLen() <= 2 {
		return z.SetInt64(int64(x.Sign()))
	}
	// The root of the upper half gives a close guess from above, from which Newton's method falls.
	quarter := uint(max(x.BitLen()/4, 1))
	root, next := new(Int).Rsh(x, 2*quarter), new(Int)
	root.Lsh(root.Add(root.Sqrt(root), one), quarter)
	for next.Rsh(next.Add(next.Quo(x, root), root), 1).Cmp(root) < 0 {
		root, next = next, root
	}
	return z.Set(root)
}

// Exp sets z to x^y mod |m|, or to x^y if m is nil or zero. A negative y needs a modulus, or the result
// is 1; and if x has no inverse Exp returns nil.
func (z *Int) Exp(x, y, m *Int) *Int {
	var modulus natural
	if m != nil {
		modulus = m.magnitude
	}
	base := new(Int).Set(x)
	switch {
	case len(modulus) == 0 && y.negative:
		return z.SetInt64(1)
	case y.negative && base.ModInverse(x, m) == nil:
		return nil
	case len(modulus) > 0:
		base.Mod(base, m)
	}
	var product, quotient natural
	times := func(z, x natural) natural {
		if product = product.multiply(z, x); len(modulus) == 0 {
			z, product = product, z
		} else {
			quotient, z = quotient.divide(z, product, modulus)
		}
		return z
	}
	// A long exponent is taken four bits at a time.
	width := 1
	if y.BitLen() > 64 {
		width = 4
	}
	powers := []natural{nil, base.magnitude}
	for len(powers) < 1<<width {
		powers = append(powers, times(natural(nil).set(powers[len(powers)-1]), base.magnitude))
	}
	result := times(natural{1}, one.magnitude)
	for at := (y.BitLen() - 1) / width * width; at >= 0; at -= width {
		for range width {
			result = times(result, result)
		}
		if digit := y.magnitude.digit(at/wordBits) >> (at % wordBits) % (1 << width); digit != 0 {
			result = times(result, powers[digit])
		}
	}
	return z.assign(base.negative && y.Bit(0) == 1, result)
}

// pair is two successive terms of Euclid's algorithm.
type pair struct{ a, b, spareA, spareB Int }

// step makes (a, b) into (b, a - q × b).
func (p *pair) step(q *Int) {
	p.a.Sub(&p.a, p.spareA.Mul(q, &p.b))
	p.a, p.b = p.b, p.a
}

// transform multiplies (a, b) by a matrix.
func (p *pair) transform(m *[4]Int) {
	p.spareA.Mul(&p.a, &m[2])
	p.a.Add(p.a.Mul(&p.a, &m[0]), p.spareB.Mul(&p.b, &m[1]))
	p.b.Add(p.b.Mul(&p.b, &m[3]), &p.spareA)
}

// leadingSteps sets m to the effect of as many steps as the leading bits of a >= b can foresee, and
// reports whether there are any. This is Lehmer's method, algorithm L of Knuth's section 4.5.2.
func (p *pair) leadingSteps(m *[4]Int) bool {
	shift := max(p.a.BitLen()-62, 0)
	leading := func(x natural) int64 {
		return int64(x.digit(shift/wordBits)>>(shift%wordBits) | x.digit(shift/wordBits+1)<<(wordBits-shift%wordBits))
	}
	x, y := leading(p.a.magnitude), leading(p.b.magnitude)
	var a, b, c, d int64 = 1, 0, 0, 1
	for y+c > 0 && y+d > 0 {
		q := (x + a) / (y + c)
		if q != (x+b)/(y+d) {
			break
		}
		a, b, c, d, x, y = c, d, a-q*c, b-q*d, y, x-q*y
	}
	for i, entry := range [...]int64{a, b, c, d} {
		m[i].SetInt64(entry)
	}
	return b != 0
}

// GCD sets z to the greatest common divisor of a and b, and x and y, unless they are nil, so that
// z = a × x + b × y.
func (z *Int) GCD(x, y, a, b *Int) *Int {
	extended := x != nil || y != nil
	var terms, factors pair // Each term is its factor times a, modulo b.
	terms.a.Abs(a)
	terms.b.Abs(b)
	factors.a.SetInt64(int64(a.Sign()))
	var matrix [4]Int
	var quotient Int
	for terms.b.Sign() != 0 {
		switch {
		case !extended && terms.a.IsUint64() && terms.b.IsUint64():
			u, v := terms.a.Uint64(), terms.b.Uint64()
			for v != 0 {
				u, v = v, u%v
			}
			return z.SetUint64(u)
		case terms.a.Cmp(&terms.b) > 0 && terms.leadingSteps(&matrix):
			terms.transform(&matrix)
			if extended {
				factors.transform(&matrix)
			}
		default:
			quotient.QuoRem(&terms.a, &terms.b, &terms.a)
			if terms.a, terms.b = terms.b, terms.a; extended {
				factors.step(&quotient)
			}
		}
	}
	if y != nil && b.Sign() == 0 {
		y.SetInt64(0)
	} else if y != nil {
		y.Quo(quotient.Sub(&terms.a, quotient.Mul(a, &factors.a)), b)
	}
	if x != nil {
		x.Set(&factors.a)
	}
	return z.Set(&terms.a)
}

// ModInverse sets z to the inverse of g modulo n. If there is none it returns nil.
func (z *Int) ModInverse(g, n *Int) *Int {
	var divisor, inverse Int
	if divisor.GCD(&inverse, nil, g, n).Cmp(one) != 0 {
		return nil
	}
	return z.Mod(&inverse, n)
}

// Jacobi returns the Jacobi symbol (x/y). It panics if y is even.
func Jacobi(x, y *Int) int {
	if y.Bit(0) == 0 {
		panic("big: invalid 2nd argument to Int.Jacobi: need odd integer but got " + y.String())
	}
	symbol := 1
	if x.negative && y.negative {
		symbol = -1
	}
	for a, n := new(Int).Set(x), new(Int).Abs(y); n.Cmp(one) != 0; a, n = n, a {
		if a.Mod(a, n).Sign() == 0 {
			return 0
		}
		twos := a.TrailingZeroBits()
		if a.Rsh(a, twos); twos%2 == 1 && n.Bit(1) != n.Bit(2) {
			symbol = -symbol
		}
		if a.Bit(1)&n.Bit(1) == 1 {
			symbol = -symbol
		}
	}
	return symbol
}

// ModSqrt sets z to a square root of x modulo the odd prime p. If there is none it returns nil.
func (z *Int) ModSqrt(x, p *Int) *Int {
	switch Jacobi(x, p) {
	case -1:
		return nil
	case 0:
		return z.SetInt64(0)
	}
	// Tonelli and Shanks's method keeps root² = x × fault, and lowers the order of fault until it is 1.
	times := func(z, x *Int) *Int { return z.Mod(z.Mul(z, x), p) }
	odd := new(Int).Sub(p, one)
	order := odd.TrailingZeroBits()
	odd.Rsh(odd, order)
	fix := NewInt(2)
	for Jacobi(fix, p) != -1 {
		fix.Add(fix, one)
	}
	fix.Exp(fix, odd, p)
	fault := new(Int).Exp(x, odd, p)
	root := new(Int).Exp(x, odd.Rsh(odd.Add(odd, one), 1), p)
	for ; order > 1; order-- {
		if odd.Exp(fault, odd.Lsh(one, order-2), p).Cmp(one) != 0 {
			times(root, fix)
			times(times(fault, fix), fix)
		}
		times(fix, fix)
	}
	return z.Set(root)
}

// ProbablyPrime applies the Baillie–PSW test, which no composite is known to pass and none below 2^64
// does, and n more rounds of Miller and Rabin's. It panics if n is negative.
func (z *Int) ProbablyPrime(n int) bool {
	if n < 0 {
		panic("negative n for ProbablyPrime")
	}
	if z.Cmp(one) <= 0 {
		return false
	}
	var quotient natural
	for _, prime := range [...]Word{2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41, 43, 47} {
		var rest Word
		if quotient, rest = quotient.divideByWord(z.magnitude, prime); rest == 0 {
			return quotient.compare(one.magnitude) == 0
		}
	}
	if !z.passesMillerRabin(NewInt(2)) || !z.passesLucas() {
		return false
	}
	if z.IsUint64() {
		return true
	}
	source, base := rand.New(rand.NewSource(z.Int64())), new(Int)
	for range n {
		if base.Rand(source, z).Sign() > 0 && !z.passesMillerRabin(base) {
			return false
		}
	}
	return true
}

func (z *Int) passesMillerRabin(base *Int) bool {
	minusOne := new(Int).Sub(z, one)
	twos := minusOne.TrailingZeroBits()
	power := new(Int).Exp(base, new(Int).Rsh(minusOne, twos), z)
	if power.Cmp(one) == 0 {
		return true
	}
	for ; twos > 1 && power.Cmp(minusOne) != 0; twos-- {
		power.Mod(power.Mul(power, power), z)
	}
	return power.Cmp(minusOne) == 0
}

// passesLucas is the extra strong Lucas test, with Q = 1 and the least P that suits.
func (z *Int) passesLucas() bool {
	t := new(Int).Sqrt(z)
	if t.Mul(t, t).Cmp(z) == 0 {
		return false // No P suits a square.
	}
	small := int64(3)
	for Jacobi(t.SetInt64(small*small-4), z) != -1 {
		small++
	}
	p, two := NewInt(small), NewInt(2)
	next := func(out, a, b, less *Int) { out.Mod(t.Sub(t.Mul(a, b), less), z) }
	index := new(Int).Add(z, one)
	twos := int(index.TrailingZeroBits())
	v, following := NewInt(2), NewInt(small) // V(k) and V(k+1), where k is the leading bits of index.
	for i := index.BitLen() - 1; i >= twos; i-- {
		kept, other := v, following
		if index.Bit(i) == 1 {
			kept, other = other, kept
		}
		next(other, v, following, p)
		next(kept, kept, kept, two)
	}
	// U(k) is zero when P V(k) = 2 V(k+1).
	if next(following, p, v, following.Lsh(following, 1)); following.Sign() == 0 && (v.Cmp(two) == 0 || t.Add(v, two).Cmp(z) == 0) {
		return true
	}
	for range twos - 1 {
		if v.Sign() == 0 {
			return true
		}
		next(v, v, v, two)
	}
	return false
}
