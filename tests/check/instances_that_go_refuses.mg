// Some operations are wrong only for some type arguments.
package main

func show[T any](value T) { println(value) }
func pipe[T any]()        { _ = make(chan T) }

func main() {
	show(1)
	show(struct{}{}) // ERROR "illegal types for operand"
	pipe[int]()
	pipe[[1 << 16]byte]() // ERROR "channel element type too large"
}
