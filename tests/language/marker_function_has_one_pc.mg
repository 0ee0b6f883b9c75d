// A function that is on the stack only to be found there has the same pc, whatever its callee goes on to call.
package main

import "runtime"

var seen []uintptr

var note = func() {
	var pc [1]uintptr
	runtime.Callers(3, pc[:])
	seen = append(seen, pc[0])
}

func choose(first bool) {
	if first {
		note()
		println("first")
	} else {
		note()
	}
}

//go:noinline
func marker(first bool) { choose(first) }

func main() {
	marker(true)
	marker(false)
	if seen[0] != seen[1] {
		panic("two pcs")
	}
}
