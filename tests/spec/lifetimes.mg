// A variable lives for as long as anything refers to it, by whatever route the reference left its function.
// also: O0 stress
package main

import (
	"fmt"
	"reflect"
	"runtime"
	"sync"
	"sync/atomic"
	"unsafe"
)

type box struct {
	n    int
	next *box
	pad  [3]int
}

func (b *box) get() int   { return b.n }
func (b *box) self() *box { return b }

type outer struct {
	pad int
	box
}

var (
	global  *box
	globals [2]any
	stored  atomic.Pointer[box]
	shared  sync.Map
)

// scribble reuses whatever memory a dead frame or a dead object had.
//
//go:noinline
func scribble(depth int) {
	var junk [64]box
	for i := range junk {
		junk[i].n = -1
		global = &box{n: -2}
	}
	touch(&junk)
	if depth > 0 {
		scribble(depth - 1)
	}
}

//go:noinline
func touch(junk *[64]box) { junk[0].n-- }

//go:noinline
func link(to, from *box) { to.next = from }

//go:noinline
func second(b *box) *box { return b.next }

//go:noinline
func pingPong(a, b *box, n int) *box {
	if n == 0 {
		return a
	}
	return pongPing(b, a, n-1)
}

//go:noinline
func pongPing(a, b *box, n int) *box { return pingPong(a, b, n) }

//go:noinline
func last(boxes ...*box) (_, _, _, _, _ int, b *box) { return 0, 0, 0, 0, 0, boxes[len(boxes)-1] }

//go:noinline
func byValue(a [12]*box) [12]*box { return a }

var routes = []func(n int) *box{
	func(n int) *box { o := outer{box: box{n: n}}; return o.self() },
	func(n int) *box { var a [4]box; a[n&3].n = n; return &a[n&3] },
	func(n int) *box { a, b := box{}, box{n: n}; link(&a, &b); return a.next },
	func(n int) *box { b := box{n: n}; return second(&box{next: &b}) },
	func(n int) *box { a, b := box{}, box{n: n}; return pingPong(&a, &b, 3) },
	func(n int) *box { _, _, _, _, _, b := last(&box{}, &box{n: n}); return b },
	func(n int) *box { return byValue([12]*box{11: {n: n}})[11] },
	func(n int) *box { b := box{n: n}; p := &b; pp := &p; ppp := &pp; return **ppp },
	func(n int) *box { to := make([]*box, n); copy(to[n-1:], []*box{{n: n}}); return to[n-1] },
	func(n int) *box { var s []*box; s = append(s, []*box{{n: n}}...); globals[0] = s; return s[0] },
	func(n int) *box { s := []*box{{n: n}}; return append(s, make([]*box, n)...)[0] },
	func(n int) *box { m := map[int]*box{n: {n: n}}; return m[n] },
	func(n int) (key *box) {
		for key = range map[*box]bool{{n: n}: true} {
		}
		return
	},
	func(n int) *box { m := map[any][2]any{1: {1: &box{n: n}}}; return m[1][1].(*box) },
	func(n int) *box { c := make(chan box, 1); c <- box{next: &box{n: n}}; return (<-c).next },
	func(n int) *box {
		c := make(chan *box, 1)
		select {
		case c <- &box{n: n}:
		case <-c:
		}
		return <-c
	},
	func(n int) (b *box) { defer func() { b = recover().(*box) }(); panic(&box{n: n}) },
	func(n int) (b *box) { defer func(p *box) { b = p }(&box{n: n}); return nil },
	func(n int) (b *box) {
		for i := range n + 1 {
			local := box{n: n - i}
			defer func() { b = &local }()
		}
		return nil
	},
	func(n int) *box { c := make(chan *box); go func(b *box) { c <- b }(&box{n: n}); return <-c },
	func(n int) *box { b := box{n: n}; globals[1] = b.self; return globals[1].(func() *box)() },
	func(n int) *box { return interface{ self() *box }(&outer{box: box{n: n}}).self() },
	func(n int) *box { return any(outer{box: box{next: &box{n: n}}}).(outer).next },
	func(n int) *box { b := box{n: n}; return (*box)(unsafe.Pointer(uintptr(unsafe.Pointer(&b.pad)) - 16)) },
	func(n int) *box { a := [2]box{1: {n: n}}; return &unsafe.Slice(&a[0], 2)[1] },
	func(n int) *box { stored.Store(&box{n: n}); return stored.Swap(nil) },
	func(n int) *box { shared.Store(0, &box{n: n}); b, _ := shared.LoadAndDelete(0); return b.(*box) },
	func(n int) (b *box) { reflect.ValueOf(&b).Elem().Set(reflect.ValueOf(&box{n: n})); return },
	func(n int) (b *box) {
		for b = range func(yield func(*box) bool) { yield(&box{n: n}) } {
		}
		return
	},
}

// Each turn of a loop makes a variable of its own, even though none leaves the function.
func chainedInLoop(n int) (sum int) {
	var head *box
	var holder struct{ kept [2]*int }
	for i := range n {
		b := box{n: i, next: head}
		head = &b
		holder.kept[i&1] = &i
	}
	for ; head != nil; head = head.next {
		sum = sum*10 + head.n
	}
	return sum*100 + *holder.kept[0]*10 + *holder.kept[1]
}

func previousTurn(n int) (sum int) {
	previous, text := new(int), ""
	get := func() int { return 0 }
	for i := range n {
		current := new(int)
		*current = *previous + i
		bytes := []byte{byte('a' + i)}
		s := string(bytes)
		scratch := make([]int, 2)
		scratch[i&1]++
		sum = sum*7 + *previous + get() + scratch[0] + len(text)
		if text == s {
			return -1
		}
		previous, text, get = current, s, func() int { return scratch[1] }
	}
	return sum
}

// Only a pointer past the start, or to nothing, is left of each object.
func interior() (tail []byte, field *int, text string, end *struct{}) {
	bytes := []byte(fmt.Sprintf("%2000d", 42))
	last := &struct {
		n   int
		end struct{}
	}{}
	return bytes[1998:], &(&box{pad: [3]int{2: 7}}).pad[2], string(bytes)[1999:], &last.end
}

func main() {
	results := make([]*box, len(routes))
	for i, route := range routes {
		results[i] = route(i + 100)
		scribble(2)
	}
	tail, field, text, end := interior()
	globals = [2]any{}
	for range 2 {
		runtime.GC()
		scribble(20)
	}
	for _, b := range results {
		fmt.Print(b.get()-100, " ")
	}
	fmt.Println(string(tail), *field, text, end != nil, chainedInLoop(5), previousTurn(6))
}
