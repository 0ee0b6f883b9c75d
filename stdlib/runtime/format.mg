package runtime

import (
	"internal/abi"
	"unsafe"
)

// Numbers as text, for print and for panics. Every program carries this code, so it is small rather than fast.

func formatBool(b bool) string {
	if b {
		return "true"
	}
	return "false"
}

func formatPointer(p unsafe.Pointer) string {
	return "0x" + formatUint(uint64(uintptr(abi.NoEscape(p))), 16)
}

func formatUint(n, base uint64) string {
	var digits [20]byte
	at := len(digits)
	for at == len(digits) || n > 0 {
		at--
		digits[at] = "0123456789abcdef"[n%base]
		n /= base
	}
	return string(digits[at:])
}

func formatInt(n int64) string {
	if n < 0 {
		return "-" + formatUint(uint64(-n), 10)
	}
	return formatUint(uint64(n), 10)
}

func formatComplex(c complex128, bits int) string {
	im := formatFloat(imag(c), bits/2)
	if im[0] != '-' && im[0] != '+' {
		im = "+" + im
	}
	return "(" + formatFloat(real(c), bits/2) + im + "i)"
}

// formatFloat agrees with strconv.FormatFloat(f, 'g', -1, bits).
func formatFloat(f float64, bits int) string {
	switch {
	case f != f:
		return "NaN"
	case f > 0 && isInfinite(f):
		return "+Inf"
	case isInfinite(f):
		return "-Inf"
	case abi.BitCast[uint64](f)&signBit != 0:
		return "-" + formatFloat(-f, bits)
	case f == 0:
		return "0"
	}
	const zeros = "00000"
	digits, point := shortestDigits(f, bits)
	switch {
	case point < -3 || point > 6:
		if len(digits) > 1 {
			digits = digits[:1] + "." + digits[1:]
		}
		exponent, sign := point-1, "e+"
		if exponent < 0 {
			exponent, sign = -exponent, "e-"
		}
		if exponent < 10 {
			sign += "0"
		}
		return digits + sign + formatInt(int64(exponent))
	case point <= 0:
		return "0." + zeros[:-point] + digits
	case point >= len(digits):
		return digits + zeros[:point-len(digits)]
	}
	return digits[:point] + "." + digits[point:]
}

// shortestDigits returns the fewest digits for which 0.digits × 10^point reads back as f, which is
// positive. This is Steele and White's method: long division that stops as soon as the digits so
// far are closer to f than to the floats beside it.
func shortestDigits(f float64, bits int) (digits string, point int) {
	raw, fractionBits, bias := abi.BitCast[uint64](f), 52, 1075
	if bits == 32 {
		raw, fractionBits, bias = uint64(abi.BitCast[uint32](float32(f))), 23, 150
	}
	mantissa, exponent := raw&(1<<fractionBits-1), int(raw>>fractionBits)

	// f is rest/unit, and what lies less than below/unit under it or above/unit over it rounds to it.
	rest, unit, below, above := new(bigInt), &bigInt{4}, &bigInt{2}, &bigInt{2}
	if mantissa == 0 && exponent > 1 {
		below[0] = 1 // Floats are twice as dense below a power of two.
	}
	if exponent > 0 {
		mantissa |= 1 << fractionBits
	}
	rest[0] = 4 * mantissa
	scale := func(factor uint64) {
		rest.multiply(factor)
		below.multiply(factor)
		above.multiply(factor)
	}
	for exponent = max(exponent, 1) - bias; exponent > 0; exponent-- {
		scale(2)
	}
	for ; exponent < 0; exponent++ {
		unit.multiply(2)
	}
	for ; rest.compare(unit) >= 0; point++ {
		unit.multiply(10)
	}

	tie := int(^mantissa & 1) // A number exactly between two floats reads back as the even one.
	for value := uint64(0); ; {
		scale(10)
		for value *= 10; rest.compare(unit) >= 0; value++ {
			rest.subtract(unit)
		}
		point--
		gap := *unit
		gap.subtract(rest)
		down, up := rest.compare(below) < tie, gap.compare(above) < tie
		if !down && !up {
			continue
		}
		if !down || up && gap.compare(rest) < int(value&1) {
			value++
		}
		for ; value%10 == 0; value /= 10 {
			point++
		}
		digits = formatUint(value, 10)
		return digits, point + len(digits)
	}
}

// A bigInt has room for any float64 as a fraction of integers. Its lowest word comes first.
type bigInt [18]uint64

func (x *bigInt) multiply(factor uint64) {
	carry := uint64(0)
	for i := range x {
		hi, lo := abi.Mul64(x[i], factor)
		x[i] = lo + carry
		if carry = hi; x[i] < lo {
			carry++
		}
	}
}

func (x *bigInt) subtract(y *bigInt) {
	borrow := false
	for i, word := range x {
		x[i] -= y[i]
		if borrow {
			x[i]--
		}
		borrow = word < y[i] || borrow && word == y[i]
	}
}

func (x *bigInt) compare(y *bigInt) int {
	for i := len(x) - 1; i >= 0; i-- {
		if x[i] < y[i] {
			return -1
		} else if x[i] > y[i] {
			return 1
		}
	}
	return 0
}
