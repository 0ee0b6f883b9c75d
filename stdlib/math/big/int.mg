package big

import (
	"math/bits"
	"math/rand"
	"slices"
)

// Int is an integer of any size.
type Int struct {
	negative  bool // Never with zero.
	magnitude natural
}

var one = &Int{magnitude: natural{1}}

func (z *Int) assign(negative bool, magnitude natural) *Int {
	z.negative, z.magnitude = negative && len(magnitude) > 0, magnitude
	return z
}

// NewInt returns a new Int with the value x.
func NewInt(x int64) *Int { return new(Int).SetInt64(x) }

// SetInt64 sets z to x.
func (z *Int) SetInt64(x int64) *Int { return z.assign(x < 0, z.magnitude.setWord(Word(max(x, -x)))) }

// SetUint64 sets z to x.
func (z *Int) SetUint64(x uint64) *Int { return z.assign(false, z.magnitude.setWord(Word(x))) }

// Set sets z to x.
func (z *Int) Set(x *Int) *Int { return z.withSign(x.negative, x) }

// Abs sets z to |x|.
func (z *Int) Abs(x *Int) *Int { return z.withSign(false, x) }

// Neg sets z to -x.
func (z *Int) Neg(x *Int) *Int { return z.withSign(!x.negative, x) }

func (z *Int) withSign(negative bool, x *Int) *Int {
	if z != x {
		z.magnitude = z.magnitude.set(x.magnitude)
	}
	return z.assign(negative, z.magnitude)
}

// Bits returns the digits of |z|, from the least significant. They are not a copy.
func (z *Int) Bits() []Word { return z.magnitude }

// SetBits sets z to the digits abs, and takes them over.
func (z *Int) SetBits(abs []Word) *Int { return z.assign(false, natural(abs).trimmed()) }

// SetBytes sets z to an unsigned big-endian number.
func (z *Int) SetBytes(buf []byte) *Int {
	digits := z.magnitude.sized((len(buf) + 7) / 8)
	clear(digits)
	for i := range buf {
		digits[i/8] |= Word(buf[len(buf)-1-i]) << (i % 8 * 8)
	}
	return z.SetBits(digits)
}

// Bytes returns |z| as a big-endian number.
func (z *Int) Bytes() []byte { return z.FillBytes(make([]byte, (z.BitLen()+7)/8)) }

// FillBytes fills buf with |z| as a big-endian number. It panics if that does not fit.
func (z *Int) FillBytes(buf []byte) []byte {
	if z.BitLen() > 8*len(buf) {
		panic("math/big: buffer too small to fit value")
	}
	for i := range buf {
		buf[len(buf)-1-i] = byte(z.magnitude.digit(i/8) >> (i % 8 * 8))
	}
	return buf
}

// Uint64 returns z, if IsUint64.
func (z *Int) Uint64() uint64 { return uint64(z.magnitude.digit(0)) }

// Int64 returns z, if IsInt64.
func (z *Int) Int64() int64 { return int64(z.Sign()) * int64(z.Uint64()) }

// IsUint64 reports whether z fits a uint64.
func (z *Int) IsUint64() bool { return !z.negative && len(z.magnitude) <= 1 }

// IsInt64 reports whether z fits an int64.
func (z *Int) IsInt64() bool { return len(z.magnitude) <= 1 && z.negative == (z.Int64() < 0) }

// Accuracy says how a rounded result compares with the true one.
type Accuracy int8

// The values of Accuracy.
const (
	Below Accuracy = iota - 1
	Exact
	Above
)

func (i Accuracy) String() string { return [...]string{"Below", "Exact", "Above"}[i+1] }

// Float64 returns the float that is nearest to z.
func (z *Int) Float64() (float64, Accuracy) { return nearestFloat(z, one, 53, -1074, 1024) }

// Sign returns -1, 0 or +1.
func (z *Int) Sign() int {
	if z.negative {
		return -1
	}
	return min(len(z.magnitude), 1)
}

