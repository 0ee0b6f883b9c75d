// In a bubble, time moves only when all its goroutines are durably blocked, and its timers survive collections.
// also: stress
package main

import (
	"fmt"
	"runtime"
	"sync"
	"sync/atomic"
	"testing/synctest"
	"time"
	_ "unsafe"
)

// This is synctest.Test without a testing.T.
//
//go:linkname run internal/synctest.Run
func run(f func())

func report(name string, f func()) {
	defer func() {
		if err, ok := recover().(error); ok {
			fmt.Println(name+":", err)
		}
	}()
	run(func() {
		start := time.Now()
		f()
		fmt.Println(name+":", start.UTC().Year(), time.Since(start))
	})
}

// relay passes a token along a line of goroutines, each of which holds it for a second.
func relay() {
	var group sync.WaitGroup
	first := make(chan int)
	from := first
	for range 20 {
		in, out := from, make(chan int, 1)
		group.Go(func() {
			token := <-in
			<-time.After(time.Second)
			out <- token
		})
		from = out
	}
	first <- 1
	group.Wait()
}

func main() {
	report("relay", relay)

	var fired atomic.Int32
	report("dropped timers", func() {
		for i := range 200 {
			time.AfterFunc(time.Duration(i%3+1)*time.Hour, func() { fired.Add(1) })
		}
		runtime.GC()
		runtime.GC()
		time.Sleep(2 * time.Hour)
		synctest.Wait()
	})
	fmt.Println("fired:", fired.Load())

	var mutex sync.Mutex
	mutex.Lock()
	outside := make(chan int)
	ordinary := time.NewTimer(time.Hour)
	time.AfterFunc(10*time.Millisecond, mutex.Unlock)
	time.AfterFunc(20*time.Millisecond, func() { close(outside) })
	report("waits that are not durable", func() {
		late := time.NewTimer(time.Second)
		mutex.Lock()
		select {
		case <-outside:
		case <-late.C:
		}
		ordinary.Reset(time.Millisecond)
		<-ordinary.C
	})

	report("blocked root", func() { <-make(chan int) })
	report("blocked child", func() { go time.Sleep(time.Second) })

	var all sync.WaitGroup
	var wrong atomic.Int32
	for range 50 {
		all.Go(func() {
			run(func() {
				start := time.Now()
				relay()
				if time.Since(start) != 20*time.Second {
					wrong.Add(1)
				}
			})
		})
	}
	all.Wait()
	fmt.Println("wrong clocks:", wrong.Load())
}
