// Each kind of access is seen, each edge of the memory model is known, and no other edge is.
// RUN: %mgo build -race -o %t %s
// RUN: env GORACE='log_path=%t.log exitcode=0 atexit_sleep_ms=0 suppress_equal_stacks=0' %t 2>&1 | FileCheck %s
// CHECK-NOT: wrong
// CHECK: done
package main

import (
	"iter"
	"reflect"
	"runtime"
	"sync"
	"sync/atomic"
	"time"
)

// hidden synchronises without the detector's knowledge.
func hidden(f func()) {
	runtime.RaceDisable()
	f()
	runtime.RaceEnable()
}

// inTurn calls each function in a goroutine of its own, when the one before has returned. Nothing seems to order them.
func inTurn(steps ...func()) {
	var all sync.WaitGroup
	turns := make([]chan bool, len(steps)+1)
	for i := range turns {
		turns[i] = make(chan bool, 1)
	}
	for i, step := range steps {
		all.Go(func() {
			mine, next := turns[i], turns[i+1]
			hidden(func() { <-mine })
			step()
			hidden(func() { next <- true })
		})
	}
	hidden(func() { turns[0] <- true })
	all.Wait()
}

func together(steps ...func()) {
	var all sync.WaitGroup
	for _, step := range steps {
		all.Go(step)
	}
	all.Wait()
}

var reported int

func expect(name string, racy bool) {
	if now := runtime.RaceErrors(); racy != (now > reported) {
		println("wrong:", name)
	}
	reported = runtime.RaceErrors()
}

func racy(name string, steps ...func()) {
	inTurn(steps...)
	expect(name, true)
}

func clean(name string, steps ...func()) {
	inTurn(steps...)
	expect(name, false)
}

type pair struct{ a, b int32 }

var global int

//go:noinline
func keep[T any](T) {}

func returnOwnResult(finished chan bool) (a, b int) {
	a = 1
	go func() { finished <- a == 1 }()
	return a, 2
}

func accesses() {
	racy("a variable that is never read", func() { global = 1 }, func() { global = 2 })
	var p, q, r pair
	racy("a struct and its field", func() { p.b = 1 }, func() { _ = p })
	clean("two fields", func() { q.a = 1 }, func() { q.b = 1 })
	never := runtime.NumCPU() < 0
	clean("a load that is not reached", func() { r.a = 1 }, func() {
		x := int32(0)
		if never {
			x = r.a
		}
		r.b = x
	})
	var large [100]int
	racy("a large copy", func() { large[50] = 1 }, func() { other := large; global = other[global&1] })

	bytes := func(name string, want bool, use func([]byte)) {
		b := make([]byte, 8)
		inTurn(func() { b[5] = 1 }, func() { use(b) })
		expect(name, want)
	}
	bytes("copy from", true, func(b []byte) { copy(make([]byte, 8), b) })
	bytes("copy to", true, func(b []byte) { copy(b, "abcdef") })
	bytes("copy beside", false, func(b []byte) { copy(b, "abcde") })
	bytes("clear", true, func(b []byte) { clear(b) })
	bytes("append in place", true, func(b []byte) { _ = append(b[:5], 1) })
	bytes("append that grows", true, func(b []byte) { _ = append(b, 1) })
	bytes("conversion", true, func(b []byte) { _ = string(b) })
	bytes("comparison as a string", true, func(b []byte) { _ = string(b) == "x" })
	bytes("indices only", false, func(b []byte) {
		for range b {
		}
	})
	bytes("reflect", true, func(b []byte) { reflect.ValueOf(b).Index(5).SetUint(2) })

	maps := func(name string, use func(map[int]int)) {
		m := map[int]int{1: 1}
		racy(name, func() { m[2] = 2 }, func() { use(m) })
	}
	maps("lookup", func(m map[int]int) { _ = m[1] })
	maps("len", func(m map[int]int) { _ = len(m) })
	maps("delete", func(m map[int]int) { delete(m, 7) })
	maps("clear of a map", func(m map[int]int) { clear(m) })
	maps("reflected lookup", func(m map[int]int) { reflect.ValueOf(m).MapIndex(reflect.ValueOf(1)) })
	maps("range", func(m map[int]int) {
		for range m {
		}
	})

	var mu sync.Mutex
	racy("a mutex that is overwritten", func() { mu = sync.Mutex{} }, mu.Lock)
	var rw sync.RWMutex
	racy("a read lock that is overwritten", func() { rw = sync.RWMutex{} }, rw.RLock)
	var copied struct {
		mu   sync.Mutex
		rw   sync.RWMutex
		once sync.Once
	}
	racy("a mutex that is copied", copied.mu.Lock, func() { keep(copied.mu) })
	clean("an RWMutex that is copied, which Go allows", copied.rw.Lock, func() { keep(copied.rw) })
	copied.once.Do(func() {})
	clean("a Once that is copied when done", func() { copied.once.Do(nil) }, func() { keep(copied.once) })
	racy("a Once that is overwritten", func() { copied.once.Do(nil) }, func() { copied.once = sync.Once{} })
	finished := make(chan bool)
	returnOwnResult(finished)
	<-finished
	expect("a result that is returned in its own place", false)

	var n int64
	racy("atomic and plain", func() { atomic.AddInt64(&n, 1) }, func() { _ = n })
	references := int32(2)
	drop := func() {
		if atomic.AddInt32(&references, -1) == 0 {
			references = 2
		}
	}
	clean("a count that its last user resets", drop, drop)
	c := make(chan int, 1)
	racy("send and close", func() { c <- 1 }, func() { close(c) })
}

