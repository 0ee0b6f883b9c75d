// Types and variables that no machine could hold are refused.
package main

type huge [1 << 50]int // ERROR "larger than address space"

type holder struct{ h huge }

var buffer [1 << 32]byte // ERROR "too large"

var wide chan [1 << 16]byte // ERROR "channel element type too large"

func main() {
	println(struct{}{}) // ERROR "illegal types for operand"
}
