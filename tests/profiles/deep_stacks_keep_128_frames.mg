// The frames that a profile leaves out do not count towards the 128 that it keeps.
package main

import (
	"fmt"
	"runtime"
	"runtime/pprof"
	"strings"
	"sync"
)

var (
	mutex sync.Mutex
	kept  []byte
)

//go:noinline
func descend(depth int, then func()) int {
	if depth == 0 {
		then()
		return 0
	}
	return descend(depth-1, then) ^ descend(0, func() {})
}

func awaitLocker() {
	for dump := make([]byte, 1<<16); !strings.Contains(string(dump[:runtime.Stack(dump, true)]), "[sync.Mutex.Lock]"); {
		runtime.Gosched()
	}
}

func deepest(profile string) (frames int) {
	var text strings.Builder
	pprof.Lookup(profile).WriteTo(&text, 1)
	for line := range strings.Lines(text.String()) {
		if _, stack, ok := strings.Cut(line, " @ "); ok {
			frames = max(frames, len(strings.Fields(stack)))
		}
	}
	return frames
}

func main() {
	runtime.SetBlockProfileRate(1)
	runtime.SetMutexProfileFraction(1)
	descend(200, func() { kept = make([]byte, 32<<20) })

	var group sync.WaitGroup
	mutex.Lock()
	group.Go(func() { descend(200, func() { mutex.Lock() }) })
	awaitLocker()
	fmt.Println("goroutine", deepest("goroutine"))
	descend(200, func() { mutex.Unlock() })
	group.Wait()
	runtime.GC()
	for _, profile := range []string{"heap", "block", "mutex"} {
		fmt.Println(profile, deepest(profile))
	}
}
