// While one P follows a long list, which nobody can help with, a crowd of goroutines must not
// allocate far past the heap's goal.

// env: GOMAXPROCS=2
// max-rss-mb: 90
// no-stress: it is about the pacer
package main

import (
	"fmt"
	"sync"
)

type node struct{ next *node }

var garbage [4000][]byte

func main() {
	var list *node
	for range 1_000_000 {
		list = &node{list}
	}
	var wg sync.WaitGroup
	start := make(chan struct{})
	for i := range garbage {
		wg.Go(func() {
			<-start
			for range 100 {
				garbage[i] = make([]byte, 1000)
			}
			garbage[i] = nil
		})
	}
	close(start)
	wg.Wait()
	length := 0
	for ; list != nil; list = list.next {
		length++
	}
	fmt.Println(length)
}
