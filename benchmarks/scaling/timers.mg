// Sets timers, puts each off, stops half and lets the rest fire. The argument is how many timers.
package main

import (
	"fmt"
	"os"
	"strconv"
	"sync"
	"time"
)

var timers = 100_000

// scattered returns a duration below limit that bears no relation to the order of i.
func scattered(i int, limit time.Duration) time.Duration {
	return time.Duration(uint64(i) * 0x9e3779b97f4a7c15 >> 8 % uint64(limit))
}

func main() {
	if len(os.Args) > 1 {
		var err error
		if timers, err = strconv.Atoi(os.Args[1]); err != nil {
			panic(err)
		}
	}
	var wg sync.WaitGroup
	wg.Add(timers)
	all := make([]*time.Timer, timers)
	for i := range all {
		all[i] = time.AfterFunc(time.Hour+scattered(i, time.Hour), wg.Done)
	}
	for i, timer := range all {
		timer.Reset(2*time.Hour + scattered(i+1, time.Hour))
	}
	stopped := 0
	for i, timer := range all {
		if i%2 == 0 {
			timer.Reset(scattered(i, time.Millisecond))
		} else if timer.Stop() {
			stopped++
			wg.Done()
		}
	}
	wg.Wait()
	fmt.Println(stopped)
}
