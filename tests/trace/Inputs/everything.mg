// Does everything that a trace has an event for. What must happen is waited for, so that load changes only the times.
package main

import (
	"iter"
	"net"
	"runtime"
	"sync"
	"sync/atomic"
	"syscall"
	"time"
)

const rounds = 20

func channels() {
	ping, pong := make(chan int), make(chan int)
	go func() {
		for n := range ping {
			pong <- n
		}
	}()
	for n := range rounds {
		ping <- n
		select {
		case <-pong:
		case <-time.After(time.Hour):
		}
	}
	close(ping)
}

func locks() {
	var mutex sync.Mutex
	var wg sync.WaitGroup
	for range 4 {
		wg.Go(func() {
			for range rounds {
				mutex.Lock()
				runtime.Gosched()
				mutex.Unlock()
			}
		})
	}
	wg.Wait()
}

func timers() {
	rung := make(chan bool)
	time.AfterFunc(time.Millisecond, func() { rung <- true })
	<-rung
	time.Sleep(time.Millisecond)
}

// With one P, the other goroutine runs only if this one is preempted. With more, only that or a steal helps.
func spin() {
	var ran atomic.Bool
	go ran.Store(true)
	for !ran.Load() {
	}
}

// With one P, the writer runs only if the reader's P is handed off.
func blockInKernel() {
	var pipe [2]int
	syscall.Pipe(pipe[:])
	for range rounds {
		go syscall.Write(pipe[1], []byte{1})
		syscall.Read(pipe[0], make([]byte, 1))
	}
}

func network() {
	listener, _ := net.Listen("tcp", "127.0.0.1:0")
	defer listener.Close()
	go func() {
		conn, _ := listener.Accept()
		defer conn.Close()
		for buffer := make([]byte, 1); ; conn.Write(buffer) {
			if _, err := conn.Read(buffer); err != nil {
				return
			}
		}
	}()
	conn, _ := net.Dial("tcp", listener.Addr().String())
	defer conn.Close()
	for buffer := make([]byte, 1); buffer[0] < rounds; buffer[0]++ {
		conn.Write(buffer)
		conn.Read(buffer)
	}
}

func coroutine() {
	next, stop := iter.Pull(func(yield func(int) bool) {
		for n := 0; yield(n); n++ {
		}
	})
	defer stop()
	for range rounds {
		next()
	}
}

var sink []byte

func garbage() {
	for range 100 {
		sink = make([]byte, 100_000)
	}
	runtime.GC()
}

func lockedThread() {
	done := make(chan bool)
	go func() {
		runtime.LockOSThread()
		channels()
		done <- true
	}()
	<-done
}

func forget(started chan bool) {
	started <- true
	<-make(chan int)
}

func main() {
	started := make(chan bool)
	runtime.GOMAXPROCS(1)
	go forget(started)
	<-started
	parts := []func(){channels, locks, timers, spin, blockInKernel, network, coroutine, garbage, lockedThread}
	for _, part := range parts {
		part()
	}
	runtime.GOMAXPROCS(4)
	var wg sync.WaitGroup
	for _, part := range parts {
		wg.Go(part)
	}
	wg.Wait()
}
