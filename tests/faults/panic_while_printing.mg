// A panic in the Error method of a fatal panic's value is a fatal error, not an endless loop.

// exit: 2
// stderr: ^fatal error: panic while printing panic value: inner$
package main

type broken struct{}

func (broken) Error() string { panic("inner") }

func main() { panic(broken{}) }
