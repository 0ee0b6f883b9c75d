// The record of a defer statement that did not run holds nothing that an earlier frame left in its place.
// no-stress: a frame that a signal stops is scanned conservatively
package main

import (
	"fmt"
	"runtime"
	"weak"
)

type object struct{ _ [64]byte }

var never = runtime.NumCPU() < 0

//go:noinline
func use(list []*object) { runtime.KeepAlive(list[len(list)-1]) }

//go:noinline
func litter() weak.Pointer[object] {
	p := new(object)
	use([]*object{p, p, p, p, p, p, p, p, p, p, p, p})
	return weak.Make(p)
}

//go:noinline
func collect(a, b *object) {
	if never {
		defer use([]*object{a, b})
		defer func() { println(a, b) }()
	}
	for range runtime.NumGoroutine() + 1 {
		runtime.GC()
	}
}

func main() {
	w := litter()
	collect(nil, nil)
	fmt.Println(w.Value() == nil)
}
