// Names, types and initialisation across packages.
// also: O0
package main

import (
	"fmt"

	second "example.com/spec/b/util"
	"example.com/spec/registry"
	"example.com/spec/shapes"

	first "example.com/spec/a/util"
)

type (
	A    = first.T
	B    = second.T
	both struct {
		A
		B
	}
)

// This name is a third method, which hides neither of the others.
func (both) name() string { return "main" }

func main() {
	fmt.Println(registry.Order, first.Name(both{}), second.Name(&both{}), both{}.name(), first.Name(B{}))
	fmt.Println(any(A{}) == any(B{}), first.Unnamed() == second.Unnamed(), first.Exported() == any(struct{ N int }{}))
	fmt.Println(any(shapes.Make(A{})) == any(shapes.Make(B{})), shapes.Boxed() == any(shapes.Make(1)))
	fmt.Println(shapes.Local[int]() == shapes.LocalOfInt(), shapes.Local[A]() == shapes.Local[B](), shapes.Third*3 == 1)
	fmt.Printf("%T %T %T\n", A{}, shapes.Set[B]{}, shapes.Make([]shapes.Set[both]{}))

	var outer shapes.Outer
	any(&outer).(interface{ Bump() }).Bump()
	hidden := shapes.Hidden()
	hidden.Bump()
	fmt.Println(outer.Visible, hidden, shapes.Make(hidden).Getter()(), shapes.Calls())

	defer func() { fmt.Println(recover()) }()
	_ = any(A{}).(B)
}