// edge says whether what precedes `first` in one goroutine happens before what follows `second` in another.
func edge(name string, want bool, first, second func()) {
	x := new(int)
	inTurn(func() { *x = 1; first() }, func() { second(); *x = 2 })
	expect(name, !want)
}

// blocking is for an edge whose two ends may wait for each other.
func blocking(name string, first, second func()) {
	for range 20 {
		x := new(int)
		together(func() { *x = 1; first() }, func() { second(); *x = 2 })
		together(func() { second(); *x = 3 }, func() { *x = 4; first() })
	}
	expect(name, false)
}

func channels() {
	one, two, closing, plain, other := make(chan int, 1), make(chan int, 2), make(chan int), make(chan int), make(chan int)
	edge("send", true, func() { one <- 1 }, func() { <-one })
	edge("capacity", true, func() { one <- 1; <-one }, func() { one <- 1; <-one })
	edge("spare capacity", false, func() { two <- 1; <-two }, func() { two <- 1 })
	edge("close", true, func() { close(closing) }, func() { <-closing })
	blocking("unbuffered send", func() { plain <- 1 }, func() { <-plain })
	blocking("unbuffered receive", func() { <-plain }, func() { plain <- 1 })
	blocking("waiting receiver", func() { one <- 1 }, func() { <-one })
	blocking("select", func() { plain <- 1 }, func() {
		select {
		case <-plain:
		case <-other:
		}
	})
	semaphore, count := make(chan struct{}, 1), 0
	add := func() {
		for range 100 {
			semaphore <- struct{}{}
			count++
			runtime.Gosched()
			<-semaphore
		}
	}
	together(add, add, add)
	expect("semaphore", false)
}

func locks() {
	var mu sync.Mutex
	var rw sync.RWMutex
	lock, write, read := func() { mu.Lock(); mu.Unlock() }, func() { rw.Lock(); rw.Unlock() }, func() { rw.RLock(); rw.RUnlock() }
	edge("mutex", true, lock, lock)
	edge("TryLock", true, lock, func() { mu.TryLock(); mu.Unlock() })
	edge("writer and reader", true, write, read)
	edge("reader and writer", true, read, write)
	edge("two readers", false, read, read)

	var wg, late sync.WaitGroup
	wg.Add(1)
	edge("WaitGroup", true, wg.Done, wg.Wait)
	late.Add(2)
	edge("two Dones", false, late.Done, late.Done)
	var once sync.Once
	edge("Once", true, func() { once.Do(func() {}) }, func() { once.Do(nil) })
	cond := sync.NewCond(&mu)
	edge("two Signals", false, cond.Signal, cond.Signal)
	var m sync.Map
	edge("Map", true, func() { m.Store(1, 1) }, func() { m.Load(1) })
	var flag atomic.Bool
	edge("atomic", true, func() { flag.Store(true) }, func() { flag.Load() })
	edge("two stores", false, func() { flag.Store(true) }, func() { flag.Store(true) })
	edge("a swap that fails", false, func() { flag.CompareAndSwap(false, true) }, func() { flag.Load() })
	var level atomic.Int32
	x, y := new(int), new(int)
	racy("a store that is overwritten", func() { *x = 1; level.Store(1) }, func() { level.Store(2) }, func() { level.Load(); *x = 2 })
	clean("a store that is added to", func() { *y = 1; level.Store(1) }, func() { level.Add(1) }, func() { level.Load(); *y = 2 })
	var latest atomic.Pointer[int]
	publish := func() {
		for i := range 20000 {
			latest.Store(&i)
			keep(*latest.Load())
		}
	}
	together(publish, publish, publish)
	expect("stores that overtake loads", false)

	edge("two writers of a Map", false, func() { m.Delete("absent") }, func() { m.Delete("missing") })
	var pool, unrelated sync.Pool
	pool.New = func() any { return new(int) }
	reuse := func() {
		p := pool.Get().(*int)
		*p++
		pool.Put(p)
	}
	clean("Pool", reuse, reuse, reuse)
	edge("two Puts", false, func() { unrelated.Put(new(int)) }, func() { unrelated.Put(new(int)) })
}

func others() {
	edge("the scheduler", false, runtime.Gosched, func() { time.Sleep(1) })
	edge("the collector", false, runtime.GC, runtime.GC)
	churn := func() {
		kept := make([]*pair, 1000)
		for i := range kept {
			kept[i] = &pair{1, 2}
		}
		runtime.GC()
	}
	clean("memory that is used again", churn, churn, churn)

	timer, done := time.NewTimer(time.Hour), make(chan bool, 1)
	edge("Timer", true, func() { timer.Reset(1) }, func() { <-timer.C })
	x := 0
	later := time.AfterFunc(time.Hour, func() { x++; done <- true })
	x++
	later.Reset(1)
	<-done
	expect("AfterFunc", false)

	object := new(pair)
	runtime.SetFinalizer(object, func(p *pair) { p.a++; done <- true })
	object.a++
	for len(done) == 0 {
		runtime.GC()
	}
	expect("finalizer", false)

	next, stop := iter.Pull(func(yield func(int) bool) {
		for x++; yield(x); x++ {
		}
		x++
	})
	for range 3 {
		x++
		next()
	}
	stop()
	x++
	expect("Pull", false)
}

func main() {
	accesses()
	channels()
	locks()
	others()
	println("done")
}
