// Package bits counts and rearranges the bits of unsigned integers.
package bits

import "internal/abi"

// UintSize is the number of bits in a uint.
const UintSize = 64

// LeadingZeros counts the clear bits above the highest set bit.
func LeadingZeros(x uint) int { return abi.LeadingZeros(x) }

// LeadingZeros8 counts the clear bits above the highest set bit.
func LeadingZeros8(x uint8) int { return abi.LeadingZeros(x) }

// LeadingZeros16 counts the clear bits above the highest set bit.
func LeadingZeros16(x uint16) int { return abi.LeadingZeros(x) }

// LeadingZeros32 counts the clear bits above the highest set bit.
func LeadingZeros32(x uint32) int { return abi.LeadingZeros(x) }

// LeadingZeros64 counts the clear bits above the highest set bit.
func LeadingZeros64(x uint64) int { return abi.LeadingZeros(x) }

// TrailingZeros counts the clear bits below the lowest set bit.
func TrailingZeros(x uint) int { return abi.TrailingZeros(x) }

// TrailingZeros8 counts the clear bits below the lowest set bit.
func TrailingZeros8(x uint8) int { return abi.TrailingZeros(x) }

// TrailingZeros16 counts the clear bits below the lowest set bit.
func TrailingZeros16(x uint16) int { return abi.TrailingZeros(x) }

// TrailingZeros32 counts the clear bits below the lowest set bit.
func TrailingZeros32(x uint32) int { return abi.TrailingZeros(x) }

// TrailingZeros64 counts the clear bits below the lowest set bit.
func TrailingZeros64(x uint64) int { return abi.TrailingZeros(x) }

// OnesCount counts the set bits.
func OnesCount(x uint) int { return abi.OnesCount(x) }

// OnesCount8 counts the set bits.
func OnesCount8(x uint8) int { return abi.OnesCount(x) }

// OnesCount16 counts the set bits.
func OnesCount16(x uint16) int { return abi.OnesCount(x) }

// OnesCount32 counts the set bits.
func OnesCount32(x uint32) int { return abi.OnesCount(x) }

// OnesCount64 counts the set bits.
func OnesCount64(x uint64) int { return abi.OnesCount(x) }

// Len returns the number of bits needed to write x.
func Len(x uint) int { return UintSize - abi.LeadingZeros(x) }

// Len8 returns the number of bits needed to write x.
func Len8(x uint8) int { return 8 - abi.LeadingZeros(x) }

// Len16 returns the number of bits needed to write x.
func Len16(x uint16) int { return 16 - abi.LeadingZeros(x) }

// Len32 returns the number of bits needed to write x.
func Len32(x uint32) int { return 32 - abi.LeadingZeros(x) }

// Len64 returns the number of bits needed to write x.
func Len64(x uint64) int { return 64 - abi.LeadingZeros(x) }

// RotateLeft rotates x left by k bits, or right if k is negative.
func RotateLeft(x uint, k int) uint { return x<<(k&(UintSize-1)) | x>>(-k&(UintSize-1)) }

// RotateLeft8 rotates x left by k bits, or right if k is negative.
func RotateLeft8(x uint8, k int) uint8 { return x<<(k&(8-1)) | x>>(-k&(8-1)) }

// RotateLeft16 rotates x left by k bits, or right if k is negative.
func RotateLeft16(x uint16, k int) uint16 { return x<<(k&(16-1)) | x>>(-k&(16-1)) }

// RotateLeft32 rotates x left by k bits, or right if k is negative.
func RotateLeft32(x uint32, k int) uint32 { return x<<(k&(32-1)) | x>>(-k&(32-1)) }

// RotateLeft64 rotates x left by k bits, or right if k is negative.
func RotateLeft64(x uint64, k int) uint64 { return x<<(k&(64-1)) | x>>(-k&(64-1)) }

// Reverse reverses the order of the bits.
func Reverse(x uint) uint { return abi.ReverseBits(x) }

// Reverse8 reverses the order of the bits.
func Reverse8(x uint8) uint8 { return abi.ReverseBits(x) }

// Reverse16 reverses the order of the bits.
func Reverse16(x uint16) uint16 { return abi.ReverseBits(x) }

// Reverse32 reverses the order of the bits.
func Reverse32(x uint32) uint32 { return abi.ReverseBits(x) }

// Reverse64 reverses the order of the bits.
func Reverse64(x uint64) uint64 { return abi.ReverseBits(x) }

// ReverseBytes reverses the order of the bytes.
func ReverseBytes(x uint) uint { return abi.ReverseBytes(x) }

// ReverseBytes16 reverses the order of the bytes.
func ReverseBytes16(x uint16) uint16 { return abi.ReverseBytes(x) }

// ReverseBytes32 reverses the order of the bytes.
func ReverseBytes32(x uint32) uint32 { return abi.ReverseBytes(x) }

// ReverseBytes64 reverses the order of the bytes.
func ReverseBytes64(x uint64) uint64 { return abi.ReverseBytes(x) }
