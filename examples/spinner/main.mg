// A spinner cannot starve a ticker. There is one P, and a goroutine that loops on it without ever
// calling anything. When a tick is due, sysmon interrupts the loop with a signal.
//
// With GODEBUG=asyncpreemptoff=1 the first tick never comes.
package main

import (
	"fmt"
	"runtime"
	"time"
)

func spin() {
	for {
	}
}

func main() {
	runtime.GOMAXPROCS(1)
	go spin()

	ticker := time.NewTicker(100 * time.Millisecond)
	for i := 1; i <= 10; i++ {
		due := <-ticker.C
		fmt.Printf("tick %2d, %v late\n", i, time.Since(due).Round(time.Microsecond))
	}
}
