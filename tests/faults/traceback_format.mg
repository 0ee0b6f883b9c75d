// A traceback has Go's form, down to the line for a nil dereference and the frame of an older panic.

// exit: 2
// stderr: ^\tpanic: again\n\[signal SIGSEGV: segmentation violation code=0x1 addr=0x0 pc=0x[0-9a-f]+\]\n\ngoroutine 1
// stderr: \[running\]:\nmain\.main\.func1\(\)\n\t\S+:17 \+0x[0-9a-f]+\npanic\(.+\)\n.*\nmain\.store\(.+\)\n\t\S+:14\b
// stderr: ^main\.main\(\)\n\t\S+:18 \+0x[0-9a-f]+$
package main

var null *int

// Its parameter makes the frame differ from main's.
//
//go:noinline
func store(value int) { *null = value }

func main() {
	defer func() { panic("again") }()
	store(1)
}
