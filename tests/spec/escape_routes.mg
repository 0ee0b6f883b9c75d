// A variable outlives its frame by every route. Then the stack is scribbled over and the heap collected.
// also: O0 stress
package main

import (
	"fmt"
	"reflect"
	"runtime"
	"sort"
	"strings"
	"sync"
	"sync/atomic"
)

type N struct {
	v    int
	p    *int
	next *N
	f    func() int
	e    any
	s    []*int
	m    map[int]*int
}
type Big struct {
	a [16]int
	p *int
}

var sinkP *int
var sinkF func() int
var sinkE any

//go:noinline
func scribble(d int) int {
	var a [64]*int
	var b [64]int
	for i := range a {
		b[i] = -1
		a[i] = &b[i]
	}
	if d > 0 {
		return scribble(d-1) + *a[d]
	}
	runtime.GC()
	return *a[b[3]+1]
}

//go:noinline
func id[T any](t T) T { return t }

//go:noinline
func store[T any](to *T, t T) { *to = t }

//go:noinline
func deep(n ****int) *int { return ***n }

//go:noinline
func wrap(p *int) **N { n := &N{next: &N{p: p}}; return &n }

//go:noinline
func bigOf(p *int) (b Big) { b.p = p; return }

//go:noinline
func swap(a, b **int) { *a, *b = *b, *a }

//go:noinline
func recov(p *int) (r *int) {
	defer func() { r = recover().(*int) }()
	panic(p)
}

//go:noinline
func viaDefer(p *int) (r *int) {
	for range 2 {
		defer func(q *int) { r = q }(p)
	}
	return nil
}

//go:noinline
func many(p *int) (a, b, c, d, e int, q *int) { return 1, 2, 3, 4, 5, p }

//go:noinline
func each(p *int) func(func(*int) bool) { return func(y func(*int) bool) { y(p) } }

func (n *N) get() int   { return n.v }
func (n N) val() int    { return *n.p }
func (b Big) val() int  { return *b.p }
func (n *N) addr() *int { return &n.v }
func even(p *int, n int) *int {
	if n == 0 {
		return p
	}
	return odd(&p, n-1)
}
func odd(p **int, n int) *int { return even(*p, n) }

