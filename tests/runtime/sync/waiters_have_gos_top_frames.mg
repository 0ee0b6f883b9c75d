// Leak checkers ignore a goroutine by the name of its newest frame.
package main

import (
	"fmt"
	"runtime"
	"strings"
	"sync"
)

func topFrame(reason string) string {
	for {
		runtime.Gosched()
		dump := make([]byte, 1<<16)
		if _, rest, ok := strings.Cut(string(dump[:runtime.Stack(dump, true)]), "["+reason+"]:\n"); ok {
			return rest[:strings.IndexByte(rest, '(')]
		}
	}
}

func main() {
	var wg sync.WaitGroup
	wg.Add(1)
	go wg.Wait()
	go func() {
		c := sync.NewCond(new(sync.Mutex))
		c.L.Lock()
		c.Wait()
	}()
	fmt.Println(topFrame("sync.WaitGroup.Wait"), topFrame("sync.Cond.Wait"))
}
