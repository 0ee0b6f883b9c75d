// What the optimiser did stands under the line that it did it to.
// RUN: %mgo explain %s | grep -v '| *\s*//' | FileCheck %s
// RUN: %mgo explain -O0 %s | not grep -E '^ *: \s*(inline|vector|hoist) '
package p

type shape interface{ area() int }
type square struct{ side int }

func (s *square) area() int { return s.side * s.side }

func one() int { return 1 }

//go:noinline
func apart(n int) int { return n * n }

// CHECK-LABEL: | func calls(
// CHECK-NEXT:  | n = s.area()
// CHECK-NEXT:  : inline p.(*square).area is inlined{{$}}
// CHECK:       | m := one()
// CHECK-NEXT:  : inline p.one is inlined, and none of its instructions is left
// CHECK-NEXT:  | return apart(n) - m
// CHECK-NEXT:  : inline p.apart is not inlined, since it is marked go:noinline
func calls(s *square) (n int) {
	n = s.area()
	m := one()
	return apart(n) - m
}

// CHECK-LABEL: | func dispatch(
// CHECK:       | n := known.area()
// CHECK-NEXT:  : inline p.(*square).area is inlined
// CHECK-NEXT:  : direct devirtualised: the callee is known to be p.(*square).area{{$}}
// CHECK:       | n = f(n)
// CHECK-NEXT:  : direct devirtualised: the callee is known to be p.apart{{$}}
// CHECK:       | return n + unknown.area()
// CHECK-NOT:   direct
// CHECK:       | }
func dispatch(s *square, unknown shape) int {
	var known shape = s
	f := apart
	n := known.area()
	n = f(n)
	return n + unknown.area()
}

// CHECK-LABEL: | func double(
// CHECK-NEXT:  | for i := range a {
// CHECK-NEXT:  : vector one instruction does {{[0-9]+}} iterations at once
func double(a []int32) {
	for i := range a {
		a[i] *= 2
	}
}

var done bool
var count int

// CHECK-LABEL: | func spin(
// CHECK-NEXT:  | for !done {
// CHECK-NEXT:  : hoist p.done is loaded once, before the loop
func spin() {
	for !done {
	}
}

// CHECK-LABEL: | func spinOnCaptured(
// CHECK:       | for !stop {
// CHECK-NEXT:  : hoist stop is loaded once, before the loop
func spinOnCaptured() {
	stop := false
	go func() { stop = true }()
	for !stop {
	}
}

// CHECK-LABEL: | func mix(
// CHECK:       | count = count*31 + i
// CHECK:       : hoist p.count stays in a register, and is stored after the loop
func mix(n int) {
	for i := range n {
		count = count*31 + i
	}
}

// A call may change it, so here it is loaded each time.
// CHECK-LABEL: | func poll(
// CHECK-NOT:   : {{.*}}hoist
// CHECK-LABEL: Read from
func poll(wait func()) {
	for !done {
		wait()
	}
}
