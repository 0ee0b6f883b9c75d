// Type arguments that cannot be inferred, or that the arguments disagree about.
package main

func id[T any](x T) T               { return x }
func same[T any](a, b T)            {}
func head[S ~[]E, E any](s S) E     { return s[0] }
func apply[A, B any](f func(A) B)   {}
func convert[To, From any](From) To { panic(0) }
func endless[P []Q, Q []P]()        {}
func elements[T any](a, b []T)      {}

type myInt int

func main() {
	same(1, "a")                 // ERROR "mismatched types untyped int and untyped string \(cannot infer T\)"
	same(int8(1), int16(1))      // ERROR "does not match inferred type int8 for T"
	same(int8(1), 300)           // ERROR "overflows"
	same(error(nil), myInt(1))   // ERROR "does not match"
	elements([]int{}, []myInt{}) // ERROR "does not match inferred type \[\]int for \[\]T"
	id(nil)                      // ERROR "cannot infer T"
	head(1)                      // ERROR "cannot infer E"
	head("abc"[1:])              // ERROR "does not satisfy ~\[\]E"
	apply(myInt(1))              // ERROR "does not match func\(A\) B \(cannot infer A"
	apply(id)                    // ERROR "cannot infer A"
	convert(1)                   // ERROR "cannot infer To"
	endless()                    // ERROR "cannot infer P"
	_ = id                       // ERROR "cannot use generic function id without instantiation"
	_ = (id)(1)                  // ERROR "without instantiation"
	_ = convert[int]             // ERROR "cannot infer From"
	var _ func(int) string = id  // ERROR "does not match|cannot use"
	var _ any = id               // ERROR "without instantiation"
}
