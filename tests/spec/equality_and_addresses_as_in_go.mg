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
func same[T comparable](a, b T) bool { return a == b }

func main() {
	fmt.Println("one address for size zero:", same(&nothing, made))

	// To read these strings would be a fault.
	a, b := unsafe.String((*byte)(unsafe.Add(nil, 1<<16)), 3), unsafe.String((*byte)(unsafe.Add(nil, 1<<17)), 3)
	fmt.Println("numbers before bytes:", same(entry{name: a, number: 1}, entry{name: b, number: 2}))
	fmt.Println("lengths before bytes:", same(entry{name: a, note: "x"}, entry{name: b, note: "xx"}))
	fmt.Println("bytes before a panic:", same(entry{name: "a", extra: []int{}}, entry{name: "b", extra: []int{}}))
}
