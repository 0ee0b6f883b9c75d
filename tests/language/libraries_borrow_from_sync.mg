// Locks of other packages are built on these.
package main

import _ "unsafe"

//go:linkname acquire sync.runtime_Semacquire
func acquire(*uint32)

//go:linkname release sync.runtime_Semrelease
func release(*uint32, bool, int)

//go:linkname canSpin sync.runtime_canSpin
func canSpin(int) bool

//go:linkname doSpin sync.runtime_doSpin
func doSpin()

func main() {
	var semaphore uint32
	released := false
	go func() {
		released = true
		release(&semaphore, false, 0)
	}()
	for spins := 0; canSpin(spins); spins++ {
		doSpin()
	}
	if acquire(&semaphore); !released {
		panic("did not wait")
	}
}
