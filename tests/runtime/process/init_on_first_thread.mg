// Package initialisation stays on the first thread, even when it blocks.

// env: GOMAXPROCS=4
package main

import (
	"fmt"
	"syscall"
	"time"
)

func init() {
	moved := false
	for range 50 {
		for range 4 {
			go syscall.Nanosleep(&syscall.Timespec{Nsec: 2e6}, nil)
		}
		time.Sleep(time.Millisecond)
		moved = moved || syscall.Gettid() != syscall.Getpid()
	}
	fmt.Println("moved:", moved)
}

func main() {}
