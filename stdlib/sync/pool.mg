package sync

import (
	"internal/abi"
	"internal/race"
	"runtime"
	"sync/atomic"
	"unsafe"
)

// Pool keeps spare objects for reuse. One that lies unused through two collections is dropped.
type Pool struct {
	shards atomic.Pointer[poolShards]

	// New, if set, makes an object when the pool has none.
	New func() any
}

// Each P keeps a few objects in a cache, which needs no lock. Further ones go to its shard, where other Ps can find
// them. A shard's lock is seldom contended and never waited for: a goroutine that finds one busy tries the next.
type poolShards struct {
	caches []poolCache
	list   []poolShard
}

// A poolCache is a stack that only its P uses, in runtime/sync/pool_cache.cpp. It fills a pair of cache lines.
//
//mgo:export
type poolCache struct {
	objects    [7]any
	count      int
	cycle, old uint32 // As in a shard.
}

type poolShard struct {
	poolContents
	_ [128 - unsafe.Sizeof(poolContents{})]byte // Processors fetch cache lines in pairs.
}

type poolContents struct {
	busy  uint32
	cycle uint32 // The collection that had most recently begun when the objects were last aged.
	old   int    // So many objects, at the bottom of the stack, have not been used since then.
	stack []any
}

func mgo_gc_request(fresh bool) uint32
func mgo_pool_get(caches *poolCache, count int, object *any) bool
func mgo_pool_put(caches *poolCache, count int, object *any) bool

// tryLock also brings the shard up to date.
func (s *poolContents) tryLock() bool {
	if abi.AtomicSwap(&s.busy, 1) != 0 {
		return false
	}
	if cycle := mgo_gc_request(false); cycle != s.cycle {
		s.age(cycle)
	}
	return true
}

func (s *poolContents) unlock() { abi.StoreRelease(&s.busy, 0) }

//go:noinline
func (s *poolContents) age(cycle uint32) {
	if cycle-s.cycle > 1 {
		s.stack = nil
	} else if s.old > 0 {
		s.stack = append([]any(nil), s.stack[s.old:]...)
	}
	s.cycle, s.old = cycle, len(s.stack)
}

// visit calls try on each shard that it can lock, this P's first, until try succeeds.
//
//mgo:inline
func (shards *poolShards) visit(try func(*poolContents) bool) {
	at := mgo_processor_id()
	for range shards.list {
		s := &shards.list[at&(len(shards.list)-1)].poolContents
		if at++; s.tryLock() {
			done := try(s)
			if s.unlock(); done {
				return
			}
		}
	}
}

// Get takes an object from the pool. If there is none it returns New(), or else nil.
func (p *Pool) Get() any {
	x := p.take()
	if x == nil && p.New != nil {
		return p.New()
	}
	if race.Enabled {
		race.Acquire(abi.Unpack(x).Data)
	}
	return x
}

// The race detector sees only that the Put of an object happens before the Get that returns it.
//
//mgo:inline
func (p *Pool) take() (x any) {
	if race.Enabled {
		race.Disable()
	}
	if shards := p.shards.Load(); shards != nil && !mgo_pool_get(unsafe.SliceData(shards.caches), len(shards.caches), &x) {
		shards.visit(func(s *poolContents) bool {
			top := len(s.stack) - 1
			if top >= 0 {
				x, s.stack[top] = s.stack[top], nil
				s.stack, s.old = s.stack[:top], min(s.old, top)
			}
			return top >= 0
		})
	}
	if race.Enabled {
		race.Enable()
	}
	return x
}

// Put gives x to the pool.
func (p *Pool) Put(x any) {
	if x == nil {
		return
	}
	if race.Enabled {
		race.ReleaseMerge(abi.Unpack(x).Data)
		race.Disable()
	}
	shards := p.shards.Load()
	if shards == nil {
		shards = p.open()
	}
	if !mgo_pool_put(unsafe.SliceData(shards.caches), len(shards.caches), &x) {
		shards.visit(func(s *poolContents) bool {
			s.stack = append(s.stack, x)
			return true
		})
	}
	if race.Enabled {
		race.Enable()
	}
}

//go:noinline
func (p *Pool) open() *poolShards {
	count := 2 // A spare one stands in while a shard's holder is preempted.
	for count < runtime.GOMAXPROCS(0) {
		count *= 2
	}
	shards := &poolShards{make([]poolCache, count), make([]poolShard, count)}
	// To the race detector a cleanup comes after all that any goroutine has done, and would pass that on.
	if p.shards.CompareAndSwap(nil, shards) && !race.Enabled {
		p.watch(shards)
	}
	return shards
}

// watch ages the pool after the next collection, so that one which nobody uses is emptied too. It
// then lets go of an empty pool, which may be garbage itself.
func (p *Pool) watch(shards *poolShards) {
	runtime.AddCleanup(new(*byte), func(p *Pool) {
		occupied := false
		for i := range shards.caches {
			occupied = occupied || mgo_gc_request(false)-abi.AtomicLoad(&shards.caches[i].cycle) <= 1
		}
		shards.visit(func(s *poolContents) bool {
			occupied = occupied || len(s.stack) > 0
			return false
		})
		if occupied {
			p.watch(shards)
		} else {
			p.shards.CompareAndSwap(shards, nil) // The program may have assigned to the pool.
		}
	}, p)
}
