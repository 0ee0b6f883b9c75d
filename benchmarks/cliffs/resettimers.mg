// 100,000 timeouts are put off again and again: in turn, at random, and after being stopped.
package main

import (
	"fmt"
	"time"
)

func main() {
	timers := make([]*time.Timer, 100000)
	for i := range timers {
		timers[i] = time.AfterFunc(time.Hour, func() { panic("too soon") })
	}
	active, random := 0, uint64(1)
	for i := range 6000000 {
		random = random*6364136223846793005 + 1442695040888963407
		timer := timers[i%len(timers)]
		if i >= 2000000 {
			timer = timers[random>>33%uint64(len(timers))]
		}
		if i >= 4000000 {
			timer.Stop()
		}
		if timer.Reset(time.Hour) {
			active++
		}
	}
	fmt.Println(active)
}
