// Each random program folds all that it computes into one checksum, which main prints.
// SEED=N runs only that program. TRACE=1 prints each value with its line, to show where two runs part.
package main

import (
	"reflect"
	"runtime"
	"sync/atomic"
	"syscall"
	"time"
	"unsafe"
)

var (
	checksum    uint64
	fuel        int // Every call spends one, so programs end soon.
	collections int // The same for each function that waits for the collector.
	stalls      int
	funerals    int
	stressed    = isSet("GODEBUG")
	tracing     = isSet("TRACE")
	_           reflect.SliceHeader
)

type integer interface {
	~int | ~int8 | ~int16 | ~int32 | ~int64 | ~uint | ~uint8 | ~uint16 | ~uint32 | ~uint64 | ~uintptr
}

type hasher interface{ hash() uint64 }

func isSet(name string) bool {
	value, _ := syscall.Getenv(name)
	return value != ""
}

func run(seed string, program func()) {
	if only, set := syscall.Getenv("SEED"); set && only != seed {
		return
	}
	checksum, fuel, collections, stalls, funerals = 0, 60, 6, 4, 3
	try(program)
	println(seed, checksum)
}

//go:noinline
func record(x uint64) {
	checksum = mix(checksum, x)
	if tracing {
		_, _, line, _ := runtime.Caller(1)
		println("line", line, x)
	}
}

func mix(a, b uint64) uint64 {
	a = (a ^ b) * 0x9e3779b97f4a7c15
	return a ^ a>>29 + 1
}

func spend() bool {
	fuel--
	return fuel >= 0
}

// pause makes the runtime walk or move the caller's frames.
//
//go:noinline
func pause() {
	if collections--; collections >= 0 {
		runtime.GC()
	}
	runtime.Gosched()
}

// stall spins without a call, so that a collection has to stop it with a signal. It changes no result, so
// only a run under stress spends the time.
//
//go:noinline
func stall() {
	if stalls--; stalls < 0 || !stressed {
		return
	}
	var collected atomic.Bool
	go func() {
		runtime.GC()
		collected.Store(true)
	}()
	for n := 0; n < 2e6 && !collected.Load(); n++ {
	}
}

//go:noinline
func twice(f func()) {
	try(f)
	try(f)
}

//go:noinline
func try(f func()) {
	defer func() { recordPanic(recover()) }()
	f()
}

// elsewhere runs f on another goroutine, and waits for it.
//
//go:noinline
func elsewhere(f func()) {
	done := make(chan struct{})
	go func() {
		try(f)
		close(done)
	}()
	<-done
}

// recordPanic ignores the message: which of two faults in an expression comes first is unspecified.
//
//go:noinline
func recordPanic(value any) {
	switch value := value.(type) {
	case runtime.Error:
		record(1)
	case uint64:
		record(value)
	}
}

func hashBool(b bool) uint64 {
	if b {
		return 1
	}
	return 0
}

func hashFloat(f float64) uint64 {
	if f != f {
		return 1 // A NaN's bits are unspecified.
	}
	return *(*uint64)(unsafe.Pointer(&f))
}

func hashComplex(c complex128) uint64 { return mix(hashFloat(real(c)), hashFloat(imag(c))) }

//go:noinline
func hashString(s string) (h uint64) {
	for i := range len(s) {
		h = mix(h, uint64(s[i]))
	}
	return h
}

// small brings a float into the range where every conversion to an integer is specified.
func small(f float64) float64 {
	if f > 0 && f < 127 {
		return f
	}
	return 0.5
}

func short(s string) string { return s[:min(len(s), 24)] }

// clip hides spare capacity, whose amount is unspecified.
func clip[S ~[]E, E any](s S) S { return s[:len(s):len(s)] }

func within[T integer](x T, length int) int { return int(uint64(x) % uint64(max(length, 1))) }

func choose[T any](first bool, a, b T) T {
	if first {
		return a
	}
	return b
}

// opaque returns x, but no optimiser can tell.
//
//go:noinline
func opaque[T any](x T) (zero T) {
	if fuel > 1000 {
		return zero
	}
	return x
}

// set, note and swap are effects, and after hides one in an operand.
func set[T any](p *T, x T) bool {
	*p = x
	return true
}

func note(x uint64) bool {
	record(x)
	return true
}

//go:noinline
func swap[T any](p *T, x T) (old T) {
	old, *p = *p, x
	return old
}

func after[T any](_ bool, x T) T { return x }

//go:noinline
func hashAll(values ...any) (h uint64) {
	for _, value := range values {
		switch value := value.(type) {
		case hasher:
			h = mix(h, value.hash())
		case string:
			h = mix(h, hashString(value))
		case []byte:
			h = mix(h, hashString(string(value)))
		case func() uint64:
			h = mix(h, value())
		case int:
			h = mix(h, uint64(value))
		case bool:
			h = mix(h, hashBool(value))
		}
	}
	return h
}

func recordAll(values ...any) { record(hashAll(values...)) }

func deliver(c chan uint64, values ...any) { c <- hashAll(values...) }

// borrow reads integers by their addresses, as the kernel would.
//
//go:uintptrescapes
//go:noinline
func borrow(first uintptr, rest ...uintptr) {
	pause()
	record(*(*uint64)(unsafe.Pointer(first)))
	for _, address := range rest {
		record(*(*uint64)(unsafe.Pointer(address)))
	}
}

// A mortal has a finalizer, which must not run before its last use and must run after it.
type mortal struct{ dead *atomic.Bool }

type luggage struct {
	padding [12]int
	owner   *mortal
}

//go:noinline
func newMortal() (*mortal, *atomic.Bool) {
	m := &mortal{new(atomic.Bool)}
	runtime.SetFinalizer(m, func(m *mortal) { m.dead.Store(true) })
	return m, m.dead
}

//go:noinline
func (m *mortal) use() {
	record(hashBool(m.dead.Load()))
	runtime.KeepAlive(m)
}

//go:noinline
func (l luggage) use() { l.owner.use() }

//go:noinline
func useAll(mortals ...*mortal) {
	for _, m := range mortals {
		m.use()
	}
}

// awaitDeath allows several collections, since one that scans a frame conservatively may keep anything.
//
//go:noinline
func awaitDeath(dead *atomic.Bool) {
	if funerals--; funerals < 0 {
		return
	}
	for wait := 100 * time.Microsecond; !dead.Load(); wait *= 2 {
		if wait > 2*time.Second {
			println("a finalizer did not run")
			syscall.Exit(1)
		}
		runtime.GC()
		time.Sleep(wait)
	}
}

func pairs[T any](a, b T) func(func(int, T) bool) {
	return func(yield func(int, T) bool) {
		defer record(2)
		_ = yield(0, a) && yield(1, b)
	}
}
