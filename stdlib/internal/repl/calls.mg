package repl

import (
	"fmt"
	"os"
	"strings"
	"time"
)

// The compiler puts calls of these functions into inputs.

// parts are those of the running input that have yet to start.
var parts []func()

// Continue calls the next part of the input, if there is one.
//
//mgo:wrapper
func Continue() {
	if len(parts) != 0 {
		next := parts[0]
		parts = parts[1:]
		next()
	}
}

// Show prints the values of an expression in Go's syntax. That of an error says little, so its message follows.
func Show(values ...any) {
	var texts []string
	var comment string
	for _, value := range values {
		text := fmt.Sprintf("%#v", value)
		switch value.(type) {
		case nil:
			text = "nil"
		case uint, uint8, uint16, uint32, uint64:
			text = fmt.Sprint(value)
		case error:
			comment = " // " + fmt.Sprint(value)
		}
		texts = append(texts, text)
	}
	fmt.Println(strings.Join(texts, ", ") + comment)
}

// StartClock returns a function that prints the time since.
func StartClock() func() {
	start := time.Now()
	return func() { fmt.Println("took", time.Since(start)) }
}

func mgo_trace_start(descriptor int) bool
func mgo_trace_stop()

// StartTrace records a trace in the file, until the function that it returns is called.
func StartTrace(path string) func() {
	file, err := os.Create(path)
	if err != nil {
		panic(err)
	}
	if !mgo_trace_start(int(file.Fd())) {
		file.Close()
		panic("a trace is being recorded already")
	}
	return func() {
		mgo_trace_stop()
		file.Close()
	}
}
