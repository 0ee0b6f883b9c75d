package atomic

import "internal/abi"

// Every operation of this package is one of these, and so is a step for the explorer.

//mgo:inline
//mgo:wrapper
func load[T any](p *T) T {
	abi.Step(abi.StepLoad, p)
	return abi.AtomicLoad(p)
}

//mgo:inline
//mgo:wrapper
func swap[T any](p *T, value T) T {
	abi.Step(abi.StepStore, p)
	return abi.AtomicSwap(p, value)
}

//mgo:inline
//mgo:wrapper
func compareAndSwap[T any](p *T, old, value T) bool {
	abi.Step(abi.StepStore, p)
	return abi.AtomicCompareAndSwap(p, old, value)
}

//mgo:inline
//mgo:wrapper
func add[T any](p *T, value T) T {
	abi.Step(abi.StepStore, p)
	return abi.AtomicAdd(p, value)
}

//mgo:inline
//mgo:wrapper
func and[T any](p *T, value T) T {
	abi.Step(abi.StepStore, p)
	return abi.AtomicAnd(p, value)
}

//mgo:inline
//mgo:wrapper
func or[T any](p *T, value T) T {
	abi.Step(abi.StepStore, p)
	return abi.AtomicOr(p, value)
}
