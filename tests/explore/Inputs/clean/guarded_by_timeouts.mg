// Correct on any machine that is not stalled for seconds.
package main

import (
	"context"
	"time"
)

func main() {
	ctx, cancel := context.WithTimeout(context.Background(), 5*time.Second)
	defer cancel()
	answer := make(chan int)
	go func() {
		select {
		case answer <- 42:
		case <-ctx.Done():
		}
	}()
	<-answer
	go func() { answer <- 1 }()
	select {
	case <-answer:
	case <-time.After(time.Second):
		panic("timed out")
	}
}