// Cmp returns -1, 0 or +1 as z is less than, equal to or greater than y.
func (z *Int) Cmp(y *Int) (r int) {
	switch {
	case z.negative && y.negative:
		return y.CmpAbs(z)
	case z.negative:
		return -1
	case y.negative:
		return +1
	}
	return z.CmpAbs(y)
}

// CmpAbs compares |z| and |y|.
func (z *Int) CmpAbs(y *Int) int { return z.magnitude.compare(y.magnitude) }

// Add sets z to x + y.
func (z *Int) Add(x, y *Int) *Int { return z.addSigned(x, y.negative, y.magnitude) }

// Sub sets z to x - y.
func (z *Int) Sub(x, y *Int) *Int { return z.addSigned(x, !y.negative, y.magnitude) }

func (z *Int) addSigned(x *Int, negative bool, y natural) *Int {
	switch {
	case x.negative == negative:
		return z.assign(negative, z.magnitude.add(x.magnitude, y))
	case x.magnitude.compare(y) < 0:
		return z.assign(negative, z.magnitude.subtract(y, x.magnitude))
	}
	return z.assign(!negative, z.magnitude.subtract(x.magnitude, y))
}

// Mul sets z to x × y.
func (z *Int) Mul(x, y *Int) *Int {
	return z.assign(x.negative != y.negative, z.magnitude.multiply(x.magnitude, y.magnitude))
}

// MulRange sets z to the product of the integers from a to b, which is 1 if there are none.
func (z *Int) MulRange(a, b int64) *Int {
	switch {
	case a > b:
		return z.SetInt64(1)
	case a == b:
		return z.SetInt64(a)
	case a <= 0 && b >= 0:
		return z.SetInt64(0)
	}
	mid := a + (b-a)/2
	return z.Mul(z.MulRange(a, mid), new(Int).MulRange(mid+1, b))
}

// Binomial sets z to the number of ways to choose k of n.
func (z *Int) Binomial(n, k int64) *Int {
	if k > n {
		return z.SetInt64(0)
	}
	k = min(k, n-k)
	return z.Quo(z.MulRange(n-k+1, n), new(Int).MulRange(1, k))
}

// QuoRem sets z to x / y rounded towards zero, and r to the remainder. It panics if y is zero.
func (z *Int) QuoRem(x, y, r *Int) (*Int, *Int) {
	negativeX, negativeY := x.negative, y.negative
	quotient, rest := z.magnitude.divide(r.magnitude, x.magnitude, y.magnitude)
	return z.assign(negativeX != negativeY, quotient), r.assign(negativeX, rest)
}

// Quo sets z to x / y, as Go's operator would.
func (z *Int) Quo(x, y *Int) *Int {
	z.QuoRem(x, y, new(Int))
	return z
}

// Rem sets z to x % y, as Go's operator would.
func (z *Int) Rem(x, y *Int) *Int {
	new(Int).QuoRem(x, y, z)
	return z
}

// DivMod is QuoRem with a remainder m that is never negative.
func (z *Int) DivMod(x, y, m *Int) (*Int, *Int) {
	if x.negative && (y == z || y == m) {
		y = new(Int).Set(y)
	}
	if z.QuoRem(x, y, m); m.negative {
		m.addSigned(m, false, y.magnitude)
		z.addSigned(z, !y.negative, one.magnitude)
	}
	return z, m
}

// Div sets z to the quotient of DivMod.
func (z *Int) Div(x, y *Int) *Int {
	z.DivMod(x, y, new(Int))
	return z
}

// Mod sets z to the remainder of DivMod.
func (z *Int) Mod(x, y *Int) *Int {
	new(Int).DivMod(x, y, z)
	return z
}

