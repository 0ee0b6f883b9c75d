// Package cpu says which instructions the processor has beyond the baseline.
package cpu

import "internal/abi"

// Features is a set of extensions.
type Features uint8

// The extensions that the library uses.
const (
	FMA Features = 1 << iota
	CarrylessMultiply
	SHA
	detected
)

// Asking is slow in a virtual machine, so it waits for the first use. Goroutines that race store the
// same value.
var present Features

// Has reports whether the processor has an extension.
func Has(f Features) bool { return present&f != 0 || present == 0 && detect()&f != 0 }

//go:noinline
func detect() Features {
	found := detected
	_, _, basic, _ := abi.CPUID(1, 0)
	if fma := uint32(1<<12 | 1<<27 | 1<<28); basic&fma == fma { // With AVX state that the kernel saves.
		found |= FMA
	}
	if basic&(1<<1) != 0 {
		found |= CarrylessMultiply
	}
	lastLeaf, _, _, _ := abi.CPUID(0, 0)
	if _, extended, _, _ := abi.CPUID(7, 0); lastLeaf >= 7 && extended&(1<<29) != 0 {
		found |= SHA
	}
	present = found
	return found
}

// Chunk is the most bytes to give the runtime's C++ at once, since it cannot be preempted.
const Chunk = 64 << 10
