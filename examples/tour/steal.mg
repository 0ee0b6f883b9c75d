// All twelve goroutines are started on one P. The other has nothing to run, so it steals.
package main

import (
	"runtime"
	"time"
)

func task(length time.Duration, done chan<- bool) {
	for start := time.Now(); time.Since(start) < length; {
	}
	done <- true
}

func main() {
	const tasks = 12
	runtime.GOMAXPROCS(2)
	done := make(chan bool, tasks)
	for i := range tasks {
		go task(time.Duration(i+4)*100*time.Microsecond, done)
	}
	for range tasks {
		<-done
	}
}
