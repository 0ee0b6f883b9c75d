package strconv

import (
	"internal/abi"
	"math/bits"
)

// floatFormat describes float32 or float64. A subnormal number is its fraction × 2^leastExponent.
type floatFormat struct{ fractionBits, exponentBits uint }

func formatOf(bitSize int) floatFormat {
	if bitSize == 32 {
		return floatFormat{23, 8}
	}
	return floatFormat{52, 11}
}

func (f floatFormat) leastExponent() int { return 2 - 1<<(f.exponentBits-1) - int(f.fractionBits) }
func (f floatFormat) infinity() uint64   { return (1<<f.exponentBits - 1) << f.fractionBits }

// FormatFloat returns f, rounded first to a float of bitSize bits, in one of these formats:
//
//	'e', 'E'  -d.dddde±dd, with prec digits after the point
//	'f'       -ddd.dddd, likewise
//	'g', 'G'  prec significant digits, as 'e' for a large or small exponent and otherwise as 'f'
//	'x', 'X'  -0xd.ddddp±dd, with prec digits after the point
//	'b'       -ddddp±ddd, a decimal mantissa and a power of two
//
// A negative prec asks for the fewest digits from which ParseFloat gives f again.
func FormatFloat(f float64, fmt byte, prec, bitSize int) string {
	var buf [32]byte
	return string(AppendFloat(buf[:0], f, fmt, prec, bitSize))
}

// AppendFloat appends the result of FormatFloat.
func AppendFloat(dst []byte, f float64, fmt byte, prec, bitSize int) []byte {
	const signBit = 1 << 63
	raw := abi.BitCast[uint64](f)
	negative, raw := raw >= signBit, raw&^signBit
	if bitSize == 32 {
		raw = uint64(abi.BitCast[uint32](float32(abi.Abs(f))))
	} else if bitSize != 64 {
		panic("strconv: illegal AppendFloat/FormatFloat bitSize")
	}
	format := formatOf(bitSize)
	switch {
	case raw > format.infinity():
		return append(dst, "NaN"...)
	case raw == format.infinity() && negative:
		return append(dst, "-Inf"...)
	case raw == format.infinity():
		return append(dst, "+Inf"...)
	}
	if lower := fmt | 0x20; fmt != 'b' && fmt != 'f' && lower != 'e' && lower != 'g' && lower != 'x' {
		return append(dst, '%', fmt)
	}
	if negative {
		dst = append(dst, '-')
	}
	scale := max(raw>>format.fractionBits, 1) - 1
	mantissa, exponent := raw-scale<<format.fractionBits, format.leastExponent()+int(scale)

	var t integerText
	switch {
	case fmt == 'b':
		return appendExponent(AppendUint(dst, mantissa, 10), 'p', exponent, false)
	case fmt|0x20 == 'x':
		return appendHex(dst, mantissa, exponent, fmt, prec)
	case mantissa == 0:
		return decimal{}.appendAs(dst, fmt, prec)
	case prec < 0:
		return t.scaled(shortest(mantissa, exponent, scale > 0 && mantissa == 1<<format.fractionBits)).appendAs(dst, fmt, prec)
	}
	return appendRounded(dst, mantissa, exponent, fmt, prec)
}

var smallPowers = [...]uint64{1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18}

func appendRounded(dst []byte, mantissa uint64, exponent int, fmt byte, prec int) []byte {
	count := max(prec, 1)
	if fmt|0x20 == 'e' {
		count = prec + 1
	}
	var n uint64
	sure, power := false, prec
	if fmt == 'f' {
		n, sure = roundedMultiple(mantissa, exponent, power)
	} else if count < len(smallPowers) {
		// The binary exponent gives the decimal one, or one less.
		power = count - 1 - (exponent+bits.Len64(mantissa)-1)*1262611>>22
		if n, sure = roundedMultiple(mantissa, exponent, power); n >= smallPowers[count] {
			power--
			n, sure = roundedMultiple(mantissa, exponent, power)
		}
	}
	if !sure {
		return appendExactlyRounded(dst, mantissa, exponent, fmt, prec, count)
	}
	var t integerText
	return t.scaled(n, -power).appendAs(dst, fmt, prec)
}

