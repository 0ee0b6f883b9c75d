// The first answer wins. The other two goroutines wait for ever to send theirs, since nobody will receive again.
package main

import (
	"fmt"
	"time"
)

func ask(server int, answers chan<- int) {
	time.Sleep(time.Duration(server) * time.Millisecond)
	answers <- server
}

func fastest() int {
	answers := make(chan int) // A buffer of three would cure the leak.
	for server := range 3 {
		go ask(server+1, answers)
	}
	return <-answers
}

func main() {
	fmt.Println("server", fastest(), "answered first")
	time.Sleep(10 * time.Millisecond)
}