// Each returns a pointer to its argument's value, or leaves in sinkF a function that gives it.
var cases = []func(int) *int{
	func(x int) *int { a := &x; b := &a; c := &b; return deep(&c) },
	func(x int) *int { return (*wrap(&x)).next.p },
	func(x int) *int { return id(bigOf(&x)).p },
	func(x int) *int { var q *int; a := &x; swap(&a, &q); return q },
	func(x int) *int { return recov(&x) },
	func(x int) *int { return viaDefer(&x) },
	func(x int) *int { _, _, _, _, _, q := many(&x); return q },
	func(x int) *int {
		for q := range each(&x) {
			return q
		}
		return nil
	},
	func(x int) *int { return even(&x, 5) },
	func(x int) *int { a := []*int{&x}; b := make([]*int, 1); copy(b, a); return id(b)[0] },
	func(x int) *int { var a [1]*int; s := append(a[:0], &x); s = append(id(s), nil, nil); return s[0] },
	func(x int) *int { s := []*int{&x}; return append(s, nil)[0] },
	func(x int) *int {
		m := map[*int]int{&x: 1}
		for k := range m {
			return k
		}
		return nil
	},
	func(x int) *int { m := map[any]Big{1: {p: &x}}; return m[1].p },
	func(x int) *int {
		c := make(chan Big, 1)
		select {
		case c <- Big{p: &x}:
		default:
		}
		return (<-c).p
	},
	func(x int) *int { var e any = Big{p: &x}; return id(e).(Big).p },
	func(x int) *int { var n N; n.v = x; return id(n.addr)() },
	func(x int) *int { var n N; n.v = x; return any(&n).(interface{ addr() *int }).addr() },
	func(x int) *int { var q *int; f := func() { g := func() { q = &x }; id(g)() }; f(); return q },
	func(x int) *int { f := func() func() *int { return func() *int { return &x } }; return id(f)()() },
	func(x int) *int { var a atomic.Pointer[int]; a.Store(&x); return a.Load() },
	func(x int) *int { var a atomic.Pointer[int]; a.CompareAndSwap(nil, &x); return a.Swap(nil) },
	func(x int) *int { var a atomic.Value; a.Store(&x); return a.Load().(*int) },
	func(x int) *int { var q *int; reflect.ValueOf(&q).Elem().Set(reflect.ValueOf(&x)); return q },
	func(x int) *int { var q *int; var o sync.Once; o.Do(func() { q = &x }); return q },
	func(x int) *int {
		y := 0
		s := []*int{&y, &x}
		sort.Slice(s, func(i, j int) bool { return *s[i] > *s[j] })
		return s[0]
	},
	func(x int) *int { a := [3]int{x}; return &(*[1]int)(a[:])[0] },
	func(x int) *int { s := make([]int, id(2)); s[1] = x; return &s[1:][0] },
	func(x int) *int { var n N; n.next = &n; n.next.next.p = &x; return id(n).p },
	func(x int) *int {
		a, b := &N{}, &N{}
		c := a
		if id(true) {
			c = b
		}
		c.p = &x
		return b.p
	},
	func(x int) *int {
		var prev, cur *int
		for i := range id(3) {
			y := x + i - 1
			prev, cur = cur, &y
		}
		return new(*prev)
	},
	func(x int) *int {
		var keep [2]*int
		for i := range id(2) {
			y := x + i
			store(&keep[i], &y)
		}
		return new(*keep[0])
	},
	func(x int) *int {
		var f func() int
		for i := range id(2) {
			y := x + i
			if i == 0 {
				f = func() int { y += 0; return y }
			}
		}
		return new(f())
	},
	func(x int) (r *int) {
		r = new(int)
		for i := range id(2) {
			y := x * i
			defer func() { y++; *r += y - 1 }()
		}
		return
	},
	func(x int) *int {
		var first []int
		i := 0
	again:
		s := make([]int, id(1))
		s[0] = x + i
		if i == 0 {
			first = s
			i++
			goto again
		}
		return new(first[0])
	},
	func(x int) *int {
		var b Big
		for i := range id(2) {
			y := x + i
			c := bigOf(&y)
			if i == 0 {
				b = c
			}
		}
		return new(*b.p)
	},
	func(x int) *int {
		var q *int
		for i := range id(2) {
			y := x + i
			func() {
				if q == nil {
					q = &y
				}
			}()
		}
		return new(*q)
	},
	func(x int) *int { f := N{p: &x}.val; sinkF = f; scribble(2); return nil },
	func(x int) *int { sinkF = Big{p: &x}.val; return nil },
	func(x int) *int { n := N{v: x}; sinkF = n.get; return nil },
	func(x int) *int { b := Big{p: &x}; sinkF = func() int { return *b.p }; return nil },
	func(x int) *int { b := Big{p: &x}; func() { sinkP = b.p }(); return sinkP },
	func(x int) *int { b := N{p: &x}; defer func(n N) { sinkF = n.val }(b); return nil },
	func(x int) *int {
		var b [4]byte
		b[0] = byte(x)
		s := string(b[:1])
		t := s + ""
		sinkF = func() int { return int(t[0]) }
		return nil
	},
	func(x int) *int {
		var sb strings.Builder
		sb.WriteByte(byte(x))
		t := sb.String()
		sinkF = func() int { return int(t[0]) }
		return nil
	},
	func(x int) *int {
		b := []byte(string(rune(x)))
		r := []rune(string(b))
		sinkF = func() int { return int(r[0]) }
		return nil
	},
	func(x int) *int {
		t := id("") + string(rune(x)) + id("")
		sinkF = func() int { return int(t[0]) }
		return nil
	},
	func(x int) *int {
		b := []byte{byte(x)}
		m := map[string]int{}
		m[string(b)]++
		b[0] = 0
		for k := range m {
			return new(int(k[0]))
		}
		return nil
	},
	func(x int) *int {
		n := &N{p: new(x)}
		q := &n
		defer func() { scribble(3); sinkF = (*q).val }()
		n = &N{p: id(new(x))}
		scribble(3)
		return nil
	},
	func(x int) (r *int) {
		b := Big{p: id(new(x))}
		defer func() { recover(); scribble(3); r = b.p }()
		scribble(3)
		var z *int
		return new(*z)
	},
}

func main() {
	for i, c := range cases {
		sinkF = nil
		q := c(i + 1)
		scribble(8)
		for range 200 {
			sinkE = []any{new(-7), &Big{}, make([]byte, 1), &N{}}
		}
		if q == nil {
			q = new(sinkF())
		}
		if *q != i+1 {
			fmt.Println("case", i, *q)
		}
	}
	fmt.Println(len(cases), "cases")
}
