// Blocking is charged to the goroutine that waited, and a mutex's contention to the one that unlocked it. The profile of
// goroutines has the stacks and labels of those that are parked.
package main

import (
	"context"
	"fmt"
	"runtime"
	"runtime/pprof"
	"strings"
	"sync"
	"sync/atomic"
)

var mutex sync.Mutex

func receiver(c chan int) { <-c }
func locker()             { mutex.Lock() }
func unlocker()           { mutex.Unlock() }

// awaitParked returns once so many goroutines are in that state.
func awaitParked(count int, state string) {
	for buffer := make([]byte, 1<<16); ; runtime.Gosched() {
		if strings.Count(string(buffer[:runtime.Stack(buffer, true)]), "["+state+"]") == count {
			return
		}
	}
}

// printWaits shows the records that pass through a function, as far as that and without the runtime's frames.
func printWaits(read func([]runtime.BlockProfileRecord) (int, bool), function string) {
	records := make([]runtime.BlockProfileRecord, 100)
	count, _ := read(records)
	for _, r := range records[:count] {
		var names []string
		for _, pc := range r.Stack() {
			if name := runtime.FuncForPC(pc).Name(); !strings.HasPrefix(name, "runtime.") {
				if names = append(names, name); name == function {
					fmt.Println(r.Count, r.Cycles > 0, names)
				}
			}
		}
	}
}

func main() {
	runtime.SetBlockProfileRate(1)
	fmt.Println(runtime.SetMutexProfileFraction(1), runtime.SetMutexProfileFraction(-1))

	var group sync.WaitGroup
	c := make(chan int)
	pprof.Do(context.Background(), pprof.Labels("job", "wait"), func(context.Context) {
		for range 3 {
			group.Go(func() { receiver(c) })
		}
	})
	awaitParked(3, "chan receive")
	runtime.GC() // Only the goroutines hold their labels now.
	var text strings.Builder
	pprof.Lookup("goroutine").WriteTo(&text, 1)
	lines := strings.Split(text.String(), "\n")
	fmt.Println(lines[1][:3], "|", lines[2], "|", strings.Contains(lines[3], "main.receiver"))
	close(c)

	mutex.Lock()
	group.Go(locker)
	awaitParked(1, "sync.Mutex.Lock")
	unlocker()
	group.Wait()

	// A finalizer that is stuck is the program's concern, although its goroutine is the runtime's.
	var started atomic.Bool
	runtime.SetFinalizer(new([4]int), func(*[4]int) { started.Store(true); select {} })
	for !started.Load() {
		runtime.GC()
	}
	text.Reset()
	pprof.Lookup("goroutine").WriteTo(&text, 1)
	fmt.Println(strings.Contains(text.String(), "runtime.runFinalizers"))

	printWaits(runtime.BlockProfile, "main.receiver")
	printWaits(runtime.BlockProfile, "main.locker")
	printWaits(runtime.MutexProfile, "main.unlocker")
}