// Rand sets z to a uniform number in [0, n), or to 0 if that is empty.
func (z *Int) Rand(rnd *rand.Rand, n *Int) *Int {
	if n.Sign() <= 0 {
		return z.SetInt64(0)
	}
	for digits := make(natural, len(n.magnitude)); ; {
		for i := range digits {
			digits[i] = Word(rnd.Uint32()) | Word(rnd.Uint32())<<32
		}
		if digits[len(digits)-1] &= ^Word(0) >> (-n.BitLen() & (wordBits - 1)); digits.compare(n.magnitude) < 0 {
			return z.SetBits(digits)
		}
	}
}

// The operations on bits act as if negative numbers were in two's complement.

// BitLen returns the number of bits in |z|.
func (z *Int) BitLen() int { return z.magnitude.bitLen() }

// TrailingZeroBits counts the zeros below the lowest set bit, of which zero has none.
func (z *Int) TrailingZeroBits() uint {
	i := slices.IndexFunc(z.magnitude, func(w Word) bool { return w != 0 })
	if i < 0 {
		return 0
	}
	return uint(i*wordBits + bits.TrailingZeros(uint(z.magnitude[i])))
}

// Lsh sets z to x << n.
func (z *Int) Lsh(x *Int, n uint) *Int {
	return z.assign(x.negative, z.magnitude.shiftLeft(x.magnitude, n))
}

// Rsh sets z to x >> n, which rounds down.
func (z *Int) Rsh(x *Int, n uint) *Int {
	if x.negative {
		return z.Not(z.Rsh(z.Not(x), n))
	}
	return z.assign(false, z.magnitude.shiftRight(x.magnitude, n))
}

// Not sets z to ^x.
func (z *Int) Not(x *Int) *Int { return z.Neg(z.Add(x, one)) }

// Bit returns bit i of z.
func (z *Int) Bit(i int) uint {
	if i < 0 {
		panic("negative bit index")
	}
	if z.negative && uint(i) > z.TrailingZeroBits() {
		return z.magnitude.bit(i) ^ 1
	}
	return z.magnitude.bit(i)
}

// SetBit sets z to x with bit i set to b.
func (z *Int) SetBit(x *Int, i int, b uint) *Int {
	switch {
	case b > 1:
		panic("set bit is not 0 or 1")
	case x.Bit(i) == b:
		return z.Set(x)
	case x.negative || i/wordBits >= len(x.magnitude):
		return z.Xor(x, new(Int).Lsh(one, uint(i)))
	}
	z.Set(x).magnitude[i/wordBits] ^= 1 << (i % wordBits)
	return z.SetBits(z.magnitude)
}

// complemented returns digits whose bits, flipped by mask and extended with it, are z's.
func (z *Int) complemented() (digits natural, mask Word) {
	if z.negative {
		return digits.subtract(z.magnitude, one.magnitude), ^Word(0)
	}
	return z.magnitude, 0
}

//mgo:inline
func (z *Int) bitwise(x, y *Int, op func(a, b Word) Word) *Int {
	a, maskA := x.complemented()
	b, maskB := y.complemented()
	digits, mask := z.magnitude.sized(max(len(a), len(b))), op(maskA, maskB)
	for i := range digits {
		digits[i] = op(a.digit(i)^maskA, b.digit(i)^maskB) ^ mask
	}
	if z.SetBits(digits); mask != 0 {
		z.Not(z)
	}
	return z
}

// And sets z to x & y.
func (z *Int) And(x, y *Int) *Int { return z.bitwise(x, y, func(a, b Word) Word { return a & b }) }

// AndNot sets z to x &^ y.
func (z *Int) AndNot(x, y *Int) *Int { return z.bitwise(x, y, func(a, b Word) Word { return a &^ b }) }

// Or sets z to x | y.
func (z *Int) Or(x, y *Int) *Int { return z.bitwise(x, y, func(a, b Word) Word { return a | b }) }

// Xor sets z to x ^ y.
func (z *Int) Xor(x, y *Int) *Int { return z.bitwise(x, y, func(a, b Word) Word { return a ^ b }) }
