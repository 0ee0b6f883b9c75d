// When deferred calls run, and which call of recover stops which panic.
// also: O0 stress
package main

import (
	"fmt"
	"runtime"
)

func try(name string, f func()) {
	defer func() { fmt.Println(name, "ends with", recover()) }()
	f()
}

func catch()             { fmt.Println("caught", recover()) }
func catchWith[T any](T) { fmt.Println("caught", recover()) }

type catcher struct{ pad [9]int }

func (catcher) Catch() { fmt.Println("method caught", recover()) }

type embedder struct{ *catcher }

func whoRecovers() {
	try("direct", func() { defer catch(); panic(1) })
	try("indirect", func() { defer func() { catch() }(); panic(2) })
	try("deferred recover", func() { defer recover(); panic(3) })
	try("recover deferred by a deferred call", func() { defer func() { defer recover() }(); panic(4) })
	try("nested defer", func() { defer func() { defer catch() }(); panic(5) })
	try("twice", func() { defer func() { fmt.Println(recover(), recover()) }(); panic(6) })
	try("generic", func() { defer catchWith("x"); panic(7) })
	try("method value", func() { f := catcher{}.Catch; defer f(); panic(8) })
	try("promoted", func() { defer interface{ Catch() }(embedder{&catcher{}}).Catch(); panic(9) })
	try("method expression", func() { defer (*catcher).Catch(&catcher{}); panic(10) })
	try("in a loop", func() {
		for range 2 {
			defer catch()
		}
		panic(11)
	})
	try("recursive", func() {
		var f func(int)
		f = func(n int) {
			if n > 0 {
				f(n - 1)
			}
			fmt.Println(n, recover())
		}
		defer f(1)
		panic(12)
	})
}

func severalPanics() {
	try("replaced", func() { defer panic("second"); panic("first") })
	try("replaced and caught", func() { defer catch(); defer func() { panic("second") }(); panic("first") })
	try("inner caught", func() { defer func() { defer catch(); panic("inner") }(); panic("outer") })
	try("both caught", func() {
		defer func() {
			try("inner", func() { panic("inner") })
			fmt.Println("then", recover())
		}()
		panic("outer")
	})
	try("again", func() { defer func() { panic(fmt.Sprint(recover(), "!")) }(); panic("first") })
	try("on return", func() { defer fmt.Println("still runs"); defer catch(); defer func() { panic("late") }() })
	try("nil function", func() { var f func(); defer f(); fmt.Println("body runs") })
	try("nil interface", func() { var i interface{ Catch() }; defer i.Catch(); fmt.Println("never") })
	try("nil", func() { panic(nil) })

	done := make(chan bool)
	go func() {
		defer close(done)
		defer catch()
		defer func() { defer catch(); panic("during exit") }()
		defer runtime.Goexit()
		panic("dropped by exit")
	}()
	<-done
}

func named() (n int, s string) {
	defer func() { n *= 2; recover() }()
	defer func() { n++; panic(0) }()
	return 3, "kept"
}

func unnamed(fail bool) (int, [5]string) {
	n := 1
	defer func() { n++; recover() }()
	if fail {
		panic(0)
	}
	defer panic(0)
	return n, [5]string{4: "set"}
}

func progress(s []int) (sum int, last *int) {
	defer func() { recover() }()
	for i := 0; ; i++ {
		sum += s[i]
		last = new(sum)
		runtime.GC()
	}
}

func conditional(mask int) {
	defer fmt.Println()
	if mask&1 != 0 {
		defer fmt.Print("a")
	}
	for i := range mask & 2 {
		defer fmt.Print(i)
	}
	defer fmt.Print("b")
	n := 0
back:
	defer fmt.Print("g", n)
	if n++; n < mask {
		goto back
	}
}

func arguments() {
	a, m, s := [2]int{1}, map[int]int{1: 1}, []int{1, 2}
	defer func() { fmt.Println(m, s) }()
	defer fmt.Println(a, s)
	defer delete(m, a[0])
	defer copy(s, []int{7})
	defer fmt.Println(named())
	a[0], s[1] = 2, 3
}

func main() {
	whoRecovers()
	severalPanics()
	fmt.Println(unnamed(true))
	fmt.Println(unnamed(false))
	sum, last := progress([]int{1, 2, 3})
	fmt.Println(sum, *last)
	for mask := range 4 {
		conditional(mask)
	}
	arguments()
}
