package main

import (
	"bytes"
	"runtime"
	"sync"
	"sync/atomic"
	"time"
)

type tree struct{ children map[string]tree }

var lock sync.Mutex
var spins atomic.Int64

//go:noinline
func receive(c chan int, depth int) int {
	if depth == 0 {
		return <-c
	}
	mine := depth * 100
	return receive(c, depth-1) + mine
}

func contend() { lock.Lock() }

func spin(step int64) {
	for {
		spins.Add(step)
	}
}

func await(state string) {
	for dump := make([]byte, 1<<16); !bytes.Contains(dump[:runtime.Stack(dump, true)], []byte(state)); {
		runtime.Gosched()
	}
}

func main() {
	runtime.GOMAXPROCS(1)
	lock.Lock()
	answer, sum := make(chan int), make(chan int)
	go func() { sum <- receive(answer, 2) }()
	go contend()
	go time.Sleep(time.Hour)
	await("[chan receive]")
	await("[sync.Mutex.Lock]")
	await("[sleep]")
	go spin(3)
	for spins.Load() == 0 {
		runtime.Gosched()
	}

	ages := map[string]int{"ann": 7, "bob": 9}
	delete(ages, "bob")
	set := map[int32]struct{}{1: {}, 2: {}}
	large := map[[17]int][17]int{{1}: {2}}
	nested := tree{map[string]tree{"leaf": {}}}
	many := map[int]int{}
	for i := range 40000 {
		many[i] = -i
	}
	words := make(chan string, 3)
	for _, word := range []string{"gone", "one", "two"} {
		words <- word
	}
	<-words
	words <- "three"
	close(words)
	answer <- 1
	println(<-sum, len(ages), len(set), len(large), len(nested.children), len(many), len(words))
}
