package atomic_test

import (
	"sync"
	"sync/atomic"
	"testing"
)

func TestConcurrentUpdatesAllCount(t *testing.T) {
	var sum atomic.Int64
	var pointer atomic.Pointer[int]
	var value atomic.Value
	pointer.Store(new(0))
	value.Store(0)
	var wg sync.WaitGroup
	for range 4 {
		wg.Go(func() {
			for range 5000 {
				sum.Add(1)
				for old := pointer.Load(); !pointer.CompareAndSwap(old, new(*old+1)); old = pointer.Load() {
				}
				for old := value.Load(); !value.CompareAndSwap(old, old.(int)+1); old = value.Load() {
				}
			}
		})
	}
	if wg.Wait(); sum.Load() != 20000 || *pointer.Load() != 20000 || value.Load() != 20000 {
		t.Error(sum.Load(), *pointer.Load(), value.Load())
	}
}

func TestResults(t *testing.T) {
	var n atomic.Uint32
	if got := [...]uint32{n.Add(6), n.Or(9), n.And(3), n.Swap(1), n.Load()}; got != [...]uint32{6, 6, 15, 3, 1} {
		t.Error(got)
	}
	var b atomic.Bool
	if b.Swap(true) || b.CompareAndSwap(false, false) || !b.Load() {
		t.Error("Bool is wrong")
	}
}

func TestValueKeepsOneType(t *testing.T) {
	defer func() {
		if got := recover(); got != "sync/atomic: store of inconsistently typed value into Value" {
			t.Errorf("panicked with %v", got)
		}
	}()
	var v atomic.Value
	v.Store(1)
	v.Store("one")
}
