// Package signal delivers the process's signals on channels.
package signal

import (
	"context"
	"os"
	"runtime"
	"sync"
	"syscall"
)

// These are described in runtime/abi/sched_entries.def.
func mgo_signal_set(signal int32, action action)
func mgo_signal_ignored(signal int32) bool
func mgo_signal_receive() int32
func mgo_signal_idle() bool

type action int32

const (
	restore action = iota
	queue
	ignore
)

// A set has bit n-1 for signal n.
type set uint64

const lastSignal = 64

// setOf returns the given signals, or all if there are none.
func setOf(signals []os.Signal) (s set) {
	if len(signals) == 0 {
		return ^s
	}
	for _, signal := range signals {
		if n, ok := signal.(syscall.Signal); ok && n > 0 {
			s |= 1 << (n - 1)
		}
	}
	return s
}

func (s set) apply(a action) {
	for n := int32(1); n <= lastSignal; n++ {
		if s>>(n-1)&1 != 0 {
			mgo_signal_set(n, a)
		}
	}
}

type subscription struct {
	wanted  set
	leaving set // no longer wanted, but still delivered if they have arrived already
}

var (
	mu            sync.Mutex
	subscriptions map[chan<- os.Signal]subscription // nil until the relay starts
)

func relay() {
	for {
		n := mgo_signal_receive()
		mu.Lock()
		for c, s := range subscriptions {
			if (s.wanted|s.leaving)>>(n-1)&1 != 0 {
				select {
				case c <- syscall.Signal(n):
				default:
				}
			}
		}
		mu.Unlock()
	}
}

// Notify sends the given signals, or all if none are given, to c, in place of their usual effect.
// It never blocks on c, which should therefore have a buffer.
func Notify(c chan<- os.Signal, sig ...os.Signal) {
	if c == nil {
		panic("os/signal: Notify using nil channel")
	}
	mu.Lock()
	defer mu.Unlock()
	if subscriptions == nil {
		subscriptions = map[chan<- os.Signal]subscription{}
		go relay()
	}
	subscriptions[c] = subscription{wanted: subscriptions[c].wanted | setOf(sig)}
	setOf(sig).apply(queue)
}

// Stop undoes every Notify for c. Afterwards c gets no more signals.
func Stop(c chan<- os.Signal) {
	mu.Lock()
	defer mu.Unlock()
	s, found := subscriptions[c]
	if !found {
		return
	}
	subscriptions[c] = subscription{leaving: s.wanted | s.leaving}
	for _, other := range subscriptions {
		s.wanted &^= other.wanted
	}
	s.wanted.apply(restore)

	// A signal must either reach c or have its usual effect, so let those in the queue through.
	mu.Unlock()
	for !mgo_signal_idle() {
		runtime.Gosched()
	}
	mu.Lock()
	if subscriptions[c].wanted == 0 {
		delete(subscriptions, c)
	}
}

func withdraw(signals set, a action) {
	mu.Lock()
	defer mu.Unlock()
	for c, s := range subscriptions {
		if s.wanted &^= signals; s == (subscription{}) {
			delete(subscriptions, c)
		} else {
			subscriptions[c] = s
		}
	}
	signals.apply(a)
}

// Ignore undoes every Notify for the given signals, or for all, and makes the process ignore them.
func Ignore(sig ...os.Signal) { withdraw(setOf(sig), ignore) }

// Reset undoes every Notify for the given signals, or for all.
func Reset(sig ...os.Signal) { withdraw(setOf(sig), restore) }

// Ignored reports whether the process ignores sig.
func Ignored(sig os.Signal) bool {
	n, ok := sig.(syscall.Signal)
	return ok && 0 < n && n <= lastSignal && mgo_signal_ignored(int32(n))
}

// NotifyContext returns a context that ends with parent, on one of the signals, or when stop is called.
// Until then the signals do not have their usual effect. After a signal, context.Cause names it.
func NotifyContext(parent context.Context, signals ...os.Signal) (ctx context.Context, stop context.CancelFunc) {
	ctx, cancel := context.WithCancelCause(parent)
	arrived := make(chan os.Signal, 1)
	Notify(arrived, signals...)
	go func() {
		select {
		case signal := <-arrived:
			cancel(signalError{signal})
		case <-ctx.Done():
		}
	}()
	return ctx, func() {
		cancel(nil)
		Stop(arrived)
	}
}

type signalError struct{ signal os.Signal }

func (e signalError) Error() string        { return e.signal.String() + " signal received" }
func (e signalError) Is(target error) bool { return target == context.Canceled }
