// go.mod's go line decides which features a program may use.
package main

func generic[T int]() {} // ERROR "type parameter requires go1.18 or later"

var _ any // ERROR "predeclared any requires go1.18 or later"

type union interface{ int | string } // ERROR "requires go1.18 or later"

func main() {
	_ = min(1, 2)        // ERROR "min requires go1.21 or later"
	_ = [1]int([]int{1}) // ERROR "requires go1.20 or later"
	_ = (*[1]int)([]int{1})
	_ = new(1)    // ERROR "requires go1.26 or later"
	for range 3 { // ERROR "requires go1.22 or later"
	}
}
