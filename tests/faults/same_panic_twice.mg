// A panic with the very value of the one before is not printed again.

// exit: 2
// stderr: ^panic: again\n\ngoroutine 1
package main

func main() {
	defer func() { panic("again") }()
	panic("again")
}
