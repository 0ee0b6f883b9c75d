// Setting the rate again while a stopped profile is still being read does not keep its reader from ending.
package main

import (
	"io"
	"runtime"
	"runtime/pprof"
	"time"
)

func main() {
	pprof.StartCPUProfile(io.Discard)
	time.Sleep(time.Millisecond) // The reader is asleep between two polls.
	runtime.SetCPUProfileRate(0)
	stopped := make(chan bool)
	go func() {
		pprof.StopCPUProfile()
		close(stopped)
	}()
	time.Sleep(time.Millisecond)
	runtime.SetCPUProfileRate(100)
	<-stopped
}
