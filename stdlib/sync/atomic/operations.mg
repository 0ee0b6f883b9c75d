package atomic

import (
	"internal/abi"
	"unsafe"
)

// Every operation of this package is one of these, and so is a step for the explorer. To the race detector, one that
// loads acquires the address, and one that stores releases it.

//mgo:inline
//mgo:wrapper
func load[T any](p *T) T {
	abi.Step(abi.StepLoad, p)
	begin(unsafe.Pointer(p))
	value := abi.AtomicLoad(p)
	loaded(unsafe.Pointer(p))
	return value
}

//mgo:inline
//mgo:wrapper
func store[T any](p *T, value T) {
	abi.Step(abi.StepStore, p)
	begin(unsafe.Pointer(p))
	abi.AtomicSwap(p, value)
	stored(unsafe.Pointer(p))
}

//mgo:inline
//mgo:wrapper
func swap[T any](p *T, value T) T {
	abi.Step(abi.StepStore, p)
	begin(unsafe.Pointer(p))
	old := abi.AtomicSwap(p, value)
	updated(unsafe.Pointer(p), true)
	return old
}

//mgo:inline
//mgo:wrapper
func compareAndSwap[T any](p *T, old, value T) bool {
	abi.Step(abi.StepStore, p)
	begin(unsafe.Pointer(p))
	swapped := abi.AtomicCompareAndSwap(p, old, value)
	updated(unsafe.Pointer(p), swapped)
	return swapped
}

//mgo:inline
//mgo:wrapper
func add[T any](p *T, value T) T {
	abi.Step(abi.StepStore, p)
	begin(unsafe.Pointer(p))
	old := abi.AtomicAdd(p, value)
	updated(unsafe.Pointer(p), true)
	return old
}

//mgo:inline
//mgo:wrapper
func and[T any](p *T, value T) T {
	abi.Step(abi.StepStore, p)
	begin(unsafe.Pointer(p))
	old := abi.AtomicAnd(p, value)
	updated(unsafe.Pointer(p), true)
	return old
}

//mgo:inline
//mgo:wrapper
func or[T any](p *T, value T) T {
	abi.Step(abi.StepStore, p)
	begin(unsafe.Pointer(p))
	old := abi.AtomicOr(p, value)
	updated(unsafe.Pointer(p), true)
	return old
}
