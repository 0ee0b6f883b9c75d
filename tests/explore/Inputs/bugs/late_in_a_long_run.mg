// Bug: after much correct work, the last worker's check and its update are two critical sections.
package main

import "sync"

func main() {
	var mu sync.Mutex
	var wg sync.WaitGroup
	work, owners := 0, 0
	for range 3 {
		wg.Go(func() {
			for range 100 {
				mu.Lock()
				work++
				mu.Unlock()
			}
			mu.Lock()
			free := owners == 0
			mu.Unlock()
			if free {
				mu.Lock()
				owners++
				mu.Unlock()
			}
		})
	}
	wg.Wait()
	if owners != 1 {
		panic("two owners")
	}
}
