package abi

import "unsafe"

// The calling convention, for calls whose type is known only at run time. runtime/abi/values.h
// describes it.
//
//mgo:export
const (
	MaxLeaves         = 12
	MaxArgumentLeaves = 32
	ResultRegisters   = 4 // Of each kind.
)

// Registers holds the arguments or the results of any call. A scalar is in the low bytes of its
// word, and an argument narrower than that must be zero-extended. A variable of this type that does
// not escape is scanned conservatively.
type Registers struct {
	Ints   [intRegisters]uintptr
	Floats [floatRegisters]uint64
	// The scalars that found no register, in order. Two may be the addresses of the results and of
	// the packed arguments.
	Rest [MaxArgumentLeaves + 2 - intRegisters]uintptr
	_    unsafe.Pointer
}

const (
	intRegisters   = 6
	floatRegisters = 8
)

// leaves counts the scalars in a value of type t, and those of them that are floating-point numbers.
func leaves(t *Type) (all, floats uintptr) {
	switch t.Kind {
	case Float32, Float64:
		return 1, 1
	case Complex64, Complex128:
		return 2, 2
	case String, Interface:
		return 2, 0
	case Slice:
		return 3, 0
	case Array:
		all, floats = leaves(t.Array().Elem)
		return t.Array().Len * all, t.Array().Len * floats
	case Struct:
		for _, field := range t.Struct().Fields {
			a, f := leaves(field.Type)
			all, floats = all+a, floats+f
		}
		return all, floats
	}
	return 1, 0
}

// PassedByAddress reports whether an argument of type t is passed as the address of a copy.
func (t *Type) PassedByAddress() bool {
	if t.Size <= MaxLeaves {
		return false
	}
	all, _ := leaves(t)
	return all > MaxLeaves
}

// A CallShape says how the arguments and results of a function travel.
type CallShape struct {
	ResultsInMemory bool    // Their address is passed first.
	Unpacked        int     // How many parameters are passed singly. The address of a struct of the rest is passed last.
	StackWords      uintptr // How much of Registers.Rest the arguments fill.
}

// Shape returns the shape of a call of t, or of a method of that type through an interface.
func (t *FuncType) Shape(method bool) (shape CallShape) {
	var results, scalars, floats, addresses uintptr
	for _, result := range t.Out {
		all, _ := leaves(result)
		results += all
	}
	if shape.ResultsInMemory = results > MaxLeaves; shape.ResultsInMemory {
		addresses++
	}
	if method {
		scalars++
	}
	for _, parameter := range t.In {
		all, f := leaves(parameter)
		if all > MaxLeaves {
			all, f = 1, 0
		}
		if scalars+all > MaxArgumentLeaves {
			addresses++
			break
		}
		scalars, floats = scalars+all, floats+f
		shape.Unpacked++
	}
	shape.StackWords = max(scalars-floats+addresses, intRegisters) - intRegisters + max(floats, floatRegisters) - floatRegisters
	return shape
}

// RawClosure starts a func value that can stand for a function of any type.
type RawClosure struct {
	Code uintptr // RawEntry().
	// Handle gets this closure and the arguments, which it overwrites with the results.
	Handle     func(closure unsafe.Pointer, registers *Registers)
	StackWords uintptr // As in CallShape. The stack may end just beyond them.
}
