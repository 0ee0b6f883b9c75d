// In code that spans lines, an error is on the line that Go gives it.
package main

type point struct{ x, y int }
type set[K comparable] map[K]bool

func add(a, b int) int           { return a + b }
func zero[T any](int) T          { panic(0) }
func equal[T comparable](a, b T) {}
func (p point) self() point      { return p }

func results() (int, int, int) {
	return 1,
		2 // ERROR "not enough return"
}

func excess() int {
	return 1,
		2, // ERROR "too many return"
		3
}

func check(i int, f float64, s string, list []int, a any, c <-chan int, p point) {
	_ = i + // ERROR "mismatched types"
		i +
		f
	_ = i + // ERROR "mismatched types"
		"a"
	_ = i ==
		f // ERROR "mismatched types"
	_ = i ==
		"a" // ERROR "mismatched types"
	_ = list == // ERROR "compared to nil"
		list
	_ = a ==
		list // ERROR "compared to nil"
	_ = s - // ERROR "not defined"
		s
	_ = i /
		0 // ERROR "division by zero"
	_ = int8(100) + // ERROR "overflow"
		100
	_ = 1 << 500 * // ERROR "overflow"
		(1 << 500)
	_ = i > 0 && // ERROR "mismatched types"
		i
	i += // ERROR "mismatched types"
		f
	add(
		1, // ERROR "not enough arguments"
	)
	add( // ERROR "not enough arguments"
	)
	add(
		1,
		2,
		3, // ERROR "too many arguments"
		4,
	)
	add( // ERROR "non-variadic"
		1,
		list...,
	)
	zero( // ERROR "cannot infer"
		1,
	)
	equal( // ERROR "does not satisfy"
		list,
		list,
	)
	_ = point{
		1,
	} // ERROR "too few values"
	_ = set[[]int]{// ERROR "does not satisfy"
	}
	_ = set[ // ERROR "too many type arguments"
		int,
		int,
	]{}
	p.
		self().
		missing() // ERROR "undefined"
	x,
		y :=
		1 // ERROR "assignment mismatch"
	_, _ = x, y
	x,
		y := // ERROR "no new variables"
		1, 2
	var u,
		v int = 1 // ERROR "assignment mismatch"
	_, _ = u, v
	c <- // ERROR "cannot send"
	1
	_ = int(
		s, // ERROR "cannot convert"
	)
	_ = len( // ERROR "too many arguments"
		list,
		list,
	)
	_ = len( // ERROR "not enough arguments"
	)
	_ = make( // ERROR "expects 2 or 3"
		[]int,
	)
	_ = append(
		list,
		s, // ERROR "cannot use"
	)
	_ = p. // ERROR "not an interface"
		self().
		x.(int)
	_ = error(nil). // ERROR "impossible"
	(int)
	p. // ERROR "cannot assign"
		self().
		x = 1
	p. // ERROR "not a function"
		self().
		x()
	p. // ERROR "is not used"
		self().
		x
	s = p. // ERROR "cannot use"
		self().
		x
	s = add( // ERROR "cannot use"
		1,
		2,
	)
	_ = min(i,
		f) // ERROR "mismatched types"
}

func main() {}
