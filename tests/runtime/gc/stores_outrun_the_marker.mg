// A goroutine that stores pointers, and never allocates or stops, makes every node of a list grey while the marker has no
// processor. Those must not all wait in the marker's queue, where each would take as much memory again.

// env: GOMAXPROCS=1 GODEBUG=asyncpreemptoff=1
// max-rss-mb: 100
package main

import "runtime"

type node struct {
	next  *node
	value int
}

const length = 4_000_000

func main() {
	var head *node
	for i := range length {
		head = &node{head, i}
	}
	runtime.GC()

	collected := make(chan bool)
	go func() {
		runtime.GC()
		close(collected)
	}()
	for range 3 {
		runtime.Gosched() // The cycle starts, and gets a few short turns.
	}
	var reversed *node
	for head != nil {
		head.next, head, reversed = reversed, head.next, head
	}
	<-collected

	for i := range length {
		if reversed.value != i {
			panic("a node was lost")
		}
		reversed = reversed.next
	}
}
