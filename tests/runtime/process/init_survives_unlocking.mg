// No call of UnlockOSThread frees initialisation from the first thread, and its end undoes no call of LockOSThread.

// env: GOMAXPROCS=4
// also: stress
package main

import (
	"runtime"
	"syscall"
	"time"
)

func staysOnFirstThread(when string) {
	for range 50 {
		for range 4 {
			go syscall.Nanosleep(&syscall.Timespec{Nsec: 2e6}, nil)
		}
		time.Sleep(time.Millisecond)
		if syscall.Gettid() != syscall.Getpid() {
			panic("left the first thread in " + when)
		}
	}
}

func init() {
	runtime.UnlockOSThread()
	staysOnFirstThread("init")
	runtime.LockOSThread()
}

func main() { staysOnFirstThread("main") }
