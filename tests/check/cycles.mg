// A type may not hold itself, and nothing may be needed for its own declaration. Each cycle is one error.
package main

import "unsafe"

type self self // ERROR "invalid recursive type: self refers to itself"

type first struct{ next [1]second } // ERROR "invalid recursive type first"
type second struct{ back first }
type user struct{ f first }

type embeds interface{ embeds } // ERROR "invalid recursive type"

type list = []list // ERROR "invalid recursive type: list refers to itself"

type box[T any] struct{ value T }
type boxed struct{ b box[boxed] } // ERROR "invalid recursive type: boxed"

type growing[T any] struct{ next growing[[]T] } // ERROR "invalid recursive type: growing refers to itself"

type sized [unsafe.Sizeof(sized{})]byte // ERROR "invalid recursive type: sized refers to itself"

const a = b + 1 // ERROR "initialization cycle for a"
const b = a

const outer = inner // ERROR "initialization cycle for outer"
const inner = last  // ERROR "initialization cycle for inner"
const last = outer + inner

type alias = interface{ named }
type named interface{ alias } // ERROR "invalid recursive type named"

var x, y = y, x // ERROR "initialization cycle for x"

var itself int = itself // ERROR "initialization cycle"

var table [len(table)]int // ERROR "cycle"

var measured [len(ruler{})]int // ERROR "invalid cycle in declaration of measured"

type ruler [len(measured)]int

type counter struct{}

func (counter) count() int { return total }

var total = counter.count(counter{}) // ERROR "initialization cycle for total"

var closure = func() { closure() } // ERROR "initialization cycle"

func main() {
	type local struct{ l local } // ERROR "invalid recursive type: local refers to itself"
	var u user
	_ = u.f.next
	_ = a + x
}
