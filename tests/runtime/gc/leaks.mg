// The leak finder reports goroutines that can never wake, and no others.

// also: O0 stress
package main

import (
	"fmt"
	"regexp"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"sync"
	"time"
	"weak"
)

func lostSend(c chan int)       { c <- 1 }
func lostNil()                  { <-(chan int)(nil) }
func lostLock(m *sync.Mutex)    { m.Lock() }
func lostGroup(w *sync.WaitGroup) { w.Wait() }

func lostSelect(a, b chan int) {
	select {
	case <-a:
	case b <- 1:
	}
}

// Each of a pair could wake the other, if only it ran.
func lostPair(mine, theirs chan int) {
	<-mine
	close(theirs)
}

func leak() {
	go lostSend(make(chan int))
	go lostNil()
	go lostSelect(make(chan int), make(chan int))
	a, b := make(chan int), make(chan int)
	go lostPair(a, b)
	go lostPair(b, a)
	m, w := new(sync.Mutex), new(sync.WaitGroup)
	m.Lock()
	w.Add(1)
	go lostLock(m)
	go lostGroup(w)
}

func relay(in, out chan int) {
	<-in
	close(out)
}

func either(a, b chan int) {
	select {
	case <-a:
	case <-b:
	}
}

type gate struct {
	sync.Mutex
	_ *int
}

func (g *gate) pass() { g.Lock() }

var hidden weak.Pointer[gate]

// wait starts goroutines that only look stuck, and returns the two ends of a chain of them.
func wait() (first, last chan int) {
	first = make(chan int)
	last = first
	for range 1000 {
		next := make(chan int)
		go relay(last, next)
		last = next
	}
	go either(make(chan int), last)
	go func() { <-time.After(time.Hour) }()
	go time.Sleep(time.Hour)

	later := make(chan int)
	time.AfterFunc(time.Hour, func() { close(later) })
	go either(later, nil)

	g := new(gate)
	g.Lock()
	hidden = weak.Make(g)
	go g.pass()
	return first, last
}

func main() {
	first, last := wait()
	go leak()
	count, report := debug.LeakedGoroutines()
	for count < 7 {
		time.Sleep(time.Millisecond)
		count, report = debug.LeakedGoroutines()
	}
	runtime.GC()
	count, report = debug.LeakedGoroutines()

	names := regexp.MustCompile(`(?m)^main\.\w+`).FindAllString(report, -1)
	slices.Sort(names)
	fmt.Println(count, names)
	fmt.Println("creators:", strings.Count(report, "created by main.leak"))
	hidden.Value().Unlock()
	close(first)
	<-last
}
