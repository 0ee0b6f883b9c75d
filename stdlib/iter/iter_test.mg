package iter_test

import (
	"iter"
	"runtime"
	"slices"
	"testing"
)

func TestPullYieldsEachValueAndThenZeros(t *testing.T) {
	next, stop := iter.Pull2(slices.All([]string{"a", "b"}))
	defer stop()
	for i, want := range []string{"a", "b", "", ""} {
		if index, got, ok := next(); got != want || ok != (want != "") || ok && index != i {
			t.Errorf("call %d gave %d, %q, %v", i, index, got, ok)
		}
	}
}

func TestStopUnwindsOnlyAnIteratorThatBegan(t *testing.T) {
	for _, begin := range []bool{false, true} {
		ended := false
		next, stop := iter.Pull(func(yield func(int) bool) {
			for yield(1) {
			}
			ended = true
		})
		if begin {
			next()
		}
		stop()
		stop()
		if _, ok := next(); ok || ended != begin {
			t.Errorf("begun %v: ended %v, ok %v", begin, ended, ok)
		}
	}
}

func TestPanicAndGoexitReachTheConsumer(t *testing.T) {
	for want, fail := range map[any]func(){"boom": func() { panic("boom") }, nil: runtime.Goexit} {
		result := make(chan any, 2)
		go func() {
			defer func() { result <- recover() }()
			next, _ := iter.Pull(func(func(int) bool) { fail() })
			next()
			result <- "next returned"
		}()
		if got := <-result; got != want {
			t.Errorf("got %v, want %v", got, want)
		}
	}
}
