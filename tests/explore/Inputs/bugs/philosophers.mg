// Bug: each of eight philosophers takes the left fork first, so all of them may hold one and wait for the other.
package main

import "sync"

func main() {
	var forks [8]sync.Mutex
	var wg sync.WaitGroup
	for i := range forks {
		wg.Go(func() {
			left, right := &forks[i], &forks[(i+1)%len(forks)]
			left.Lock()
			right.Lock()
			right.Unlock()
			left.Unlock()
		})
	}
	wg.Wait()
}
