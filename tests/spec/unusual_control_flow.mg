// Jumps, deferred calls and recovery through range functions, wrappers and method values.
// also: O0
package main

import (
	"errors"
	"fmt"
	"iter"
	"runtime"
	"sync"
)

func seq(n int) iter.Seq[int] {
	return func(y func(int) bool) {
		defer fmt.Println("seq done", n)
		for i := range n {
			if !y(i) {
				return
			}
		}
	}
}

type big [30]string

func returnFromNestedBodies() (big, int) {
	for i := range seq(3) {
		for j := range seq(4) {
			defer func() { fmt.Println("d", i, j) }()
			if j == 2 {
				return big{1: "x"}, j
			}
		}
	}
	return big{}, 0
}
func recoverAfterReturn() (_ int, _ string, b big) {
	defer func() { recover(); b[0] += "!" }()
	for range seq(2) {
		defer panic("late")
		return 4, "four", big{"z"}
	}
	return
}
func jumpBetweenBodies() (n int) {
	i := 0
top:
	for a := range seq(2) {
	inner:
		for b := range seq(3) {
			switch {
			case b == 0 && i == 0:
				i++
				goto top
			case b == 0:
				continue inner
			case a == 0:
				continue top
			}
			select {
			default:
				if b == 1 {
					break
				}
				goto out
			}
			n += 10
		}
	}
	n = -1
out:
	return n + i
}
func recoverInBody() {
	defer func() {
		for range seq(1) {
			fmt.Println("in body", recover())
		}
		fmt.Println("after", recover())
	}()
	panic("r4")
}
func deferInBody() {
	for range seq(1) {
		defer func() { fmt.Println("rec", recover()) }()
	}
	panic("r5")
}
func redeclareByGoto() (fs []func() int) {
	i := 0
again:
	x := i * 2
	var y int
	y += x
	fs = append(fs, func() int { y++; return x + y })
	if i++; i < 3 {
		goto again
	}
	return
}

type R struct{ n int }

func (r R) Rec()   { fmt.Println("Rec", r.n, recover()) }
func (r *R) PRec() { fmt.Println("PRec", recover()) }

type W struct{ *R }
type WW struct {
	big
	W
}
type I interface{ Rec() }
type WI struct{ I }

func grec[T any]()             { fmt.Println("grec", recover()) }
func gcall[T I](t T)           { defer t.Rec(); panic("gcall") }
func vrec(a ...any) (big, int) { fmt.Println("vrec", len(a), recover()); return big{}, 0 }
func two() (int, string)       { return 1, "s" }
func helper()                  { fmt.Println("helper", recover()) }

type myErr struct{}

func (myErr) Error() string { return "mine" }

