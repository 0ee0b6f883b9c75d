package time

import "unsafe"

func mgo_nanotime() int64
func mgo_walltime() int64
func mgo_sleep_begin(duration Duration)
func mgo_park()

// The runtime owns the timers, and sends on their channels itself.
func mgo_timer_for_channel(channel unsafe.Pointer, location *Location) unsafe.Pointer
func mgo_timer_for_function(function unsafe.Pointer) unsafe.Pointer
func mgo_timer_reset(timer unsafe.Pointer, delay, period Duration) bool
func mgo_timer_stop(timer unsafe.Pointer) bool

// startedAt is the monotonic time from which String counts.
var startedAt = mgo_nanotime() - 1

// Now returns the current local time.
func Now() Time { return Time{mgo_walltime(), mgo_nanotime() + monotonicBias, Local} }

// nowFor returns the current time, reading only the clock that a comparison with t needs.
func nowFor(t Time) Time {
	if t.isMonotonic() {
		return Time{fine: mgo_nanotime() + monotonicBias}
	}
	return Unix(0, mgo_walltime())
}

// Since returns the time that has passed since t.
func Since(t Time) Duration { return nowFor(t).Sub(t) }

// Until returns the time that is left until t.
func Until(t Time) Duration { return t.Sub(nowFor(t)) }

// deadlineOf is linked into internal/poll. It returns t by the runtime's monotonic clock, on which zero
// means never and -1 is long past.
func deadlineOf(t Time) int64 {
	if t.IsZero() {
		return 0
	}
	at := t.fine - monotonicBias
	if !t.isMonotonic() {
		at, _ = saturatingAdd(int64(Until(t)), mgo_nanotime())
	}
	if at <= 0 {
		return -1
	}
	return at
}

// Sleep pauses the calling goroutine for at least d.
func Sleep(d Duration) {
	if d > 0 {
		mgo_sleep_begin(d)
		mgo_park()
	}
}

func channelTimer() (<-chan Time, unsafe.Pointer) {
	channel := make(chan Time)
	return channel, mgo_timer_for_channel(*(*unsafe.Pointer)(unsafe.Pointer(&channel)), Local)
}

// A Timer is one future event: it sends the time on C, or calls the function given to AfterFunc.
type Timer struct {
	C     <-chan Time
	timer unsafe.Pointer
}

// NewTimer returns a timer that sends the time on its channel after at least d.
func NewTimer(d Duration) *Timer {
	t := new(Timer)
	t.C, t.timer = channelTimer()
	t.Reset(d)
	return t
}

// After returns a channel that receives the time after at least d.
func After(d Duration) <-chan Time { return NewTimer(d).C }

// AfterFunc returns a timer that calls f, in a goroutine of its own, after at least d.
func AfterFunc(d Duration, f func()) *Timer {
	t := &Timer{timer: mgo_timer_for_function(*(*unsafe.Pointer)(unsafe.Pointer(&f)))}
	t.Reset(d)
	return t
}

// Stop keeps the timer from firing, and reports whether it came in time. Afterwards nothing is
// received from C. It does not wait for a function that has started.
func (t *Timer) Stop() bool {
	if t.timer == nil {
		panic("time: Stop called on uninitialized Timer")
	}
	return mgo_timer_stop(t.timer)
}

// Reset is like Stop, and then sets the timer to fire after d.
func (t *Timer) Reset(d Duration) bool {
	if t.timer == nil {
		panic("time: Reset called on uninitialized Timer")
	}
	return mgo_timer_reset(t.timer, d, 0)
}

// A Ticker sends the time on C at intervals, dropping ticks that its receiver is too slow for.
type Ticker struct {
	C     <-chan Time
	timer unsafe.Pointer
}

// NewTicker returns a ticker with the period d, which must be positive.
func NewTicker(d Duration) *Ticker {
	if d <= 0 {
		panic("non-positive interval for NewTicker")
	}
	t := new(Ticker)
	t.C, t.timer = channelTimer()
	t.Reset(d)
	return t
}

// Tick returns the channel of a new ticker, or nil if d is not positive.
func Tick(d Duration) <-chan Time {
	if d <= 0 {
		return nil
	}
	return NewTicker(d).C
}

// Stop ends the ticks. It does not close C.
func (t *Ticker) Stop() {
	if t.timer != nil {
		mgo_timer_stop(t.timer)
	}
}

// Reset starts the ticks afresh with the period d, which must be positive.
func (t *Ticker) Reset(d Duration) {
	if d <= 0 {
		panic("non-positive interval for Ticker.Reset")
	}
	if t.timer == nil {
		panic("time: Reset called on uninitialized Ticker")
	}
	mgo_timer_reset(t.timer, d, d)
}
