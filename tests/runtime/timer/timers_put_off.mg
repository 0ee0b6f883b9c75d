// A timer that is put off fires once, at its last time. Many such timers do not hide one that is due.
package main

import "time"

func main() {
	const count = 10000
	fired := make(chan int, 2*count)
	deadlines := make([]time.Time, count)
	var timers []*time.Timer
	for i := range count {
		timer := time.AfterFunc(20*time.Millisecond, func() { fired <- i })
		if !timer.Reset(time.Hour) {
			<-fired // This goroutine was held up.
		}
		timers = append(timers, timer)
	}
	for i := 0; i < count; i += 100 {
		deadlines[i] = time.Now().Add(60 * time.Millisecond)
		timers[i].Reset(60 * time.Millisecond)
	}
	for range count / 100 {
		if i := <-fired; i%100 != 0 || time.Now().Before(deadlines[i]) {
			panic("a timer fired early")
		}
	}
	for i, timer := range timers {
		if timer.Stop() != (i%100 != 0) {
			panic("a timer was lost, or is still set after it fired")
		}
	}
}
