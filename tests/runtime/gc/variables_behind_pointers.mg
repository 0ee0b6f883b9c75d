// A variable on the stack keeps what it points to for as long as any live pointer leads to it, and no longer.
package main

import (
	"os"
	"runtime"
	"weak"
)

type payload [64]int

type holder struct {
	next *holder
	data *payload
}

var watched weak.Pointer[payload]

//go:noinline
func fresh() *payload {
	p := &payload{7}
	watched = weak.Make(p)
	return p
}

//go:noinline
func report(when string) {
	runtime.GC()
	if watched.Value() == nil {
		os.Stdout.WriteString(when + ": freed\n")
	} else {
		os.Stdout.WriteString(when + ": kept\n")
	}
}

var sum int

//go:noinline
func throughParameter(h *holder) {
	report("before a callee's last use")
	sum += h.data[0]
	report("after it")
}

//go:noinline
func throughAnother(h *holder) {
	report("behind another variable")
	sum += h.next.data[0]
}

//go:noinline
func throughMerge(first bool) {
	a, b := holder{data: fresh()}, holder{}
	h := &b
	if first {
		h = &a
	}
	touch(&a, &b)
	report("chosen by a branch")
	if h.data != nil {
		sum += h.data[0]
	}
}

//go:noinline
func touch(a, b *holder) { a.next, b.next = nil, nil }

//go:noinline
func throughHeap(h *holder, n int) {
	list := make([]*holder, n)
	list[n/2] = h
	report("behind a slice on the heap")
	sum += list[n-1-n/2].data[0]
}

//go:noinline
func wrap(h *holder) *holder { return &holder{next: h} }

//go:noinline
func throughDefer() {
	defer func() { recover() }()
	h := holder{data: fresh()}
	defer func() { sum += h.data[0] }()
	defer report("behind a deferred call")
	panic("unwind")
}

//go:noinline
func throughCursor(n int) {
	holders := [3]holder{2: {data: fresh()}}
	for rest := holders[:n]; len(rest) > 0; rest = rest[1:] {
		if len(rest) == 1 {
			report("behind a cursor")
			sum += rest[0].data[0]
		}
	}
}

//go:noinline
func overwritten() {
	h := holder{data: fresh()}
	touch(&h, &h)
	report("about to be overwritten")
	h = holder{}
	touch(&h, &h)
}

var three = 3

func main() {
	throughParameter(&holder{data: fresh()})
	throughAnother(&holder{next: &holder{data: fresh()}})
	throughMerge(three == 3)
	throughHeap(&holder{data: fresh()}, 33*three)
	throughAnother(wrap(&holder{data: fresh()}))
	throughDefer()
	throughCursor(three)
	overwritten()
	if sum != 49 {
		panic(sum)
	}
}
