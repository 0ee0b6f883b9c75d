// Rare corners of expressions, in each of which the obvious code is wrong.
// also: O0
package main

import (
	"fmt"
	"math"
)

func try(f func()) {
	defer func() { fmt.Println(recover()) }()
	f()
}

func shiftBack[T int | int8](x int) int { return x << T(-1) }

func none() (empty [0]int) { return }

func main() {
	// These counts are known when compiling, and yet are not constants.
	x := 1
	try(func() { shiftBack[int8](x) })
	try(func() { x <<= len(none()) - 1 })
	fmt.Println(x<<(1<<63), -x>>math.MaxUint64)

	// The sum of the lengths overflows.
	empties := make([]struct{}, math.MaxInt)
	try(func() { _ = append(empties, empties...) })

	// The entries of a map literal are evaluated one by one.
	next := func() int { x++; return x }
	fmt.Println(map[string]int{"before": x, "call": next(), "then": x})
	fmt.Println(*(&map[int][]int{x: {x}, -next(): nil}), []map[int]int{{x: 0, next(): 1}})
}
