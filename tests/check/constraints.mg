// Constraints must be well formed, and type arguments must satisfy them.
package main

type myInt int
type stringer interface{ String() string }
type number interface{ ~int | ~float64 }

type (
	_ interface{ ~myInt }           // ERROR "underlying type of myInt is int"
	_ interface{ ~error }           // ERROR "error is an interface"
	_ interface{ ~int | myInt }     // ERROR "overlapping terms myInt and ~int"
	_ interface{ int | stringer }   // ERROR "contains methods"
	_ interface{ int | comparable } // ERROR "cannot use comparable in union"

	_[T any] interface{ T | int } // ERROR "term cannot be a type parameter"
	_[T any] T                    // ERROR "cannot use a type parameter as RHS"
	_[T any] = T                  // ERROR "cannot use .*type parameter.* as RHS"
	_[T any] map[T]int            // ERROR "missing comparable constraint"
	_        []comparable         // ERROR "outside a type constraint"
)

func chained[T any, U T]() {} // ERROR "cannot use a type parameter as constraint"
func twice[T, T any]()     {} // ERROR "T redeclared"

func none[T interface {
	int
	string
}]() {
}
func exact[T int | string]() {}
func numeric[T number]()     {}
func prints[T stringer]()    {}
func equal[T comparable]()   {}

type pair[K comparable, V any] struct{}

func use[A any, N ~int | ~string]() {
	none[int]()            // ERROR "empty type set"
	exact[myInt]()         // ERROR "possibly missing ~ for int"
	exact[bool]()          // ERROR "bool missing in int \| string"
	numeric[N]()           // ERROR "N does not satisfy number"
	prints[A]()            // ERROR "missing method String"
	equal[A]()             // ERROR "A does not satisfy comparable"
	equal[[1]func()]()     // ERROR "does not satisfy comparable"
	equal[int, int]()      // ERROR "type arguments"
	_ = pair[int]{}        // ERROR "not enough type arguments"
	_ = pair[[]int, int]{} // ERROR "does not satisfy comparable"
	_ = myInt[int](0)      // ERROR "not a generic type"
	_ = number(1)          // ERROR "number.*constraint"
	_ = ~1                 // ERROR "cannot use ~ outside"
	var a A
	_ = a.(int)       // ERROR "type assertion on type parameter"
	switch a.(type) { // ERROR "type switch on type parameter"
	}
	_ = a == a // ERROR "incomparable types in type set"
	_ = a < a  // ERROR "cannot use operator <"
	var n N
	for range n { // ERROR "cannot range over n"
	}
	const _ N = 1 // ERROR "invalid constant type N"
}

type onlyInt interface {
	comparable
	int | []byte | struct{ x any }
}
type letter byte

func strict[P onlyInt]()           {}
func either[P onlyInt | string]()  {}
func rest[T string | []letter](x T) { _ = x[1:] } // ERROR "cannot slice"

var _ = strict[struct{ x any }] // ERROR "does not satisfy"
var _ = either[[]byte]          // ERROR "does not satisfy"

func main() {}
