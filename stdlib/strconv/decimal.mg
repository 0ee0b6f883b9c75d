package strconv

import "math/bits"

// This file turns a binary number, mantissa × 2^exponent, into decimal digits, in three ways: the
// fewest that identify a float, a given number of them by one multiplication, and all of them.

type uint128 struct{ hi, lo uint64 }

// decimal is 0.digits × 10^point. The digits neither start nor end with '0'.
type decimal struct {
	digits []byte
	point  int
}

func trimmed(digits []byte, point int) decimal {
	for len(digits) > 0 && digits[len(digits)-1] == '0' {
		digits = digits[:len(digits)-1]
	}
	if len(digits) == 0 {
		point = 0
	}
	return decimal{digits, point}
}

// scaled returns n × 10^power, with its digits in t.
func (t *integerText) scaled(n uint64, power int) decimal {
	digits := t[t.decimal(n):]
	return trimmed(digits, len(digits)+power)
}

// log2OfPower returns ⌊log₂ 10^power⌋.
func log2OfPower(power int) int { return power * 1741647 >> 19 }

// times returns the upper 128 bits of x × y.
func (x uint128) times(y uint64) uint128 {
	hi, mid := bits.Mul64(x.hi, y)
	below, _ := bits.Mul64(x.lo, y)
	mid, carry := bits.Add64(mid, below, 0)
	return uint128{hi + carry, mid}
}

// roundedShift returns x.hi >> shift rounded to nearest, for a shift of at least 1. The true value of
// x may be greater by less than slack; if that could change the answer, or there may be a tie, it
// returns the result rounded down and false.
func (x uint128) roundedShift(shift uint, slack uint128) (n uint64, sure bool) {
	if shift > 65 {
		return 0, true
	}
	halves := x.hi >> (shift - 1)
	if halves&1 == 1 {
		if x.lo == 0 && x.hi == halves<<(shift-1) {
			return halves >> 1, false
		}
		return halves>>1 + 1, true
	}
	_, carry := bits.Add64(x.lo, slack.lo, 0)
	most, overflow := bits.Add64(x.hi, slack.hi, carry)
	return halves >> 1, overflow == 0 && most>>(shift-1) == halves
}

// shortest returns the n × 10^power with fewest digits that is nearer to the float than to either
// neighbour, and of those the nearest. The lower neighbour of a power of two is only half as far.
// This is Raffaello Giulietti's Schubfach algorithm.
func shortest(mantissa uint64, exponent int, lowerIsCloser bool) (n uint64, power int) {
	// Choose the power so that the interval holds at least one multiple of it, and at most one of the
	// next. The constants are log₁₀ 2 and -log₁₀ ¾, times 2^22.
	below, logarithm := uint64(2), exponent*1262611
	if lowerIsCloser {
		below, logarithm = 1, logarithm-524031
	}
	power = logarithm >> 22
	factor := powersOfTen[-power-leastPower]
	const lastExactPower = 55
	if -power < 0 || -power > lastExactPower {
		factor.lo++
	}
	// All three are in quarters of 10^power, with the lowest bit set if anything was dropped.
	shift := uint(exponent+log2OfPower(-power)+1) & 63
	odd := mantissa & 1 // Ties round to even, so an odd float does not own its interval's ends.
	lower := factor.times((4*mantissa-below)<<shift).sticky() + odd
	middle := factor.times(4 * mantissa << shift).sticky()
	upper := factor.times((4*mantissa+2)<<shift).sticky() - odd

	n = middle / 4
	if tens := n / 10; tens > 0 {
		if lower <= 40*tens {
			return tens, power + 1
		}
		if 40*tens+40 <= upper {
			return tens + 1, power + 1
		}
	}
	tieGoesUp := n & 1
	if mantissa == 1<<23 && exponent == -35 {
		tieGoesUp = 1 // Go rounds this one float32, 2^-12, to the odd digit.
	}
	if lower > 4*n || 4*n+4 <= upper && middle&3+tieGoesUp > 2 {
		n++
	}
	return n, power
}

func (x uint128) sticky() uint64 {
	if x.lo > 1 {
		return x.hi | 1
	}
	return x.hi
}

// roundedMultiple returns mantissa × 2^exponent × 10^power, rounded, if 64 bits can be sure of it.
func roundedMultiple(mantissa uint64, exponent, power int) (n uint64, sure bool) {
	if power < leastPower || power > greatestPower {
		return 0, false
	}
	zeros := bits.LeadingZeros64(mantissa)
	shift := zeros - exponent - log2OfPower(power) - 1
	if shift < 1 {
		return 0, false
	}
	return powersOfTen[power-leastPower].times(mantissa<<zeros).roundedShift(uint(shift), uint128{lo: 2})
}

// expansion has room for the 768 digits of the longest number halfway between two floats, in whole limbs.
type expansion [43 * limbDigits]byte

const limbDigits, limbBase = 18, 1e18

// exactly returns every digit of mantissa × 2^exponent, for a mantissa below limbBase.
func (e *expansion) exactly(mantissa uint64, exponent int) decimal {
	zeros := bits.TrailingZeros64(mantissa)
	exponent += zeros
	var store [len(e) / limbDigits]uint64
	limbs := append(store[:0], mantissa>>zeros) // The least significant is first.

	// Dividing by two is multiplying by five and moving the point.
	base, times := uint64(2), exponent
	if exponent < 0 {
		base, times = 5, -exponent
	}
	for times > 0 {
		factor, carry := uint64(1), uint64(0)
		for ; times > 0 && factor < limbBase/5; times-- {
			factor *= base
		}
		for i, limb := range limbs {
			hi, lo := bits.Mul64(limb, factor)
			lo, overflow := bits.Add64(lo, carry, 0)
			carry, limbs[i] = bits.Div64(hi+overflow, lo, limbBase)
		}
		if carry != 0 {
			limbs = append(limbs, carry)
		}
	}

	var t integerText
	digits := append(e[:0], t[t.decimal(limbs[len(limbs)-1]):]...)
	for i := len(limbs) - 2; i >= 0; i-- {
		digits = append(digits, t[t.decimal(limbBase+limbs[i])+1:]...)
	}
	return trimmed(digits, len(digits)+min(exponent, 0))
}

// rounded keeps count digits, with a tie going to the even one. It may overwrite d's digits.
func (d decimal) rounded(count int) decimal {
	switch {
	case count < 0:
		return decimal{}
	case count >= len(d.digits):
		return d
	}
	tie := d.digits[count] == '5' && count+1 == len(d.digits)
	if d.digits[count] < '5' || tie && (count == 0 || d.digits[count-1]&1 == 0) {
		return trimmed(d.digits[:count], d.point)
	}
	for ; count > 0; count-- {
		if d.digits[count-1] != '9' {
			d.digits[count-1]++
			return decimal{d.digits[:count], d.point}
		}
	}
	d.digits[0] = '1'
	return decimal{d.digits[:1], d.point + 1}
}
