// What a package does not export stays out of reach, and imported names may not clash.
package main

import (
	. "example.com/m/other"    // ERROR "imported and not used"
	init "example.com/m/other" // ERROR "cannot import package as init"
	"example.com/m/shapes"
	shapes "example.com/m/other" // ERROR "shapes redeclared"
)

type mine struct{}

func (mine) seal() {}

func main() {
	var box shapes.Box
	shapes.helper()              // ERROR "not exported by package shapes"
	_ = box.secret               // ERROR "unexported field secret"
	box.hide()                   // ERROR "unexported method hide"
	_ = shapes.Box{secret: 1}    // ERROR "unexported field secret"
	_ = shapes.Box{1, 2}         // ERROR "implicit assignment to unexported field secret"
	var _ shapes.Sealed = mine{} // ERROR "unexported method seal"
}
