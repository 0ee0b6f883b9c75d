// Every profile and a trace are started, read and stopped again and again, while goroutines change their labels, grow
// their stacks, contend, make system calls and end their threads. The checked runtime tests its invariants and its lock
// order meanwhile.

// env: GOMAXPROCS=4 GODEBUG=memprofilerate=512
// also: stress
package main

import (
	"context"
	"io"
	"runtime"
	"runtime/pprof"
	"runtime/trace"
	"strconv"
	"sync"
	"syscall"
	"time"
)

var (
	mutex sync.Mutex
	kept  []int
)

//go:noinline
func descend(depth int, then func()) int {
	if depth == 0 {
		then()
		return 0
	}
	return descend(depth-1, then) ^ descend(0, func() {})
}

func work(n int) {
	done := make(chan bool)
	go func() {
		if n%16 == 0 {
			runtime.LockOSThread()
		}
		descend(n*n, func() { done <- time.Now().IsZero() })
	}()
	mutex.Lock()
	kept = make([]int, n*50)
	syscall.Close(-1)
	runtime.Gosched()
	mutex.Unlock()
	<-done
}

func must(err error) {
	if err != nil {
		panic(err)
	}
}

func main() {
	runtime.SetBlockProfileRate(1)
	runtime.SetMutexProfileFraction(1)
	for range 3 {
		must(pprof.StartCPUProfile(io.Discard))
		var group sync.WaitGroup
		for range 8 {
			group.Go(func() {
				for n := range 200 {
					pprof.Do(context.Background(), pprof.Labels("n", strconv.Itoa(n)), func(context.Context) { work(n) })
				}
			})
		}
		for _, name := range []string{"goroutine", "heap", "block", "mutex"} {
			must(trace.Start(io.Discard))
			must(pprof.Lookup(name).WriteTo(io.Discard, 1))
			runtime.GC()
			trace.Stop()
		}
		group.Wait()
		pprof.StopCPUProfile()
	}
}
