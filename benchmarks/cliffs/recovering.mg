// A small function that can recover is called very often, and seldom panics.
package main

import "fmt"

//go:noinline
func divide(a, b int) (quotient int, failed bool) {
	defer func() {
		if recover() != nil {
			failed = true
		}
	}()
	return a / b, false
}

func main() {
	sum := 0
	for i := range 60000000 {
		if quotient, failed := divide(i, i&0xfffff); !failed {
			sum += quotient
		}
	}
	fmt.Println(sum)
}
