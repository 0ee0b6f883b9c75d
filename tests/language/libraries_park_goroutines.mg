// gVisor's network stack sleeps and wakes by these two.
package main

import (
	"runtime"
	"sync/atomic"
	"unsafe"
)

//go:linkname park runtime.gopark
func park(commit func(uintptr, unsafe.Pointer) bool, lock unsafe.Pointer, reason, event uint8, skip int)

//go:linkname ready runtime.goready
func ready(goroutine uintptr, skip int)

const rounds = 2000

var sleeper, wakes atomic.Uintptr

func publish(goroutine uintptr, lock unsafe.Pointer) bool {
	(*atomic.Uintptr)(lock).Store(goroutine)
	return true
}

func main() {
	park(func(uintptr, unsafe.Pointer) bool { return false }, nil, 0, 0, 0)
	go func() {
		for wakes.Load() < rounds {
			if goroutine := sleeper.Swap(0); goroutine != 0 {
				wakes.Add(1)
				ready(goroutine, 0)
			}
			runtime.Gosched()
		}
	}()
	for round := range uintptr(rounds) {
		if park(publish, unsafe.Pointer(&sleeper), 0, 0, 0); wakes.Load() != round+1 {
			panic("did not wait")
		}
	}
}
