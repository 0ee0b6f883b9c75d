// Channels, select, timers and locks under contention lose nothing and invent nothing.

// env: GOMAXPROCS=4
// also: stress
package main

import (
	"fmt"
	"runtime"
	"sync"
	"sync/atomic"
	"time"
)

// Selects send and receive on the same channels, and values are pointers that only the channel keeps.
func selectsOnBothSides() {
	const each = 3000
	channels := []chan *int{make(chan *int), make(chan *int, 1), make(chan *int, 7)}
	var sum atomic.Int64
	var senders, receivers sync.WaitGroup
	for range 4 {
		senders.Go(func() {
			for i := 1; i <= each; i++ {
				select {
				case channels[0] <- &i:
				case channels[1] <- &i:
				case channels[2] <- &i:
				case channels[0] <- &i:
				}
			}
		})
		receivers.Go(func() {
			a, b, c := channels[0], channels[1], channels[2]
			for a != nil || b != nil || c != nil {
				var value *int
				select {
				case value = <-c:
					if value == nil {
						c = nil
					}
				case value = <-b:
					if value == nil {
						b = nil
					}
				case value = <-a:
					if value == nil {
						a = nil
					}
				case <-time.After(time.Microsecond):
				}
				if value != nil {
					sum.Add(int64(*value))
				}
			}
		})
	}
	senders.Wait()
	for _, c := range channels {
		close(c)
	}
	receivers.Wait()
	fmt.Println("all received:", sum.Load() == 4*each*(each+1)/2)
}

// At every instant one of the two channels holds a value.
func defaultNeedsAnInstantWithNothingReady() {
	defaults := 0
	for range 3000 {
		first, second, took := make(chan int, 1), make(chan int, 1), make(chan bool)
		first <- 1
		go func() {
			select {
			case <-first:
			case <-second:
			default:
				defaults++
			}
			took <- true
		}()
		second <- 1
		select {
		case <-first:
		default:
		}
		<-took
	}
	fmt.Println("defaults taken:", defaults)
}

func closeWakesEveryone() {
	c := make(chan [3]string)
	full := make(chan int)
	var zeros, panics atomic.Int32
	var wg sync.WaitGroup
	for i := range 600 {
		wg.Go(func() {
			value, ok := [3]string{"a", "b", "c"}, true
			if i%2 == 0 {
				value, ok = <-c
			} else {
				select {
				case value, ok = <-c:
				case <-make(chan int):
				}
			}
			if !ok && value == [3]string{} {
				zeros.Add(1)
			}
			defer func() {
				if recover() != nil {
					panics.Add(1)
				}
			}()
			select {
			case full <- 1:
			case <-time.After(time.Hour):
			}
		})
	}
	runtime.Gosched()
	close(c)
	runtime.Gosched()
	close(full)
	wg.Wait()
	fmt.Println("zero values:", zeros.Load(), "panics:", panics.Load())
}

// So many that they share the runtime's buckets.
func sleepersOnManyLocks() {
	locks := make([]sync.Mutex, 4000)
	counts := make([]int, len(locks))
	var wg sync.WaitGroup
	for i := range locks {
		locks[i].Lock()
		for range 1 + i%3 {
			wg.Go(func() {
				locks[i].Lock()
				counts[i]++
				locks[i].Unlock()
			})
		}
	}
	time.Sleep(10 * time.Millisecond)
	for i := range locks {
		locks[i*7%len(locks)].Unlock()
	}
	wg.Wait()
	wrong := 0
	for i, count := range counts {
		if count != 1+i%3 {
			wrong++
		}
	}
	fmt.Println("wrong counts:", wrong)
}

func timersOfRetiredPs() {
	var wg sync.WaitGroup
	for i := range 200 {
		wg.Go(func() {
			for range 5 {
				time.Sleep(time.Duration(i) * 10 * time.Microsecond)
			}
		})
	}
	for _, procs := range []int{8, 1, 3, 1} {
		runtime.GOMAXPROCS(procs)
		time.Sleep(time.Millisecond)
	}
	wg.Wait()
	fmt.Println("all woke")
}

func main() {
	selectsOnBothSides()
	defaultNeedsAnInstantWithNothingReady()
	closeWakesEveryone()
	sleepersOnManyLocks()
	timersOfRetiredPs()
}
