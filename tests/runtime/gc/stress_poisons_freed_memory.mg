// Under stress a freed object is overwritten, so that a use after it is freed shows.

// env: GODEBUG=gcstress=1
package main

import (
	"runtime"
	"unsafe"
)

var (
	object *[40]uint64
	hidden uintptr
)

func main() {
	object = &[40]uint64{1, 2, 3}
	hidden = uintptr(unsafe.Pointer(object))
	for range 100 {
		object = nil
		runtime.GC()
		if *(*uint64)(unsafe.Pointer(hidden)) == 0xdededededededede {
			return
		}
	}
	panic("not poisoned")
}
