// SetMaxStack lowers the limit on stacks, and raises it again.

// exit: 2
// stderr: ^runtime: goroutine stack exceeds 8000000-byte limit$
// stderr: ^fatal error: stack overflow$
// stderr: ^\.\.\.\d+ frames elided\.\.\.$
// stderr: ^main\.main\(
package main

import (
	"fmt"
	"runtime/debug"
)

//go:noinline
func descend(depth int) int {
	if depth == 0 {
		return 0
	}
	return descend(depth-1)*3 ^ depth
}

func main() {
	fmt.Println(debug.SetMaxStack(1 << 20))
	fmt.Println(debug.SetMaxStack(8_000_000))
	fmt.Println(descend(100_000))
	fmt.Println(descend(10_000_000))
}
