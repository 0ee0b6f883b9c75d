// Bug: the timer may fire between the work's end and Stop, and then both close the channel.
package main

import "time"

func main() {
	done := make(chan struct{})
	timer := time.AfterFunc(10*time.Second, func() { close(done) })
	timer.Stop()
	close(done)
}
