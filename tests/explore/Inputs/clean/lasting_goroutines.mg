// Correct: these goroutines are meant to last, and a watchdog would fire only long after main has returned.
package main

import (
	"os"
	"os/signal"
	"runtime"
	"sync"
	"syscall"
	"time"
)

var jobs = make(chan func())

func init() {
	go func() {
		for job := range jobs {
			job()
		}
	}()
	go func() { <-make(chan int) }()
}

var ids = make(chan int)
var startIDs = sync.OnceFunc(func() {
	go func() {
		for id := 0; ; id++ {
			ids <- id
		}
	}()
})

type cache struct{ stop chan bool }

func newCache() *cache {
	stop := make(chan bool)
	go func() { <-stop }()
	c := &cache{stop}
	runtime.SetFinalizer(c, func(c *cache) { close(c.stop) })
	return c
}

func main() {
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, syscall.SIGUSR1)
	go func() { <-signals }()
	go func() { select {} }()
	go func() {
		for range time.Tick(time.Millisecond) {
		}
	}()
	time.AfterFunc(time.Minute, func() { panic("too slow") })
	newCache()
	startIDs()
	done := make(chan int, 1)
	jobs <- func() { done <- <-ids }
	<-done
}
