// Bug: the results channel is unbuffered, so a job that outlasts the wait for it blocks for ever. It is a global variable.
package main

import "time"

var results = make(chan int)

func main() {
	go func() { results <- 1 }()
	select {
	case <-results:
	case <-time.After(30 * time.Second):
	}
}