func main() {
	fmt.Println(returnFromNestedBodies())
	fmt.Println(recoverAfterReturn())
	fmt.Println(jumpBetweenBodies())
	try("in body", recoverInBody)
	try("deferred in body", deferInBody)
	for _, f := range redeclareByGoto() {
		fmt.Println(f(), f())
	}
	w := WW{W: W{&R{1}}}
	for i, f := range []func(){
		func() { defer w.Rec(); panic(1) },
		func() { defer I(w).Rec(); panic(2) },
		func() { defer I(&w).Rec(); panic(3) },
		func() { f := I(WI{&w}).Rec; defer f(); panic(4) },
		func() { defer I.Rec(w); panic(5) },
		func() { defer (*WW).PRec(&w); panic(6) },
		func() { f := WW.Rec; defer f(w); panic(7) },
		func() { defer grec[int](); panic(8) },
		func() { f := grec[big]; defer f(); panic(9) },
		func() { gcall(w); gcall[I](&w); gcall(WI{w}) },
		func() { defer vrec(two()); panic(10) },
		func() { defer func() { helper() }(); panic(11) },
		func() { defer recover(); panic(12) },
		func() { defer func() { defer recover() }(); panic(13) },
		func() { defer func() { defer helper() }(); panic(14) },
		func() { defer func() { defer helper(); panic(15) }(); panic(16) },
		func() { defer helper(); defer panic(17); panic(18) },
		func() { defer func() { func() { defer helper() }(); helperecoverAfterReturn() }(); panic(19) },
		func() { defer helper(); panic(nil) },
		func() { defer func() { fmt.Println(recover(), recover()) }(); panic(myErr{}) },
		func() { defer func() { go helpejumpBetweenBodies(); <-done }(); panic(20) },
		func() {
			var e runtime.Error
			defer func() { fmt.Println(errors.As(recover().(error), &e), e) }()
			_ = [2]int(make([]int, 1))
		},
		func() {
			m := map[int]int{1: 1}
			s := []int{1, 2}
			c := make(chan int)
			defer func() { _, ok := <-c; fmt.Println(m, s, ok) }()
			defer delete(m, 1)
			defer copy(s, []int{9})
			defer clear(s[1:])
			defer close(c)
			m[2] = 2
		},
		func() { f := sync.OnceFunc(func() { panic(21) }); try("once", f); f() },
		func() {
			for range func(y func() bool) { defer func() { recover() }(); y() } {
				panic(22)
			}
		},
		func() {
			var keep func(int) bool
			for range func(y func(int) bool) { keep = y } {
			}
			keep(1)
		},
		func() {
			for range func(y func() bool) { y(); y() } {
				for range seq(1) {
					return
				}
			}
		},
		func() {
		outer:
			for range func(y func() bool) { y() } {
				for range func(y func() bool) { y(); y() } {
					break outer
				}
			}
		},
		func() {
			next, stop := iter.Pull(func(y func(big) bool) { y(big{"a"}); panic(23) })
			defer stop()
			v, _ := next()
			fmt.Println(v[0])
			next()
		},
		func() {
			var k any
			var v [2]error
			i := 0
			for k, v[i] = range func(y func(int, myErr) bool) { y(1, myErr{}); i++; y(2, myErr{}) } {
				fmt.Println(k, v)
			}
		},
		func() {
			var f iter.Seq[int]
			for range f {
			}
		},
		func() {
			var fs []func()
			for i, f := 0, func() {}; i < 3; i, f = i+1, func() { fmt.Println("post", i) } {
				fs = append(fs, f)
				if i == 1 {
					continue
				}
				defer func() { fmt.Println("i", i) }()
			}
			for _, f := range fs {
				f()
			}
		},
		func() {
			var ps []*int
			for i := 0; func() bool { ps = append(ps, &i); return i < 2 }(); i++ {
			}
			fmt.Println(*ps[0], *ps[1], *ps[2])
		},
		func() {
			var get func() int
			for i, g := 0, 0; i < 2; i++ {
				_ = g
			}
			for i := func() int { return 0 }(); i < 1; i++ {
				get = func() int { return i }
			}
			for i, f := 5, (func() int)(nil); i < 7; i++ {
				if f == nil {
					f = func() int { return i }
				}
				fmt.Println(f(), get())
			}
		},
		func() {
			var u8 uint8
			var e any
			for u8 = range 255 {
			}
			for e = range 3 {
			}
			var ap *[3]int
			for i := range ap {
				fmt.Println(i, u8, e, len(ap))
			}
			for range *ap {
			}
			for _, _ = range ap {
			}
			for _, v := range ap {
				fmt.Println(v)
			}
		},
		func() {
			c := make(chan big, 1)
			var e any
			var ok any
			m := map[int]any{}
			c <- big{"q"}
			select {
			case m[func() int { fmt.Println("key"); return 1 }()], ok = <-c:
			case e = <-(chan int)(nil):
			}
			fmt.Println(m[1].(big)[0], ok, e)
			type B bool
			var b B
			close(c)
			select {
			case _, b = (<-c):
			}
			_, b = e.(int)
			_, b = m[1]
			fmt.Println(b)
		},
		func() {
			switch x := 5; {
			default:
				fmt.Println("default")
				fallthrough
			case x < 0:
				fmt.Println("neg")
				fallthrough
			case x == 0:
				x := "s"
				fmt.Println(x)
			}
			switch e := any(2.0); e {
			case 2, "2", nil:
				fmt.Println("no")
			case 2.0:
				fmt.Println("yes")
			}
			switch 3 {
			case any(3):
				fmt.Println("three")
			}
			switch f := helper; f {
			case nil:
			default:
				fmt.Println("fn")
			}
			switch any([]int{}) {
			case 1:
			case any([]int{}):
			}
		},
		func() {
			d := make(chan int)
			go func() {
				defer close(d)
				defer func() { fmt.Println("exit", recover()) }()
				defer panic("during exit")
				for range seq(1) {
					defer fmt.Println("body defer")
					runtime.Goexit()
				}
			}()
			<-d
		},
	} {
		try(fmt.Sprint(i), f)
	}
}

var done = make(chan int)

func helperecoverAfterReturn() { fmt.Println("helper2", recover()) }
func helpejumpBetweenBodies()  { fmt.Println("other", recover()); done <- 1 }

func try(name string, f func()) {
	defer func() {
		if r := recover(); r != nil {
			fmt.Println(name, "panics:", r)
		}
	}()
	fmt.Print(name, ": ")
	f()
}
