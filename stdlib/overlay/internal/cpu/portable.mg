package cpu

import "internal/abi"

func cpuid(leaf, subleaf uint32) (a, b, c, d uint32) { return abi.CPUID(leaf, subleaf) }
