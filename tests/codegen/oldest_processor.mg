// No choice of processor makes LLVM call a C library, which is not there.
// RUN: %mgo run --cpu=x86-64 %s 2>&1 | grep -x '2 3 2 2 2'
package main

import (
	"math"
	"runtime"
)

//go:noinline
func round(x float64, y float32) {
	println(int(math.Floor(x)), int(math.Ceil(x)), int(math.Trunc(x)), int(math.RoundToEven(x)),
		int(float32(math.Floor(float64(y)))))
}

func main() {
	one := runtime.NumGoroutine() // The optimiser cannot know it.
	round(float64(one)+1.5, float32(one)+1.5)
}
