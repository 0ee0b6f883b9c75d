// A variable on the object stack stays in place, and is scanned, however indirectly it is reached.

// also: O0 stress
package main

import (
	"fmt"
	"runtime"
)

type payload [100]int
type box struct{ p *payload }

var (
	sink  *payload
	total int
)

//go:noinline
func holding(v int) *payload { return &payload{v} }

// churn frees what the collector cannot see, and fills both that and the top of the object stack with -1.
//
//go:noinline
func churn(i int) {
	var scratch [100]int
	for j := range scratch {
		scratch[j] = -1
	}
	runtime.GC()
	runtime.GC()
	for range 1000 {
		sink = holding(scratch[i])
	}
}

//go:noinline
func throughPanic() {
	defer func() { fmt.Println("panic", recover().(*payload)[0]) }()
	defer churn(0)
	panic(holding(42))
}

//go:noinline
func throughOlderPanic() {
	defer func() { fmt.Println("older panic", recover().(*payload)[0]) }()
	defer throughPanic()
	panic(holding(43))
}

// The slice does not escape, but is too large for the stack.
//
//go:noinline
func throughHeap(n, i, j int) int {
	boxes := make([]*box, n)
	boxes[i] = &box{holding(42)}
	churn(i)
	return boxes[j].p[0]
}

//go:noinline
func throughHeapBeyondBlock(i, j int) int {
	numbers := make([]*int, 100_000)
	if i > 0 {
		x := 42
		numbers[i] = &x
	}
	churn(i)
	return *numbers[j]
}

//go:noinline
func throughCopy(i, j int) int {
	var from [40]*box
	from[i] = &box{holding(42)}
	to := from
	to[j] = nil
	churn(i)
	return to[i].p[0]
}

//go:noinline
func throughCopyBeyondBlock(i, j int) int {
	p := &total
	if i > 0 {
		x := 42
		var from [40]*int
		from[i] = &x
		to := from
		to[j] = nil
		p = to[i]
	}
	churn(i)
	return *p
}

// The fifth result does not come back in a register.
//
//go:noinline
func fifth[T any](i int, value T) (int, int, int, int, T) { return i, i + 1, i + 2, i + 3, value }

//go:noinline
func throughFifthResult(i int) int {
	a, b, c, d, r := fifth(i, &box{holding(42)})
	total += a + b + c + d
	churn(i)
	return r.p[0]
}

//go:noinline
func returnedAsFifthResult(n int) []byte {
	text := make([]byte, n)
	copy(text, "42")
	a, b, c, d, rest := fifth(n, text)
	total += a + b + c + d
	return rest
}

func main() {
	one := runtime.NumGoroutine()
	churn(one)
	throughOlderPanic()
	fmt.Println("heap", throughHeap(100*one, one, 1), throughHeap(2*one, one, 1), throughHeapBeyondBlock(one, 1))
	fmt.Println("copy", throughCopy(one, 2), throughCopyBeyondBlock(one, 2))
	text := returnedAsFifthResult(2 * one)
	fmt.Println("results", throughFifthResult(one), string(text))
}
