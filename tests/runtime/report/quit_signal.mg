// SIGQUIT prints every goroutine, with its state and where it is.

// exit: 2
// stderr: ^SIGQUIT: quit$
// stderr: ^goroutine \d+ .*\[chan receive\]:\n(runtime\..*\n.*\n)*main\.waiter\(.*\n\s+\S*quit_signal\.(mg|go):16\b
package main

import (
	"runtime"
	"strings"
	"syscall"
	"time"
)

func waiter() {
	<-make(chan int)
}

func spinner() {
	for {
	}
}

func main() {
	go waiter()
	go spinner()
	for buffer := make([]byte, 1<<16); !strings.Contains(string(buffer[:runtime.Stack(buffer, true)]), "[chan receive]"); {
		runtime.Gosched()
	}
	syscall.Kill(syscall.Getpid(), syscall.SIGQUIT)
	time.Sleep(time.Minute)
}
