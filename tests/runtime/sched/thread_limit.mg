// Too many goroutines in blocking system calls at once is a clear fatal error.

// exit: 2
// stderr: ^runtime: program exceeds 20-thread limit$
// stderr: ^fatal error: thread exhaustion$
// env: GOMAXPROCS=2
package main

import (
	"runtime/debug"
	"syscall"
	"time"
)

func main() {
	debug.SetMaxThreads(20)
	for range 40 {
		go syscall.Nanosleep(&syscall.Timespec{Sec: 60}, nil)
	}
	time.Sleep(time.Minute)
}
