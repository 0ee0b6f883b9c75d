// A goroutine whose P is retired under it is not taken for asleep while it looks for another.
// env: GODEBUG=gcstress=1,preemptstress=1
package main

import (
	"fmt"
	"runtime"
)

func main() {
	for range 3000 {
		runtime.GOMAXPROCS(4)
		// With others on the low Ps for a moment, this goroutine often goes on from a high one.
		done := make(chan bool)
		for range 3 {
			go func() { done <- true }()
		}
		for range 3 {
			<-done
			runtime.Gosched()
		}
		runtime.GOMAXPROCS(1)
	}
	fmt.Println("ok")
}
