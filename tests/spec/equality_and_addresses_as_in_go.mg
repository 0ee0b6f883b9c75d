// Two choices that the specification leaves open, and that mgo makes as Go does.
package main

import (
	"fmt"
	"unsafe"
)

type entry struct {
	name, note string
	number     int
	extra      any
}

var (
	nothing [0]int
	made    = new([0]int)
)

//go:noinline
func same[T comparable](a, b T) (plain, boxed bool) { return a == b, any(a) == any(b) }

func show[T comparable](name string, a, b T) {
	plain, boxed := same(a, b)
	fmt.Println(name, plain, boxed)
}

func main() {
	show("one address for size zero:", &nothing, made)

	// To read these strings would be a fault.
	a, b := unsafe.String((*byte)(unsafe.Add(nil, 1<<16)), 3), unsafe.String((*byte)(unsafe.Add(nil, 1<<17)), 3)
	show("numbers before bytes:", entry{name: a, number: 1}, entry{name: b, number: 2})
	show("lengths before bytes:", entry{name: a, note: "x"}, entry{name: b, note: "xx"})
	show("bytes before a panic:", entry{name: "a", extra: []int{}}, entry{name: "b", extra: []int{}})
	show("equal:", entry{"a", "b", 1, 2}, entry{"a", "b", 1, 2})
	show("last string:", [1]struct{ a, b string }{{"a", "b"}}, [1]struct{ a, b string }{{"a", "c"}})
}
