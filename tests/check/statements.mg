// Assignments, switches, selects and range clauses.
package main

type point struct{ x int }

func assignments(p point, m map[int]int) {
	p.x, n := 1, 2  // ERROR "non-name p.x on left side of :="
	a, a := 1, 2    // ERROR "a repeated on left side of :="
	b, c := 1, 2, 3 // ERROR "assignment mismatch: 2 variables but 3 values"
	_, _, _ = m[0]  // ERROR "assignment mismatch: 3 variables but 1 value"
	_ := 1          // ERROR "no new variables"
	_ = nil         // ERROR "use of untyped nil"
	_++             // ERROR "cannot use _"
	_, _, _, _ = n, a, b, c
}

func switches(n int, s []int, a any, c chan int) {
	switch n {
	case "one": // ERROR "\"one\""
	case s: // ERROR "invalid case s in switch on n \(mismatched types \[\]int and int\)"
	default:
	default: // ERROR "multiple defaults in switch"
	}
	switch (struct{ s []int }{}) { // ERROR "cannot switch on"
	}
	switch s {
	case nil:
	case s: // ERROR "can only be compared to nil"
	}
	switch a.(type) {
	case int, nil:
	case int: // ERROR "duplicate case int in type switch"
	case nil: // ERROR "nil.* in type switch"
	case n: // ERROR "is not a type"
	}
	switch _ := a.(type) { // ERROR "no new variable"
	}
	select {
	case n++: // ERROR "select case must be send or receive"
	case <-c + 1: // ERROR "select case must be"
	default:
	default: // ERROR "multiple defaults in select"
	}
	for n { // ERROR "non-boolean condition in for statement"
	}
}

func ranges(f float64, c chan int, out chan<- int, seq func(func() bool), bad func(int), s string) {
	for range f { // ERROR "cannot range over f"
	}
	for range bad { // ERROR "func must be func\(yield func\(\.\.\.\) bool\)"
	}
	for range out { // ERROR "send-only channel"
	}
	for _, _ = range c { // ERROR "permits only one iteration variable"
	}
	for _ = range seq { // ERROR "permits no iteration variables"
	}
	for s = range s { // ERROR "cannot use s"
	}
	for f = range 10 { // ERROR "iteration variable"
	}
	for _, _ := range s { // ERROR "no new variables"
	}
}

func leavesLoop() int {
outer:
	for {
		for {
			break outer
		}
	}
} // ERROR "missing return"

func lacksDefault(n int) int {
	switch n {
	case 1:
		return 1
	}
} // ERROR "missing return"

func shadowsPanic(panic func(int)) int {
	panic(1)
} // ERROR "missing return"

func unusedInClosure() {
	n := 0 // ERROR "declared and not used: n"
	func() { n = 1 }()
}

func main() {}
