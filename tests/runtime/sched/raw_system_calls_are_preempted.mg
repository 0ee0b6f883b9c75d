// A loop that spends nearly all its time in system calls that keep their P still lets others run.

// env: GOMAXPROCS=1
// timeout: 20
package main

import (
	"runtime"
	"syscall"
	"unsafe"
)

const getrandom = 318

var buffer [1 << 20]byte

func main() {
	go func() {
		for {
			syscall.RawSyscall(getrandom, uintptr(unsafe.Pointer(&buffer)), uintptr(len(buffer)), 0)
		}
	}()
	for range 30 {
		runtime.Gosched()
	}
}
