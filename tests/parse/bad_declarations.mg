// Each broken declaration gets one error, and parsing goes on with the next.
package main

var a = 1 2 // ERROR "unexpected literal 2 after top level declaration"

var b // ERROR "unexpected newline, expected type"

var c = [2, 3]int{} // ERROR "unexpected comma, expected ]"

import "os" // ERROR "imports must appear before other declarations"

println(a) // ERROR "non-declaration statement outside function body"

func brace()
{ // ERROR "unexpected semicolon or newline before {"
	var inner int
}

func () none()       {} // ERROR "method has no receiver"
func (a, b T) two()  {} // ERROR "method has multiple receivers"
func (T) m[P any]()  {} // ERROR "method must have no type parameters"
func empty[]()       {} // ERROR "empty type parameter list"
func bare[P]()       {} // ERROR "missing type constraint"
func f(a int, []int) {} // ERROR "missing parameter name"
func g(a int, b)     {} // ERROR "missing parameter type"
func h(a int b int)  {} // ERROR "unexpected name b in parameter list; possibly missing comma or \)"

type Pair[K, V] struct{} // ERROR "missing type constraint"

type S struct {
	a int, // ERROR "unexpected comma in struct type; possibly missing semicolon or newline or }"
}

type I interface {
	M() {} // ERROR "unexpected { in interface type"
}

func main() {}
