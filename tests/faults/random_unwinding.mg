// Seeded random nests of defer, panic, recover and Goexit do the same things in the same order as in Go.

// also: O0 stress
package main

import (
	"fmt"
	"iter"
	"runtime"
)

var (
	state  uint32 = 1
	events []any
	shapes []func(depth int)
)

func random(n int) int {
	state = state*1664525 + 1013904223
	return int(state>>8) % n
}

func note(event ...any) { events = append(events, event...) }

func act(depth int) {
	switch choice := random(24); {
	case choice < 6:
		panic(random(100))
	case choice == 6:
		runtime.Goexit()
	case choice == 7:
		runtime.Gosched()
	case choice < 18 && depth > 0:
		shapes[random(len(shapes))](depth - 1)
	}
	note("returned")
}

type catcher int

func (depth catcher) catch() {
	if random(2) == 0 {
		note(recover())
	}
	if act(int(depth)); random(4) == 0 {
		note(recover())
	}
}

func inSequence(depth int) {
	defer act(depth)
	defer catcher(depth).catch()
	act(depth)
	defer act(depth)
	act(depth)
}

func inALoop(depth int) {
	defer catcher(depth).catch()
	for range random(3) {
		defer act(depth)
		defer catcher(depth).catch()
		act(depth)
	}
}

func throughWrappers(depth int) {
	var promoted interface{ catch() } = struct{ *catcher }{new(catcher(depth))}
	bound := catcher(depth).catch
	defer promoted.catch()
	defer bound()
	act(depth)
}

func deferringRecoverItself(depth int) {
	defer recover()
	defer func() {
		defer recover()
		act(depth)
	}()
	act(depth)
}

func inALoopBody(depth int) {
	for range func(yield func() bool) {
		defer act(depth)
		_ = yield() && yield()
	} {
		defer catcher(depth).catch()
		act(depth)
	}
}

func inACoroutine(depth int) {
	next, stop := iter.Pull(func(yield func(int) bool) {
		defer catcher(depth).catch()
		act(depth)
		yield(1)
		act(depth)
	})
	defer stop()
	note(next())
	act(depth)
}

func main() {
	shapes = append(shapes, inSequence, inALoop, throughWrappers, deferringRecoverItself, inALoopBody, inACoroutine)
	for _, shape := range shapes {
		var sum uint32
		for range 300 {
			done := make(chan any)
			go func() {
				defer func() { done <- recover() }()
				shape(3)
			}()
			note(<-done)
		}
		for _, c := range fmt.Sprint(events...) {
			sum = sum*31 + uint32(c)
		}
		fmt.Println(len(events), sum)
		events = nil
	}
}
