// A goroutine that is locked to its thread leaves its P idle while it waits for a collection. That is no deadlock, but
// one that comes afterwards is still found.

// env: GOMAXPROCS=1
// exit: 2
// stderr: ^collected$
// stderr: all goroutines are asleep
package main

import "runtime"

func main() {
	runtime.LockOSThread()
	for range 1000 {
		runtime.GC()
	}
	println("collected")
	select {}
}
