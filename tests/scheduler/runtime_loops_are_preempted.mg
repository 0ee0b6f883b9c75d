// A loop that spends nearly all its time in the kernel or reading its clock still lets others run.

// env: GOMAXPROCS=1
// timeout: 20
package main

import (
	"runtime"
	"sync/atomic"
	"syscall"
	"time"
)

func main() {
	timer := time.NewTimer(time.Hour)
	for _, step := range []func(){
		func() { syscall.Getppid() },
		func() { timer.Reset(time.Hour) },
		func() {
			select {
			case <-timer.C:
			default:
			}
		},
	} {
		var stop atomic.Bool
		go func() {
			for !stop.Load() {
				step()
			}
		}()
		for range 20 {
			runtime.Gosched()
		}
		stop.Store(true)
	}
}
