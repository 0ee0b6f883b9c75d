// Correct: a goroutine is still blocked when main returns, but another wakes it an hour later.
package main

import "time"

func main() {
	c := make(chan int)
	go func() { c <- 1 }()
	go func() {
		time.Sleep(time.Hour)
		<-c
	}()
}
