// Starts a chain of goroutines, each parked on a channel of its own, and passes numbers along it.
// The argument is how many goroutines.
package main

import (
	"fmt"
	"os"
	"strconv"
)

var goroutines = 100_000

const passes = 5

func main() {
	if len(os.Args) > 1 {
		var err error
		if goroutines, err = strconv.Atoi(os.Args[1]); err != nil {
			panic(err)
		}
	}
	first := make(chan int)
	last := first
	for range goroutines {
		in, out := last, make(chan int)
		go func() {
			defer close(out)
			for value := range in {
				out <- value + 1
			}
		}()
		last = out
	}
	sum := 0
	for pass := range passes {
		first <- pass
		sum += <-last
	}
	close(first)
	<-last
	fmt.Println(sum)
}