//go:noinline
func appendExactlyRounded(dst []byte, mantissa uint64, exponent int, fmt byte, prec, count int) []byte {
	var e expansion
	d := e.exactly(mantissa, exponent)
	if fmt == 'f' {
		count = d.point + prec
	}
	return d.rounded(count).appendAs(dst, fmt, prec)
}

// appendAs lays out digits that are already rounded.
func (d decimal) appendAs(dst []byte, fmt byte, prec int) []byte {
	if fmt|0x20 == 'g' {
		limit := max(prec, 1)
		if prec < 0 {
			limit = 6
		}
		if prec = -1; d.point < -3 || d.point > limit {
			fmt -= 'g' - 'e'
		} else {
			fmt = 'f'
		}
	}
	if fmt == 'f' {
		return appendFixed(dst, d.digits, d.point, prec)
	}
	exponent := 0
	if len(d.digits) > 0 {
		exponent = d.point - 1
	}
	return appendExponent(appendFixed(dst, d.digits, 1, prec), fmt, exponent, true)
}

// appendFixed puts the point after so many digits, and then prec more, or all if that is negative.
func appendFixed(dst, digits []byte, point, prec int) []byte {
	if prec < 0 {
		prec = len(digits) - point
	}
	whole := min(max(point, 0), len(digits))
	dst = appendZeros(append(dst, digits[:whole]...), max(point, 1)-whole)
	if prec <= 0 {
		return dst
	}
	leading := max(-point, 0)
	dst = append(appendZeros(append(dst, '.'), leading), digits[whole:]...)
	return appendZeros(dst, prec-leading-(len(digits)-whole))
}

func appendZeros(dst []byte, count int) []byte {
	for range count {
		dst = append(dst, '0')
	}
	return dst
}

func appendExponent(dst []byte, letter byte, exponent int, twoDigits bool) []byte {
	sign := byte('+')
	if exponent < 0 {
		sign, exponent = '-', -exponent
	}
	if twoDigits && exponent < 100 {
		return append(dst, letter, sign, digitPairs[2*exponent], digitPairs[2*exponent+1])
	}
	return AppendInt(append(dst, letter, sign), int64(exponent), 10)
}

// roundToEven returns n >> shift rounded to nearest, with a tie going to the even result.
func roundToEven(n uint64, shift uint) uint64 {
	if shift > 64 {
		return 0
	}
	kept, dropped := n>>shift, n<<(64-shift)
	if dropped|kept&1 > 1<<63 {
		kept++
	}
	return kept
}

func appendHex(dst []byte, mantissa uint64, exponent int, fmt byte, prec int) []byte {
	// Put the leading 1 alone in the top digit, with fifteen after it.
	shift := bits.LeadingZeros64(mantissa) - 3
	mantissa, exponent = mantissa<<shift, exponent-shift+60
	if mantissa == 0 {
		exponent = 0
	}
	if 0 <= prec && prec < 15 {
		dropped := uint(60 - 4*prec)
		if mantissa = roundToEven(mantissa, dropped) << dropped; mantissa>>60 == 2 {
			mantissa, exponent = mantissa>>1, exponent+1
		}
	}
	symbols := "0123456789abcdef"
	if fmt == 'X' {
		symbols = "0123456789ABCDEF"
	}
	var digits [16]byte
	count := 0
	for ; mantissa != 0; count, mantissa = count+1, mantissa<<4 {
		digits[count] = symbols[mantissa>>60]
	}
	return appendExponent(appendFixed(append(dst, '0', fmt), digits[:count], 1, prec), fmt-('x'-'p'), exponent, true)
}

// FormatComplex returns (a+bi), with each part as from FormatFloat. The bitSize is 64 or 128.
func FormatComplex(c complex128, fmt byte, prec, bitSize int) string {
	if bitSize != 64 && bitSize != 128 {
		panic("invalid bitSize")
	}
	second := FormatFloat(imag(c), fmt, prec, bitSize/2)
	if second[0] != '+' && second[0] != '-' {
		second = "+" + second
	}
	return "(" + FormatFloat(real(c), fmt, prec, bitSize/2) + second + "i)"
}
