// A value that is too large for registers is passed by address, and must still behave as a copy.
// also: O0
package main

import (
	"fmt"
	"runtime"
	"sync"
	"unsafe"
)

//go:noinline
func id[T any](t T) T { return t }

type B [14]int
type H [40000]int // Too large for the stack.
type PB struct {
	p *int
	b B
}

func named() (a, b B) {
	a[0], b[0] = 1, 2
	return b, a
}
func namedDefer() (a, b B) {
	defer func() { a[1] = b[0] }()
	a[0], b[0] = 1, 2
	return b, a
}
func echo(a B) (B, B)      { c := a; a[0]++; return c, a }
func alias(a B, q *B) B    { q[0] = 99; return a }
func alias2(q *B) (r B)    { r[0] = 5; r[1] = q[0]; return }
func lazy(a B) func() int  { return func() int { a[0]++; return a[0] } }
func deferArg(a B) (r int) { defer func(b B) { r = b[0] }(a); a[0] = 7; return }
func (b B) inc() int       { b[0]++; return b[0] }
func (b B) self() B        { return b }
func hh(h H, n int) H {
	if n == 0 {
		return h
	}
	h[n]++
	g := hh(h, n-1)
	g[0] += h[n-1]
	return g
}
func retDeref(q *B) B     { defer func() { q[0]++ }(); return *q }
func retGlobal() (B, int) { return gb, func() int { gb[0]++; return 1 }() }

var gb B
var gs struct {
	a [1 << 16]int
	p *int
}

type shape interface{ inc() int }

func main() {
	fmt.Println(named())
	fmt.Println(namedDefer())
	x := B{1}
	fmt.Println(echo(x))
	fmt.Println(alias(x, &x), x)
	x = alias2(&x)
	fmt.Println(x)
	f := lazy(x)
	fmt.Println(f(), f(), x[0], deferArg(x), x.inc(), x.self().inc(), x[0])
	var s shape = x
	g := s.inc
	m := x.inc
	fmt.Println(s.inc(), s.inc(), g(), g(), m(), m(), shape.inc(s), s.(B)[0])
	for i := range 2 {
		fmt.Println(B{1, 2}.inc(), shape(B{3}).inc(), i)
	}
	r := hh(H{}, 3)
	fmt.Println(r[:4], retDeref(&x), x[0])
	fmt.Println(retGlobal())
	x, y := B{x[1], x[0]}, x
	fmt.Println(x, y)
	x = B{x[1], x[0]}
	q := &x
	*q = B{q[1], q[0]}
	fmt.Println(x)
	aa := [2]B{{1}, {2}}
	aa = [2]B{aa[1], aa[0]}
	aa[0], aa[1] = aa[1], aa[0]
	for i, v := range aa {
		aa[1][0] = 50
		v[1] = 3
		fmt.Println(i, v[0])
	}
	for i, v := range &aa {
		aa[1][0]++
		fmt.Println(i, v[0])
	}
	for i, v := range aa[:] {
		aa[i][0]++
		fmt.Println(i, v[0])
	}
	mb := map[B]B{{1}: {2}}
	for k, v := range mb {
		k[0]++
		v[0]++
		clear(mb)
		fmt.Println(k, v)
	}
	mi := map[int]B{0: {7}}
	for i := range 100 {
		mi[i+1] = mi[i]
	}
	v, ok := mi[100]
	mi[0], ok = mi[500]
	fmt.Println(v, ok, mi[0], mi[777].inc(), mi[777].inc(), mi[778])
	var e any = x
	z, _ := e.(B)
	z[0] = -1
	w, _ := e.(PB)
	w.b[0] = 4
	w2, _ := e.(PB)
	switch t := e.(type) {
	case B:
		t[0] = -2
	}
	fmt.Println(e, w2)
	switch x {
	case func() B { x[0]++; return x }():
		fmt.Println("new")
	default:
		fmt.Println("old")
	}
	sl := []B{{1}, {2}}
	sl = append(sl[:0], sl[1], sl[0])
	sl = append(sl, sl[0])
	fmt.Println(sl, [1]B(sl[1:]))
	ints := make([]int, 20)
	for i := range ints {
		ints[i] = i
	}
	*(*B)(ints[3:]) = *(*B)(ints[1:])
	*(*[3]int)(ints[1:]) = [3]int(ints)
	fmt.Println(ints)
	ps := make([]*int, 20)
	for i := range ps {
		ps[i] = &ints[i]
	}
	*(*[15]*int)(ps[2:]) = [15]*int(ps)
	fmt.Println(*ps[16], *ps[3])
	c := make(chan B)
	var wg sync.WaitGroup
	wg.Go(func() { c <- x })
	wg.Go(func() {})
	fmt.Println(<-c)
	wg.Wait()
	gs.a[id(1<<16-1)] = 3
	gs.p = new(4)
	cp := gs
	gs.p = nil
	runtime.GC()
	fmt.Println(cp.a[1<<16-1], *cp.p, cp == gs, unsafe.Sizeof(gs), len([...]int8{1 << 18: 1}), id([]int8{1 << 18: 1})[1<<18])
}
