package bits

import "internal/abi"

// Go's compiler knows these by name, and makes one instruction of each. The package's other functions call them.

func TrailingZeros8(x uint8) int   { return abi.TrailingZeros(x) }
func TrailingZeros16(x uint16) int { return abi.TrailingZeros(x) }
func TrailingZeros32(x uint32) int { return abi.TrailingZeros(x) }
func TrailingZeros64(x uint64) int { return abi.TrailingZeros(x) }

func OnesCount8(x uint8) int   { return abi.OnesCount(x) }
func OnesCount16(x uint16) int { return abi.OnesCount(x) }
func OnesCount32(x uint32) int { return abi.OnesCount(x) }
func OnesCount64(x uint64) int { return abi.OnesCount(x) }

func Len8(x uint8) int   { return 8 - abi.LeadingZeros(x) }
func Len16(x uint16) int { return 16 - abi.LeadingZeros(x) }
func Len32(x uint32) int { return 32 - abi.LeadingZeros(x) }
func Len64(x uint64) int { return 64 - abi.LeadingZeros(x) }

func RotateLeft8(x uint8, k int) uint8    { return x<<(k&7) | x>>(-k&7) }
func RotateLeft16(x uint16, k int) uint16 { return x<<(k&15) | x>>(-k&15) }
func RotateLeft32(x uint32, k int) uint32 { return x<<(k&31) | x>>(-k&31) }
func RotateLeft64(x uint64, k int) uint64 { return x<<(k&63) | x>>(-k&63) }

func ReverseBytes16(x uint16) uint16 { return abi.ReverseBytes(x) }
func ReverseBytes32(x uint32) uint32 { return abi.ReverseBytes(x) }
func ReverseBytes64(x uint64) uint64 { return abi.ReverseBytes(x) }

func Mul64(x, y uint64) (hi, lo uint64) { return abi.Mul64(x, y) }

func Div64(hi, lo, y uint64) (quo, rem uint64) {
	if y == 0 {
		panic(divideError)
	}
	if y <= hi {
		panic(overflowError)
	}
	return abi.Div64(hi, lo, y)
}

// mgoCarry is written so that LLVM sees the processor's carry flag in it.
func mgoCarry(b bool) uint64 {
	if b {
		return 1
	}
	return 0
}

func Add64(x, y, carry uint64) (sum, carryOut uint64) {
	partial := x + y
	sum = partial + carry
	return sum, mgoCarry(partial < x) | mgoCarry(sum < partial)
}

func Sub64(x, y, borrow uint64) (diff, borrowOut uint64) {
	partial := x - y
	return partial - borrow, mgoCarry(x < y) | mgoCarry(partial < borrow)
}
