// A directive of Go's compiler must have a line to itself, above what it applies to.

//go:noinline // ERROR "misplaced compiler directive"
package main

//go:build late // ERROR "misplaced compiler directive"

//go:generate anywhere

//go:nosplit // ERROR "misplaced compiler directive"
var x int //go:generate after code // ERROR "misplaced compiler directive"

//go:systemstack // ERROR "only allowed in runtime"
func reserved() {}

//go:noescape
func withBody() {} // ERROR "can only use //go:noescape with external func"

func init() // ERROR "func init must have a body"

func _()

//go:noinline

// Other comments may come between.
func main() {
	//go:noinline // ERROR "misplaced compiler directive"
	func() {}()
}
