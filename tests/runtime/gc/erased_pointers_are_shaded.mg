// Erasing a pointer shades its object, however the runtime does the erasing. Here the only other pointer is on a stack
// that has been scanned already, so without that barrier the object would be freed.

// env: GOMAXPROCS=1
package main

import (
	"runtime"
	"sync/atomic"
	"unsafe"
	"weak"
)

type object [4]int

type node struct {
	next  *node
	slots []*object
}

// The marker takes some time to reach the end of this list, which is where the slots are.
var list *node

//go:noinline
func fill(last *node) weak.Pointer[object] {
	last.slots[0] = new(object)
	return weak.Make(last.slots[0])
}

func word(slots []*object) *unsafe.Pointer { return (*unsafe.Pointer)(unsafe.Pointer(&slots[0])) }

func try(name string, last *node, erase func(slots []*object)) {
	for range 3 {
		watched, done := fill(last), make(chan bool)
		go func() { runtime.GC(); close(done) }()
		runtime.Gosched() // The cycle starts, and this stack is scanned.
		held := last.slots[0]
		erase(last.slots)
		<-done
		if watched.Value() != held {
			panic(name + " lets a live object be freed")
		}
	}
}

func main() {
	last := &node{slots: make([]*object, 100)}
	list = last
	for range 50_000 {
		list = &node{next: list}
	}
	try("clear", last, func(slots []*object) { clear(slots) })
	try("copy", last, func(slots []*object) { copy(slots, slots[1:]) })
	try("Store", last, func(slots []*object) { atomic.StorePointer(word(slots), nil) })
	try("Swap", last, func(slots []*object) { atomic.SwapPointer(word(slots), nil) })
	try("CompareAndSwap", last, func(slots []*object) { atomic.CompareAndSwapPointer(word(slots), *word(slots), nil) })
}
