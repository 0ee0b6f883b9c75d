// A pc still names its call after it has been moved by one, as libraries do, and a function's entry names the function.
package main

import (
	"fmt"
	"reflect"
	"runtime"
	"strings"
	"sync/atomic"
)

func describe(pc uintptr) string {
	frame, more := runtime.CallersFrames([]uintptr{pc}).Next()
	return fmt.Sprint(frame.Function, " ", frame.Line, " ", more)
}

func inlined(pcs []uintptr) { runtime.Callers(1, pcs) }

var started, stop atomic.Bool

func spin() {
	started.Store(true)
	for !stop.Load() {
	}
}

func main() {
	pcs := make([]uintptr, 2)
	inlined(pcs)
	for _, pc := range pcs {
		frame, _ := runtime.CallersFrames([]uintptr{pc}).Next()
		fmt.Println(describe(pc), describe(frame.PC+1), runtime.FuncForPC(pc-1).Name())
	}
	fmt.Println(describe(reflect.ValueOf(main).Pointer()))

	go spin()
	for !started.Load() {
		runtime.Gosched()
	}
	text := make([]byte, 4096)
	dump := string(text[:runtime.Stack(text, true)])
	stop.Store(true)
	fmt.Println(strings.Split(dump, "\n")[1])
	fmt.Println("preempted in its loop:", strings.Contains(dump, ":23 ") || strings.Contains(dump, ":23\n"))
}
