// Package math has mathematical constants and functions of floats.
//
// Programs print these functions' results to the last digit, so each uses the same published method as
// Go does on x86-64, in the same order of operations. The methods and their coefficients come from two
// libraries, and each function names its own:
//
//   - FDLIBM. Copyright (C) 1993 by Sun Microsystems, Inc. All rights reserved. Developed at SunSoft, a
//     Sun Microsystems, Inc. business. Permission to use, copy, modify, and distribute this software is
//     freely granted, provided that this notice is preserved.
//   - Cephes, by Stephen L. Moshier, as described in "Methods and Programs for Mathematical Functions".
//
// Zeros, infinities and NaNs give the results that IEEE 754 recommends.
package math

import "internal/abi"

// Mathematical constants.
const (
	E   = 2.71828182845904523536028747135266249775724709369995957496696763
	Pi  = 3.14159265358979323846264338327950288419716939937510582097494459
	Phi = 1.61803398874989484820458683436563811772030917980576286213544862

	Sqrt2   = 1.41421356237309504880168872420969807856967187537694807317667974
	SqrtE   = 1.64872127070012814684865078781416357165377610071014801157507931
	SqrtPi  = 1.77245385090551602729816748334114518279754945612238712821380779
	SqrtPhi = 1.27201964951406896425242246173749149171560804184009624861664038

	Ln2    = 0.693147180559945309417232121458176568075500134360255254120680009
	Log2E  = 1 / Ln2
	Ln10   = 2.30258509299404568401799145468436420760110148862877297603332790
	Log10E = 1 / Ln10
)

// The limits of the float types.
const (
	MaxFloat32             = 0x1.fffffep127
	SmallestNonzeroFloat32 = 0x1p-149
	MaxFloat64             = 0x1.fffffffffffffp1023
	SmallestNonzeroFloat64 = 0x1p-1074
)

// The limits of the integer types.
const (
	MaxInt, MinInt, MaxUint       = MaxInt64, MinInt64, MaxUint64
	MaxInt8, MinInt8, MaxUint8    = 1<<7 - 1, -1 << 7, 1<<8 - 1
	MaxInt16, MinInt16, MaxUint16 = 1<<15 - 1, -1 << 15, 1<<16 - 1
	MaxInt32, MinInt32, MaxUint32 = 1<<31 - 1, -1 << 31, 1<<32 - 1
	MaxInt64, MinInt64, MaxUint64 = 1<<63 - 1, -1 << 63, 1<<64 - 1
)

// The layout of a float64.
const (
	signBit      = 1 << 63
	fractionBits = 52
	fractionMask = 1<<fractionBits - 1
	bias         = 1023
	infinity     = 0x7FF << fractionBits
	leastNormal  = 0x1p-1022
)

// Float32bits returns the bits of f.
func Float32bits(f float32) uint32 { return abi.BitCast[uint32](f) }

// Float32frombits returns the float that has the bits b.
func Float32frombits(b uint32) float32 { return abi.BitCast[float32](b) }

// Float64bits returns the bits of f.
func Float64bits(f float64) uint64 { return abi.BitCast[uint64](f) }

// Float64frombits returns the float that has the bits b.
func Float64frombits(b uint64) float64 { return abi.BitCast[float64](b) }

// Inf returns positive infinity, or negative if sign is.
func Inf(sign int) float64 {
	if sign < 0 {
		return Float64frombits(signBit | infinity)
	}
	return Float64frombits(infinity)
}

// NaN returns a value that is not a number.
func NaN() float64 { return Float64frombits(0x7FF8000000000001) }

// IsNaN reports whether f is not a number.
func IsNaN(f float64) (is bool) { return f != f }

// IsInf reports whether f is an infinity with the given sign, or with either if that is 0.
func IsInf(f float64, sign int) bool { return f == Inf(sign) || sign == 0 && f == Inf(-1) }

func isFinite(f float64) bool { return Abs(f) <= MaxFloat64 }

// Signbit reports whether x is negative, or negative zero.
func Signbit(x float64) bool { return Float64bits(x) >= signBit }

// Copysign returns f with the sign of sign.
func Copysign(f, sign float64) float64 {
	return Float64frombits(Float64bits(Abs(f)) | Float64bits(sign)&signBit)
}

// timesSign returns f, negated if sign is negative.
func timesSign(f, sign float64) float64 {
	return Float64frombits(Float64bits(f) ^ Float64bits(sign)&signBit)
}

// Abs returns x without its sign.
func Abs(x float64) float64 { return abi.Abs(x) }

// Sqrt returns the square root of x.
func Sqrt(x float64) float64 { return abi.Sqrt(x) }

// Floor rounds x down.
func Floor(x float64) float64 { return abi.Floor(x) }

// Ceil rounds x up.
func Ceil(x float64) float64 { return abi.Ceil(x) }

// Trunc rounds x towards zero.
func Trunc(x float64) float64 { return abi.Trunc(x) }

// RoundToEven rounds x to the nearest integer, and a tie to the even one.
func RoundToEven(x float64) float64 { return abi.RoundToEven(x) }

// Round rounds x to the nearest integer, and a tie away from zero.
func Round(x float64) float64 {
	const justUnderHalf = 0.5 - 0x1p-54
	return Trunc(x + Copysign(justUnderHalf, x))
}

// Modf returns the whole and the fractional part of f, both with its sign.
func Modf(f float64) (integer float64, fractional float64) {
	return Trunc(f), Copysign(f-Trunc(f), f)
}

// Max returns the greater of x and y. Positive infinity wins even against NaN.
func Max(x, y float64) float64 {
	switch {
	case x > y:
		return x
	case y > x:
		return y
	case x == y:
		return Float64frombits(Float64bits(x) & Float64bits(y))
	case x == Inf(1) || y == Inf(1):
		return Inf(1)
	}
	return NaN()
}

// Min returns the lesser of x and y. Negative infinity wins even against NaN.
func Min(x, y float64) float64 {
	switch {
	case x < y:
		return x
	case y < x:
		return y
	case x == y:
		return Float64frombits(Float64bits(x) | Float64bits(y))
	case x == Inf(-1) || y == Inf(-1):
		return Inf(-1)
	}
	return NaN()
}

// Dim returns x - y, or 0 if that is negative.
func Dim(x, y float64) float64 { return max(x-y, 0) }

// Nextafter returns the neighbour of x in the direction of y.
func Nextafter(x, y float64) (r float64) { return neighbour[uint64](x, y, SmallestNonzeroFloat64) }

// Nextafter32 is Nextafter for float32.
func Nextafter32(x, y float32) (r float32) { return neighbour[uint32](x, y, SmallestNonzeroFloat32) }

func neighbour[Bits uint32 | uint64, Float float32 | float64](x, y, least Float) Float {
	switch {
	case x != x || y != y:
		return Float(NaN())
	case x == y:
		return x
	case x == 0:
		return Float(Copysign(float64(least), float64(y)))
	case (x < y) == (x < 0):
		return abi.BitCast[Float](abi.BitCast[Bits](x) - 1)
	}
	return abi.BitCast[Float](abi.BitCast[Bits](x) + 1)
}

// polynomial evaluates by Horner's rule. The coefficients run from the constant term upwards.
//
//mgo:inline
func polynomial(x float64, coefficients ...float64) float64 {
	sum := coefficients[len(coefficients)-1]
	for i := len(coefficients) - 2; i >= 0; i-- {
		sum = sum*x + coefficients[i]
	}
	return sum
}
