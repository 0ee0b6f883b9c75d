// The trees of the forms that look alike until late.
// RUN: %mgo build --emit=ast -o - %s | diff %S/trees.dump -
package p

import (
	. "a"
	_ "b"
)

const (
	A, B int = iota, 1
	C, D
)

type (
	Array      [P * C]int
	Length     [len([2]int{})]int
	Comma[P *C,]           int
	Pointer[P *[]int]      int
	Union[P *C | ~int]     int
	Paren[P ([]int)]       int
	Slice[P []E, E, F any] int
	Alias[P any]           = T[P]
)

type S struct {
	a    [N]int
	b[N]
	*q.C `tag`
	d, e <-chan chan<- int
}

type I interface {
	M(a, b int, c ...T) (d [2]int)
	N(int, T[U], q.T) func() *T
	~int | q.T[int]
}

//go:noinline
// Other comments may come between.
//mgo:inline
func (r *R[T]) m()

func expressions() {
	_ = a || b && c == d+e*-f
	_ = (<-chan<- chan int)(c)
	_ = <-chan int(c)
	_ = []q.T{{1: x}}[a:b:c]
	f(x.(T), y...)
}

func headers() {
	if x == T {
	} else if v := (T{}); func() bool { return T{} == v }() {
	}
	for k, v := range map[K]struct{}{{}: {}} {
	}
	for i := 0; ; i <<= 1 {
		continue L
	}
	switch f(); v := x.(type) {
	case nil, []int:
	default: L: }
	select {
	case v, ok := <-c:
	case c <- <-d: go f() }
}
