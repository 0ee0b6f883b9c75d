// Package big implements integers, fractions and floats of any size.
//
// An operation stores its result in its receiver and returns that, as in z.Add(x, y). The receiver may
// also be an operand. Zero values are ready to use. Pass numbers by pointer, and copy them with Set.
package big

import (
	"cmp"
	"math/bits"
	"slices"
	"unsafe"
)

// Word is a digit of a large number.
type Word uint

const wordBits = bits.UintSize

// natural is a number's digits, from the least significant, with no zero at the top. Its methods build
// their result in the receiver's storage where they can.
type natural []Word

func (z natural) trimmed() natural {
	for len(z) > 0 && z[len(z)-1] == 0 {
		z = z[:len(z)-1]
	}
	return z
}

// sized returns n digits of any value.
func (z natural) sized(n int) natural {
	if n > cap(z) {
		return make(natural, n, n+n/8+1)
	}
	return z[:n]
}

// apartFrom returns z, or nil if it has the same storage as x.
func (z natural) apartFrom(x natural) natural {
	if cap(z) > 0 && cap(x) > 0 && &z[:cap(z)][cap(z)-1] == &x[:cap(x)][cap(x)-1] {
		return nil
	}
	return z
}

func (z natural) set(x natural) natural { return append(z[:0], x...) }

// setWord leaves a nil z nil for zero, so that reflect.DeepEqual finds fresh zeros equal.
func (z natural) setWord(w Word) natural {
	if w == 0 {
		return z[:0]
	}
	return append(z[:0], w)
}

// digit returns digit i, which may be past the top.
func (z natural) digit(i int) Word {
	if i < len(z) {
		return z[i]
	}
	return 0
}

func (z natural) bitLen() int {
	if len(z) == 0 {
		return 0
	}
	return (len(z)-1)*wordBits + bits.Len(uint(z[len(z)-1]))
}

func (z natural) bit(i int) uint { return uint(z.digit(i/wordBits)>>(i%wordBits)) & 1 }

func (z natural) compare(y natural) int {
	if len(z) != len(y) {
		return cmp.Compare(len(z), len(y))
	}
	for i, w := range slices.Backward(z) {
		if w != y[i] {
			return cmp.Compare(w, y[i])
		}
	}
	return 0
}

// four returns the digits from i, with no check of the bounds.
func (z natural) four(i int) *[4]Word {
	return (*[4]Word)(unsafe.Add(unsafe.Pointer(unsafe.SliceData(z)), i*(wordBits/8)))
}

// combine applies step along x and y, which is no longer, into z, and returns the last carry. Taking four
// digits at a time lets the carry stay in the processor's flag.
//
//mgo:inline
func combine(z, x, y natural, step func(x, y, carry uint) (uint, uint)) Word {
	var carry uint
	at := 0
	for z = z[:len(x)]; at+4 <= len(y); at += 4 {
		out, a, b := z.four(at), x.four(at), y.four(at)
		var digits [4]uint
		for i := range digits {
			digits[i], carry = step(uint(a[i]), uint(b[i]), carry)
		}
		*out = [4]Word{Word(digits[0]), Word(digits[1]), Word(digits[2]), Word(digits[3])}
	}
	i := at
	for ; i < len(y) || i < len(x) && carry != 0; i++ {
		var digit uint
		digit, carry = step(uint(x[i]), uint(y.digit(i)), carry)
		z[i] = Word(digit)
	}
	if i < len(x) && &z[i] != &x[i] {
		copy(z[i:], x[i:])
	}
	return Word(carry)
}

func addDigits(z, x, y natural) (carry Word)       { return combine(z, x, y, bits.Add) }
func subtractDigits(z, x, y natural) (borrow Word) { return combine(z, x, y, bits.Sub) }

func (z natural) add(x, y natural) natural {
	if len(x) < len(y) {
		x, y = y, x
	}
	if len(x) == 0 {
		return z[:0]
	}
	z = z.sized(len(x) + 1)
	z[len(x)] = addDigits(z, x, y)
	return z.trimmed()
}

