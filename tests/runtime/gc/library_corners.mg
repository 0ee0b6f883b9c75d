// Corners where the library meets the collector or a map's insides.

// also: stress
package main

import (
	"fmt"
	"iter"
	"reflect"
	"runtime"
	"sync"
	"time"
	"weak"
)

type counts[K comparable] map[K]int

// found looks a key up through a map type that reflect has made.
func found[K comparable](key K) bool {
	m := reflect.ValueOf(counts[K]{key: 1})
	return m.Convert(reflect.MapOf(m.Type().Key(), m.Type().Elem())).MapIndex(reflect.ValueOf(&key).Elem()).IsValid()
}

type pair struct{ a, b int32 }
type mixed struct {
	a int8
	_ int16
	s string
	i any
	c complex64
}

var pool sync.Pool
var changing = map[int]clearer{1: "a", 2: "b", 3: "c"}

type clearer string

func (c clearer) String() string { clear(changing); return string(c) }

func main() {
	fmt.Println(found(int8(-1)), found(new(int)), found(pair{1, 2}), found([3]byte{1, 2, 3}), found([4]int{1}), found([5]int{1}),
		found(mixed{a: 1, s: "x", i: pair{}, c: 1i}), found([2]mixed{}), found(struct{}{}), found(1.5))

	pool.Put(new(int))
	pool = sync.Pool{}
	runtime.GC()
	time.Sleep(20 * time.Millisecond)

	fmt.Println(changing)

	var last weak.Pointer[[100]int]
	next, stop := iter.Pull(func(yield func(*[100]int) bool) {
		value := new([100]int)
		last = weak.Make(value)
		yield(value)
	})
	next()
	stop()
	runtime.GC()
	fmt.Println("pulled value freed:", last.Value() == nil)
	runtime.KeepAlive(next)

	file := &struct {
		name string
		fd   int
	}{"f", 3}
	closed := make(chan int, 1)
	runtime.SetFinalizer(&file.fd, func(fd *int) { closed <- *fd })
	runtime.GC()
	fmt.Println("closed", <-closed)

	defer func() { fmt.Println(recover()) }()
	new(sync.Map).Load([]int{})
}
