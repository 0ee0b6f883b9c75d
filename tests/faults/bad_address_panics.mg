// An access near nil through unsafe.Pointer panics, and with debug.SetPanicOnFault so does any other. The collector
// may run during that panic, and the frames that are left must be whole afterwards.

// also: O0 stress
// exit: 2
// stderr: ^unexpected fault address 0x
package main

import (
	"fmt"
	"runtime"
	"runtime/debug"
	"syscall"
	"unsafe"
)

var (
	low  = uintptr(8)
	sink int
	page []byte
)

//go:noinline
func load(p *int) int { return *p }

//go:noinline
func try(name string, access func()) {
	note := []byte(name + ":")
	defer func() {
		runtime.GC()
		err := recover().(runtime.Error)
		fault, ok := err.(interface{ Addr() uintptr })
		fmt.Println(string(note), err, ok && fault.Addr()-uintptr(unsafe.Pointer(&page[0])) < 4096)
	}()
	access()
}

//go:noinline
func copyBytes(to, from []byte) (n int) {
	defer func() { recover() }()
	for ; n < len(from); n++ {
		to[n] = from[n]
	}
	return n
}

func main() {
	a, b, c := fmt.Sprint(low), fmt.Sprint(low+1), []int{int(low)}
	try("load", func() { sink = load((*int)(unsafe.Pointer(low))) })
	try("store", func() { *(*int)(unsafe.Pointer(low)) = 1 })

	memory, _ := syscall.Mmap(-1, 0, 8192, syscall.PROT_READ, syscall.MAP_ANON|syscall.MAP_PRIVATE)
	page = memory[4096:]
	syscall.Mprotect(page, syscall.PROT_NONE)
	fmt.Println(debug.SetPanicOnFault(true))
	try("index", func() { sink = int(page[5]) })
	buffer := make([]byte, len(memory))
	try("copy", func() { copy(buffer, page) })
	fmt.Println(copyBytes(buffer, memory[3:]), a, b, c, sink)

	// A new goroutine does not inherit the setting.
	go try("fatal", func() { sink = int(page[5]) })
	select {}
}