// subtract needs x >= y.
func (z natural) subtract(x, y natural) natural {
	z = z.sized(len(x))
	subtractDigits(z, x, y)
	return z.trimmed()
}

func (z natural) shiftLeft(x natural, n uint) natural {
	if len(x) == 0 {
		return z[:0]
	}
	whole, part := int(n/wordBits), n%wordBits
	z = z.sized(whole + len(x) + 1)
	var above Word
	for i := len(x) - 1; i >= 0; i-- {
		z[whole+i+1], above = above<<part|x[i]>>(wordBits-part), x[i]
	}
	z[whole] = above << part
	clear(z[:whole])
	return z.trimmed()
}

func (z natural) shiftRight(x natural, n uint) natural {
	x, part := x[min(n/wordBits, uint(len(x))):], n%wordBits
	z = z.sized(len(x))
	for i := range z {
		z[i] = x[i]>>part | x.digit(i+1)<<(wordBits-part)
	}
	return z.trimmed()
}

// multiplyAdd returns x × y + a + b, which always fits two digits.
func multiplyAdd(x, y, a, b Word) (high, low Word) {
	hi, lo := bits.Mul(uint(x), uint(y))
	lo, first := bits.Add(lo, uint(a), 0)
	lo, second := bits.Add(lo, uint(b), 0)
	return Word(hi + first + second), Word(lo)
}

// scale returns x × factor + addend.
func (z natural) scale(x natural, factor, addend Word) natural {
	if len(x) == 0 || factor == 0 {
		return z.setWord(addend)
	}
	z = z.sized(len(x) + 1)
	for i, w := range x {
		addend, z[i] = multiplyAdd(w, factor, 0, addend)
	}
	z[len(x)] = addend
	return z.trimmed()
}

// accumulate adds x × factor to as many digits of z, and returns the carry. If flip is all ones it
// subtracts, since a - b is ^(^a + b).
//
//mgo:inline
func accumulate(z, x natural, factor, flip Word) (carry Word) {
	z = z[:len(x)]
	at := 0
	for ; at+4 <= len(x); at += 4 {
		// With the products made first, each row of additions keeps its carry in the processor's flag.
		out, in := z.four(at), x.four(at)
		var high, low [4]uint
		for i, w := range in {
			high[i], low[i] = bits.Mul(uint(w), uint(factor))
		}
		var first, second uint
		for i, w := range out {
			low[i], first = bits.Add(low[i], uint(w^flip), first)
		}
		high[3] += first
		for i, w := range [4]uint{uint(carry), high[0], high[1], high[2]} {
			low[i], second = bits.Add(low[i], w, second)
		}
		*out, carry = [4]Word{Word(low[0]) ^ flip, Word(low[1]) ^ flip, Word(low[2]) ^ flip, Word(low[3]) ^ flip}, Word(high[3]+second)
	}
	for i := at; i < len(x); i++ {
		carry, z[i] = multiplyAdd(x[i], factor, z[i]^flip, carry)
		z[i] ^= flip
	}
	return carry
}

func (z natural) multiply(x, y natural) natural {
	if len(x) < len(y) {
		x, y = y, x
	}
	if len(y) <= 1 {
		return z.scale(x, y.digit(0), 0)
	}
	z = z.apartFrom(x).apartFrom(y).sized(len(x) + len(y))
	var spare natural
	if len(y) >= karatsubaThreshold {
		spare = make(natural, 4*min(len(x), 2*len(y))+512)
	}
	multiplyDigits(z, x, y, spare)
	return z.trimmed()
}

const karatsubaThreshold = 32

