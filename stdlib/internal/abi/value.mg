package abi

import "unsafe"

// ValueFlags holds a reflect.Value's Kind and what may be done with it. Widely used debugging libraries
// reach into a reflect.Value and insist on these bit positions.
type ValueFlags uintptr

// The parts of ValueFlags.
const (
	KindMask ValueFlags = 1<<5 - 1
	// Unexported says that the value was reached through an unexported field. UnexportedEmbedded
	// says that it is itself an embedded one, whose exported fields are not restricted.
	Unexported         ValueFlags = 1 << 5
	UnexportedEmbedded ValueFlags = 1 << 6
	Indirect           ValueFlags = 1 << 7 // The Value points to the value. If not, it holds it.
	Addressable        ValueFlags = 1 << 8

	ReadOnly = Unexported | UnexportedEmbedded
)

// SliceValue is the layout of a slice.
type SliceValue struct {
	Data     unsafe.Pointer
	Len, Cap int
}
