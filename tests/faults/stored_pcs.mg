// A pc still names its call after it has been moved by one, as libraries do, and a function's entry names the function.
package main

import (
	"fmt"
	"reflect"
	"runtime"
	"strings"
)

func describe(pc uintptr) string {
	frame, more := runtime.CallersFrames([]uintptr{pc}).Next()
	return fmt.Sprint(frame.Function, " ", frame.Line, " ", more)
}

func inlined(pcs []uintptr) { runtime.Callers(1, pcs) }

// The loop is one instruction, so the pc just before it belongs to another line.
func spin() {
	for {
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
	text, dump := make([]byte, 4096), ""
	for !strings.Contains(dump, "stored_pcs.mg:20 ") { // Until it has been preempted in its loop.
		runtime.Gosched()
		dump = string(text[:runtime.Stack(text, true)])
	}
	fmt.Println(strings.Split(dump, "\n")[1])
}
