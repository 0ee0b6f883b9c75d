// Package debug lets a program inspect and tune its runtime.
package debug

import "runtime"

func mgo_write_error(text string)
func mgo_set_traceback(level string)
func mgo_set_max_threads(limit int) int

// Stack returns the calling goroutine's traceback.
func Stack() []byte {
	for size := 1024; ; size *= 2 {
		buffer := make([]byte, size)
		if length := runtime.Stack(buffer, false); length < size {
			return buffer[:length]
		}
	}
}

// PrintStack writes the calling goroutine's traceback to standard error.
func PrintStack() { mgo_write_error(string(Stack())) }

// SetTraceback chooses how much a crash prints. It takes the values of GOTRACEBACK.
func SetTraceback(level string) { mgo_set_traceback(level) }

// SetMaxThreads sets the most threads that the program may have, and returns the old limit.
func SetMaxThreads(threads int) int { return mgo_set_max_threads(threads) }

func mgo_set_max_stack(bytes int) int

// SetMaxStack sets how much stack a goroutine may use before the program crashes, and returns the
// previous setting. The limit in force is never below 1 MB, nor above the initial 1 GB.
func SetMaxStack(bytes int) int { return mgo_set_max_stack(bytes) }
