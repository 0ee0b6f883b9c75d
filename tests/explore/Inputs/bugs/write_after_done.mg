// Bug: the result is written after Done, with no lock around it.
package main

import (
	"os"
	"sync"
)

func main() {
	var wg sync.WaitGroup
	result := 0
	wg.Add(1)
	go func() {
		wg.Done()
		result = 1
	}()
	wg.Wait()
	os.Exit(1 - result)
}
