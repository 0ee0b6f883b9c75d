// A go statement only makes a goroutine ready. With one P it first runs when main has to wait.
package main

import (
	"runtime"
	"time"
)

// work keeps a processor busy, as a computation would.
func work(duration time.Duration) {
	for start := time.Now(); time.Since(start) < duration; {
	}
}

func f(done chan<- bool) {
	work(2 * time.Millisecond)
	done <- true
}

func main() {
	runtime.GOMAXPROCS(1)
	done := make(chan bool)
	work(time.Millisecond)
	go f(done)
	work(time.Millisecond)
	<-done
	work(time.Millisecond)
}
