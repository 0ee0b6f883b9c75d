package abi

// What Go's library asks of this package, besides Type and NoEscape.

var (
	never bool
	sink  any
)

// Escape returns x, and makes whatever it points to live in the heap.
func Escape[T any](x T) T {
	if never {
		sink = x
	}
	return x
}

// FuncPCABIInternal returns the address of a function's code.
func FuncPCABIInternal(f any) uintptr { return *(*uintptr)(Unpack(f).Data) }

// PCLnTabMagic starts the line table of an executable that Go has linked, which debug/gosym reads.
type PCLnTabMagic uint32

// The table's versions.
const (
	Go12PCLnTabMagic    PCLnTabMagic = 0xfffffffb
	Go116PCLnTabMagic   PCLnTabMagic = 0xfffffffa
	Go118PCLnTabMagic   PCLnTabMagic = 0xfffffff0
	Go120PCLnTabMagic   PCLnTabMagic = 0xfffffff1
	CurrentPCLnTabMagic              = Go120PCLnTabMagic
)
