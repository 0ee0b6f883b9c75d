// Constants convert through type parameters, and constraints help to infer a function argument's type.
package main

import "fmt"

const whole int = 3

func fromWhole[T complex128 | complex64 | int]() T  { return T(whole) }
func first[T any](a, b T) T                         { return a }
func apply[F ~func(a, b string) string](f F) string { return f("a", "b") }

type onlyInt interface {
	comparable
	int | []byte
}

func double[P onlyInt | int8](p P) P { return p + p }

func main() {
	fmt.Println(fromWhole[complex128](), fromWhole[complex64]())
	fmt.Println(apply(first), double(4))
}
