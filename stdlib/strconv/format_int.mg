package strconv

import (
	"math/bits"
	"unsafe"
)

const digitSymbols = "0123456789abcdefghijklmnopqrstuvwxyz"

const digitPairs = "0001020304050607080910111213141516171819202122232425262728293031323334353637383940414243444546474849" +
	"5051525354555657585960616263646566676869707172737475767778798081828384858687888990919293949596979899"

// integerText has room for a sign and 64 digits. It is filled from the end.
type integerText [65]byte

// eightDigits returns the digits of n < 1e8 as the bytes of a little-endian word. Each step splits
// all the word's fields at once, dividing by a multiplication.
func eightDigits(n uint64) uint64 {
	fours := n/1e4 | n%1e4<<32
	high := fours * 10486 >> 20 & 0x0000007F_0000007F
	twos := high | (fours-100*high)<<16
	high = twos * 103 >> 10 & 0x000F_000F_000F_000F
	return high | (twos-10*high)<<8
}

func (t *integerText) decimal(n uint64) (start int) {
	const zeros = 0x30303030_30303030
	start = len(t) - 8
	for ; n >= 1e8; n, start = n/1e8, start-8 {
		*(*uint64)(unsafe.Pointer(&t[start])) = eightDigits(n%1e8) | zeros
	}
	digits := eightDigits(n)
	*(*uint64)(unsafe.Pointer(&t[start])) = digits | zeros
	return start + bits.TrailingZeros64(digits|1<<56)/8
}

func (t *integerText) inBase(n uint64, base int) (start int) {
	if base < 2 || base > len(digitSymbols) {
		panic("strconv: illegal AppendInt/FormatInt base")
	}
	shift := bits.TrailingZeros(uint(base))
	for start = len(t) - 1; ; start-- {
		rest := n >> (shift & 7)
		if base&(base-1) != 0 {
			rest = n / uint64(base)
		}
		t[start] = digitSymbols[n-rest*uint64(base)]
		if n = rest; n == 0 {
			return start
		}
	}
}

// format writes n, which is in two's complement if negative.
//
//mgo:inline
func (t *integerText) format(n uint64, negative bool, base int) []byte {
	if negative {
		n = -n
	}
	var start int
	if base == 10 {
		start = t.decimal(n)
	} else {
		start = t.inBase(n, base)
	}
	if negative {
		start--
		t[start] = '-'
	}
	return t[start:]
}

func formatInteger(n uint64, negative bool, base int) string {
	if base == 10 && n < 100 {
		if n < 10 {
			return digitSymbols[n : n+1]
		}
		return digitPairs[2*n : 2*n+2]
	}
	var t integerText
	return string(t.format(n, negative, base))
}

// Itoa returns i in decimal.
func Itoa(i int) string { return FormatInt(int64(i), 10) }

// FormatInt returns i in a base from 2 to 36, with lower-case letters.
func FormatInt(i int64, base int) string { return formatInteger(uint64(i), i < 0, base) }

// FormatUint is FormatInt for an unsigned number.
func FormatUint(i uint64, base int) string { return formatInteger(i, false, base) }

// AppendInt appends the result of FormatInt.
func AppendInt(dst []byte, i int64, base int) []byte {
	var t integerText
	return append(dst, t.format(uint64(i), i < 0, base)...)
}

// AppendUint appends the result of FormatUint.
func AppendUint(dst []byte, i uint64, base int) []byte {
	var t integerText
	return append(dst, t.format(i, false, base)...)
}
