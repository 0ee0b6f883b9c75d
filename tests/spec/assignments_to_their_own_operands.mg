// What an assignment reads is read before it writes.

// also: O0
package main

import "fmt"

type inner struct{ x int }
type middle struct{ *inner }
type outer struct{ middle }
type tree struct{ children []tree }

func main() {
	a, b := &inner{}, &inner{}
	o := outer{middle{a}}
	o.inner, o.x = b, 1
	fmt.Println(a.x, b.x)
	p := &middle{a}
	p.inner, p.x = nil, 2
	fmt.Println(a.x)
	for o.inner, o.x = range map[*inner]int{a: 3} {
	}
	fmt.Println(a.x, b.x)

	trees := make([]tree, 1)
	first := &trees[0]
	first.children = append(first.children, trees...)
	fmt.Println(first.children[0].children == nil)
}
