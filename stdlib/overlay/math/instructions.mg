package math

import (
	"internal/abi"
	"internal/cpu"
)

// Go's compiler knows these by name, and makes one instruction of each.

func Abs(x float64) float64         { return abi.Abs(x) }
func Sqrt(x float64) float64        { return abi.Sqrt(x) }
func Floor(x float64) float64       { return abi.Floor(x) }
func Ceil(x float64) float64        { return abi.Ceil(x) }
func Trunc(x float64) float64       { return abi.Trunc(x) }
func RoundToEven(x float64) float64 { return abi.RoundToEven(x) }
func sqrt(x float64) float64        { return abi.Sqrt(x) }

func FMA(x, y, z float64) float64 {
	if cpu.X86.HasFMA {
		return abi.FusedMultiplyAdd(x, y, z)
	}
	return replaced_FMA(x, y, z)
}
