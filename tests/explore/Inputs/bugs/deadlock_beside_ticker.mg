// Bug: two locks are taken in both orders. A ticker keeps the program from ever coming to rest.
package main

import (
	"sync"
	"time"
)

func main() {
	go func() {
		for range time.Tick(time.Second) {
		}
	}()
	var a, b sync.Mutex
	var wg sync.WaitGroup
	for _, pair := range [][2]*sync.Mutex{{&a, &b}, {&b, &a}} {
		wg.Go(func() {
			pair[0].Lock()
			defer pair[0].Unlock()
			pair[1].Lock()
			defer pair[1].Unlock()
		})
	}
	wg.Wait()
}
