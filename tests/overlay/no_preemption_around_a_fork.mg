// Signals are blocked around a fork, so a goroutine that was preempted there would leave its thread deaf for good.
// env: GODEBUG=preemptstress=1 GOMAXPROCS=1
package main

import (
	"syscall"
	"unsafe"
)

//go:linkname beforeFork syscall.runtime_BeforeFork
func beforeFork()

//go:linkname afterFork syscall.runtime_AfterFork
func afterFork()

func blockedSignals() (mask uint64) {
	syscall.RawSyscall6(syscall.SYS_RT_SIGPROCMASK, 0, 0, uintptr(unsafe.Pointer(&mask)), unsafe.Sizeof(mask), 0, 0)
	return mask
}

func main() {
	usual := blockedSignals()
	done := make(chan bool)
	for range 2 {
		go func() {
			for range 50_000 {
				if blockedSignals() != usual {
					panic("another goroutine has left signals blocked")
				}
				beforeFork()
				afterFork()
			}
			done <- true
		}()
	}
	<-done
	<-done
	syscall.Write(1, []byte("ok\n"))
}
