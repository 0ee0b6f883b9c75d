package bits

import "internal/abi"

// arithmeticError is a runtime.Error.
type arithmeticError string

func (e arithmeticError) Error() string { return "runtime error: " + string(e) }
func (arithmeticError) RuntimeError()   {}

//mgo:noreturn
func panicDivision(byZero bool) {
	if byZero {
		panic(arithmeticError("integer divide by zero"))
	}
	panic(arithmeticError("integer overflow"))
}

// bit is written so that LLVM sees the processor's carry flag in it.
func bit(b bool) uint64 {
	if b {
		return 1
	}
	return 0
}

// Add is Add64 for uint.
func Add(x, y, carry uint) (sum, carryOut uint) {
	s, c := Add64(uint64(x), uint64(y), uint64(carry))
	return uint(s), uint(c)
}

// Add32 returns x + y + carry and the carry out. A carry is 0 or 1.
func Add32(x, y, carry uint32) (sum, carryOut uint32) {
	wide := uint64(x) + uint64(y) + uint64(carry)
	return uint32(wide), uint32(wide >> 32)
}

// Add64 returns x + y + carry and the carry out. A carry is 0 or 1.
func Add64(x, y, carry uint64) (sum, carryOut uint64) {
	partial := x + y
	sum = partial + carry
	return sum, bit(partial < x) | bit(sum < partial)
}

// Sub is Sub64 for uint.
func Sub(x, y, borrow uint) (diff, borrowOut uint) {
	d, b := Sub64(uint64(x), uint64(y), uint64(borrow))
	return uint(d), uint(b)
}

// Sub32 returns x - y - borrow and the borrow out. A borrow is 0 or 1.
func Sub32(x, y, borrow uint32) (diff, borrowOut uint32) {
	wide := uint64(x) - uint64(y) - uint64(borrow)
	return uint32(wide), uint32(wide >> 63)
}

// Sub64 returns x - y - borrow and the borrow out. A borrow is 0 or 1.
func Sub64(x, y, borrow uint64) (diff, borrowOut uint64) {
	partial := x - y
	return partial - borrow, bit(x < y) | bit(partial < borrow)
}

// Mul is Mul64 for uint.
func Mul(x, y uint) (hi, lo uint) {
	h, l := Mul64(uint64(x), uint64(y))
	return uint(h), uint(l)
}

// Mul32 returns both halves of x * y.
func Mul32(x, y uint32) (hi, lo uint32) {
	wide := uint64(x) * uint64(y)
	return uint32(wide >> 32), uint32(wide)
}

// Mul64 returns both halves of x * y.
func Mul64(x, y uint64) (hi, lo uint64) { return abi.Mul64(x, y) }

// Div is Div64 for uint.
func Div(hi, lo, y uint) (quo, rem uint) {
	q, r := Div64(uint64(hi), uint64(lo), uint64(y))
	return uint(q), uint(r)
}

// Div32 divides (hi, lo) by y. It panics unless y > hi.
func Div32(hi, lo, y uint32) (quo, rem uint32) {
	if y <= hi {
		panicDivision(y == 0)
	}
	wide := uint64(hi)<<32 | uint64(lo)
	return uint32(wide / uint64(y)), uint32(wide % uint64(y))
}

// Div64 divides (hi, lo) by y. It panics unless y > hi.
func Div64(hi, lo, y uint64) (quo, rem uint64) {
	if y <= hi {
		panicDivision(y == 0)
	}
	return abi.Div64(hi, lo, y)
}

// Rem is Rem64 for uint.
func Rem(hi, lo, y uint) uint { return uint(Rem64(uint64(hi), uint64(lo), uint64(y))) }

// Rem32 returns the remainder of (hi, lo) divided by y, however large the quotient.
func Rem32(hi, lo, y uint32) uint32 { return uint32((uint64(hi)<<32 | uint64(lo)) % uint64(y)) }

// Rem64 returns the remainder of (hi, lo) divided by y, however large the quotient.
func Rem64(hi, lo, y uint64) uint64 {
	_, rem := abi.Div64(hi%y, lo, y)
	return rem
}
