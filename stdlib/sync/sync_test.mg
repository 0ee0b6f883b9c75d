package sync_test

import (
	"runtime"
	"runtime/debug"
	"sync"
	"sync/atomic"
	"testing"
	"time"
)

func inParallel(workers int, work func(worker int)) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(4))
	var wg sync.WaitGroup
	for worker := range workers {
		wg.Go(func() { work(worker) })
	}
	wg.Wait()
}

func TestMutexExcludes(t *testing.T) {
	var mu sync.Mutex
	total := 0
	inParallel(8, func(worker int) {
		for i := range 5000 {
			if i%2 == 0 || !mu.TryLock() {
				mu.Lock()
			}
			before := total
			if i%1000 == worker {
				time.Sleep(time.Millisecond) // Long enough for the others to starve.
			}
			total = before + 1
			mu.Unlock()
		}
	})
	if total != 40000 {
		t.Errorf("total is %d", total)
	}
}

// Without hand-off, the hog would take the lock back every time and this would never end.
func TestMutexDoesNotStarveASleeper(t *testing.T) {
	var mu sync.Mutex
	turns := 0
	inParallel(2, func(worker int) {
		for done := false; !done; {
			mu.Lock()
			if worker == 0 {
				time.Sleep(100 * time.Microsecond)
			} else {
				turns++
			}
			done = turns == 5
			mu.Unlock()
			if worker == 1 {
				time.Sleep(100 * time.Microsecond)
			}
		}
	})
	if turns != 5 {
		t.Errorf("%d turns", turns)
	}
}

func TestRWMutexKeepsWritersAlone(t *testing.T) {
	const writer = 1000
	var rw sync.RWMutex
	var inside atomic.Int32
	inParallel(8, func(worker int) {
		lock, weight := rw.RLocker(), int32(1)
		if worker < 2 {
			lock, weight = &rw, writer
		}
		for range 2000 {
			lock.Lock()
			if inside.Add(weight) > writer {
				t.Error("a writer has company")
			}
			runtime.Gosched()
			inside.Add(-weight)
			lock.Unlock()
		}
	})
	if !rw.TryRLock() || rw.TryLock() || !rw.TryRLock() {
		t.Error("readers do not share the lock, or a writer does")
	}
}

func TestCondPassesTurnsAround(t *testing.T) {
	const workers = 5
	changed, turn := sync.NewCond(new(sync.Mutex)), 0
	inParallel(workers, func(worker int) {
		for range 200 {
			changed.L.Lock()
			for turn%workers != worker {
				changed.Wait()
			}
			turn++
			changed.L.Unlock()
			changed.Broadcast()
		}
	})
	if turn != 200*workers {
		t.Errorf("%d turns", turn)
	}
}

func TestOnceValueRepeatsItsPanic(t *testing.T) {
	calls := 0
	value := sync.OnceValue(func() int { calls++; panic("boom") })
	inParallel(4, func(int) {
		defer func() {
			if got := recover(); got != "boom" || calls != 1 {
				t.Errorf("recovered %v after %d calls", got, calls)
			}
		}()
		value()
	})
}

func TestPoolLendsToOneAtATimeAndForgets(t *testing.T) {
	pool := sync.Pool{New: func() any { return new(atomic.Int32) }}
	inParallel(8, func(int) {
		for range 5000 {
			uses := pool.Get().(*atomic.Int32)
			if uses.Add(1) != 1 {
				t.Error("an object was lent twice")
			}
			uses.Add(-1)
			pool.Put(uses)
		}
	})
	runtime.GC()
	runtime.GC()
	if pool.New = nil; pool.Get() != nil {
		t.Error("an object outlived two collections")
	}
}

func TestPoolLendsManyAtOnceDuringCollections(t *testing.T) {
	pool := sync.Pool{New: func() any { return new(atomic.Int32) }}
	inParallel(4, func(worker int) {
		for round := range 2000 {
			out := make([]*atomic.Int32, 1+round%20)
			for i := range out {
				if out[i] = pool.Get().(*atomic.Int32); out[i].Add(1) != 1 {
					t.Error("an object was lent twice")
				}
			}
			for _, uses := range out {
				uses.Add(-1)
				pool.Put(uses)
			}
			if worker == 0 && round%200 == 0 {
				runtime.GC()
			}
		}
	})
}

func TestPoolForgetsOnlyWhatLiesUnused(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	defer debug.SetGCPercent(debug.SetGCPercent(-1))
	for _, size := range []int{1, 5, 50} {
		var pool sync.Pool
		for i := range size {
			pool.Put(&i)
		}
		busy := pool.Get()
		for range 3 {
			pool.Put(busy)
			runtime.GC()
			if pool.Get() != busy {
				t.Fatalf("of %d objects, the one in use was dropped", size)
			}
		}
		if pool.Get() != nil {
			t.Errorf("of %d objects, one lay unused through three collections", size)
		}
	}
}

func TestMapLosesNoUpdateWhileItGrows(t *testing.T) {
	const workers, keys = 4, 1000
	var m sync.Map
	inParallel(workers, func(worker int) {
		for key := range keys {
			for old, _ := m.LoadOrStore(key, 0); !m.CompareAndSwap(key, old, old.(int)+1); {
				old, _ = m.Load(key)
			}
			m.Store([2]int{worker, key}, nil)
			m.Delete([2]int{worker, key})
		}
	})
	count := 0
	for key, value := range m.Range {
		if count++; value != workers || m.CompareAndDelete(key, 0) || !m.CompareAndDelete(key, value) {
			t.Fatalf("%v is %v", key, value)
		}
	}
	if _, left := m.Load(0); count != keys || left {
		t.Errorf("%d keys, and some left: %v", count, left)
	}
}
