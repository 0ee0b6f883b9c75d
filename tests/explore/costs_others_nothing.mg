// A program that is not built for exploring takes no steps, and is linked without the explorer.
// RUN: %mgo build -o %t %s && llvm-nm --defined-only %t | not grep -i explore
package main

import (
	"sync"
	"sync/atomic"
)

func main() {
	var count atomic.Int32
	var wg sync.WaitGroup
	results := make(chan int32, 1)
	wg.Go(func() { results <- count.Add(1) })
	wg.Wait()
	println(<-results)
}
