// Package cpu says which instructions the processor has beyond the baseline.
package cpu

import "internal/abi"

// Asking is slow in a virtual machine, so it waits for the first use. Goroutines that race store the
// same value.
var fmaState uint8 // 0 until known, then 1 without and 2 with.

// HasFMA reports whether abi.FusedMultiplyAdd may be called.
func HasFMA() bool { return fmaState == 2 || fmaState == 0 && detectFMA() }

//go:noinline
func detectFMA() bool {
	const needed = 1<<12 | 1<<27 | 1<<28 // FMA, with AVX state that the kernel saves.
	if _, _, features, _ := abi.CPUID(1, 0); features&needed != needed {
		fmaState = 1
		return false
	}
	fmaState = 2
	return true
}
