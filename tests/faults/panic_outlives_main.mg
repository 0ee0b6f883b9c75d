// A panic is reported even though its deferred call lets main return first.

// exit: 2
// env: GOMAXPROCS=1
// stderr: ^panic: late$
package main

import "runtime"

func main() {
	done := make(chan bool)
	go func() {
		defer runtime.Gosched()
		defer close(done)
		panic("late")
	}()
	<-done
}