// multiplyDigits fills z, which is as long as x and y together, with their product.
func multiplyDigits(z, x, y, spare natural) {
	if len(x) < len(y) {
		x, y = y, x
	}
	half := (len(x) + 1) / 2
	switch {
	case len(y) < karatsubaThreshold:
		clear(z[:len(x)])
		for i, w := range y {
			z[len(x)+i] = accumulate(z[i:], x, w, 0)
		}
	case len(y) <= half:
		clear(z)
		for ; len(x) > 0; x, z = x[min(len(x), len(y)):], z[len(y):] {
			piece := x[:min(len(x), len(y))]
			product := spare[:len(piece)+len(y)]
			multiplyDigits(product, piece, y, spare[len(product):])
			addDigits(z, z, product)
		}
	default:
		// Karatsuba's method: the cross terms are (x0 + x1)(y0 + y1) - x0 y0 - x1 y1.
		multiplyDigits(z[:2*half], x[:half], y[:half], spare)
		multiplyDigits(z[2*half:], x[half:], y[half:], spare)
		n := half + 1
		sumX, sumY, cross := spare[:n], spare[n:2*n], spare[2*n:4*n]
		sumX[half], sumY[half] = addDigits(sumX, x[:half], x[half:]), addDigits(sumY, y[:half], y[half:])
		multiplyDigits(cross, sumX, sumY, spare[4*n:])
		subtractDigits(cross, cross, z[:2*half])
		subtractDigits(cross, cross, z[2*half:])
		addDigits(z[half:], z[half:], cross.trimmed())
	}
}

func (z natural) divideByWord(x natural, divisor Word) (quotient natural, rest Word) {
	z = z.sized(len(x))
	for i, w := range slices.Backward(x) {
		q, r := bits.Div(uint(rest), uint(w), uint(divisor))
		z[i], rest = Word(q), Word(r)
	}
	return z.trimmed(), rest
}

// divide returns x / y in z's storage, and the remainder in r's.
func (z natural) divide(r, x, y natural) (quotient, rest natural) {
	const recursionThreshold = 80
	switch excess := len(x) - len(y); {
	case len(y) == 0:
		panic("division by zero")
	case excess < 0:
		r = r.set(x)
		return z[:0], r
	case len(y) == 1:
		z, w := z.divideByWord(x, y[0])
		return z, r.setWord(w)
	case min(excess, len(y)) < recursionThreshold:
		return z.longDivision(r, x, y)
	case len(y) > excess+2:
		// The leading digits give the quotient, or one more.
		dropped := len(y) - excess - 2
		quotient, _ = quotient.divide(nil, x[dropped:], y[dropped:])
		if rest = rest.multiply(quotient, y); rest.compare(x) > 0 {
			quotient, rest = quotient.subtract(quotient, natural{1}), rest.subtract(rest, y)
		}
		return quotient, rest.subtract(x, rest)
	default:
		half := excess / 2
		upper, rest := quotient.divide(nil, x[half:], y)
		lower, rest := quotient.divide(nil, slices.Concat(x[:half], rest).trimmed(), y)
		upper = upper.shiftLeft(upper, uint(half*wordBits))
		return upper.add(upper, lower), rest
	}
}

// longDivision is algorithm D of Knuth's section 4.3.1.
func (z natural) longDivision(r, x, y natural) (quotient, rest natural) {
	n, shift := len(y), uint(bits.LeadingZeros(uint(y[len(y)-1])))
	var few [40]Word
	y = natural(few[:0]).shiftLeft(y, shift)
	r = r.shiftLeft(x, shift)[:len(x)+1]
	z = z.sized(len(x) - n + 1)
	top, second := uint(y[n-1]), uint(y[n-2])
	for j := len(z) - 1; j >= 0; j-- {
		part, guess := r[j:j+n+1], ^uint(0)
		if uint(part[n]) < top {
			var left uint
			guess, left = bits.Div(uint(part[n]), uint(part[n-1]), top)
			if hi, lo := bits.Mul(guess, second); hi > left || hi == left && lo > uint(part[n-2]) {
				guess--
			}
		}
		for part[n] -= accumulate(part, y, Word(guess), ^Word(0)); part[n] != 0; guess-- {
			addDigits(part, part, y)
		}
		z[j] = Word(guess)
	}
	return z.trimmed(), r.shiftRight(r[:n], shift)
}
