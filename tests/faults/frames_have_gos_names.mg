// Callers gives the frames that Go gives, since loggers and reporters of panics count them and look for their names.

// also: O0
package main

import (
	"fmt"
	"runtime"
)

func show(what string) {
	pcs := make([]uintptr, 32)
	runtime.Callers(2, pcs) // The zeros that are left are no frames.
	frames := runtime.CallersFrames(pcs)
	fmt.Print(what, ":")
	for more := true; more; {
		var frame runtime.Frame
		frame, more = frames.Next()
		fmt.Print(" ", frame.Function)
	}
	fmt.Println()
}

func try(what string, f func()) {
	defer func() {
		show(what)
		recover()
	}()
	f()
}

var (
	zero  int
	null  *int
	empty any
	_     = func() int { show("variable"); return 0 }()
)

func init() { show("init") }

var once = func(yield func() bool) { yield() }

//go:noinline
func keep(f func()) func() { return f }

//go:noinline
func both(a, b func()) {
	a()
	b()
}

type box[T any] struct{}

func (box[T]) method() { show("generic") }

func main() {
	try("nil", func() { *null = 1 })
	try("bounds", func() { []int{}[zero] = 1 })
	try("divide", func() { zero = 1 / zero })
	try("assert", func() { _ = empty.(int) })
	try("panic", func() { panic(1) })
	both(func() { show("first") }, keep(func() { show("second") }))
	for range once {
		for range once {
			keep(func() { show("in a loop") })()
		}
	}
	keep(box[int]{}.method)()
	done := make(chan bool)
	go func() {
		defer close(done)
		try("exit", runtime.Goexit)
	}()
	<-done
}
