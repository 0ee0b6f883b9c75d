// Does everything that version 2 of the format added an event for, and then crashes. What must happen is waited for.
package main

import (
	"bytes"
	"context"
	"runtime"
	"runtime/trace"
	"sync"
	"sync/atomic"
	"syscall"
	"time"
)

// await returns once another goroutine is in this state.
func await(state string) {
	dump := make([]byte, 1<<16)
	for !bytes.Contains(dump[:runtime.Stack(dump, true)], []byte("["+state)) {
		time.Sleep(time.Millisecond)
	}
}

func choose() {
	never, letters, quit := make(chan int), make(chan int), make(chan int)
	go func() {
		await("select")
		<-letters
		await("select")
		close(quit)
	}()
	for range 2 {
		select {
		case <-never:
		case letters <- 1: // The first to be taken.
		case <-quit: // The second.
		}
	}
}

func contend() {
	var mutex sync.Mutex
	var wg sync.WaitGroup
	mutex.Lock() // The holder's line.
	wg.Go(func() {
		mutex.Lock()
	})
	await("sync.Mutex.Lock")
	mutex.Unlock()
	wg.Wait()
}

// With one P, only a hand-off lets the writer run, and only a signal ends the loop.
func provokeSysmon() {
	var pipe [2]int
	syscall.Pipe(pipe[:])
	var ran atomic.Bool
	go func() {
		await("syscall")
		syscall.Write(pipe[1], []byte{1})
	}()
	syscall.Read(pipe[0], make([]byte, 1))
	for range 3 {
		go ran.Store(true)
		for !ran.Swap(false) {
		}
	}
}

var sink []byte

func scavenge() {
	sink = bytes.Repeat([]byte{1}, 32<<20)
	var before, now runtime.MemStats
	runtime.ReadMemStats(&before)
	sink = nil
	runtime.GC()
	for now.HeapReleased < before.HeapReleased+8<<20 {
		time.Sleep(50 * time.Millisecond)
		runtime.ReadMemStats(&now)
	}
}

func patient(turn chan bool) {
	<-turn // A long wait.
	turn <- true
	<-make(chan int) // For good.
}

func main() {
	runtime.GOMAXPROCS(1)
	turn := make(chan bool)
	go patient(turn)
	await("chan receive")
	ctx, task := trace.NewTask(context.Background(), "errand")
	trace.WithRegion(ctx, "choosing", choose)
	trace.Log(ctx, "news", "half <b>way</b>")
	contend()
	task.End()
	provokeSysmon()
	scavenge()
	turn <- true
	<-turn
	await("chan receive")
	runtime.GOMAXPROCS(64)
	panic("the end")
}
