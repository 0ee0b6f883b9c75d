package testing

import (
	"fmt"
	"runtime"
	"sync"
	"time"
)

// T is what a test function is given, to report with and to run subtests.
//
// Each test has a goroutine of its own, so that FailNow can end it. Run waits until that finishes or
// calls Parallel. Parallel subtests go on once their parent's function has returned, and the parent
// is reported after them.
type T struct {
	common
	outer *T

	yielded  chan struct{}  // Closed when Run may return.
	released chan struct{}  // Closed when its parallel subtests may go on.
	paused   sync.WaitGroup // Counts those subtests.
	hasPause bool           // There are some. Guarded by mu.

	start   time.Time
	elapsed time.Duration
}

// Run runs f as a subtest, and reports whether it has passed so far.
func (t *T) Run(name string, f func(t *T)) bool {
	t.endLine()
	name = t.childName(name)
	admitted, _ := t.session.filter.admits(name)
	if !admitted || t.session.stopping() {
		return true
	}
	sub := &T{outer: t}
	sub.init(t.session, &t.common, name)
	t.session.ranAny.Store(true)
	t.session.announce("RUN", name, "")
	sub.launch(f)
	if !sub.get(&sub.parallel) && !sub.get(&sub.stopped) {
		runtime.Goexit() // The subtest called FailNow on a test above it, which must now end.
	}
	return !sub.Failed()
}

func (t *T) launch(f func(*T)) {
	t.yielded, t.released = make(chan struct{}), make(chan struct{})
	go t.execute(f)
	<-t.yielded
}

func (t *T) execute(f func(*T)) {
	defer t.finish()
	defer t.cleanUp()
	defer t.awaitParallel()
	t.resumeClock()
	f(t)
	t.set(&t.stopped, true)
}

func (t *T) resumeClock() {
	t.start = time.Now()
	t.session.setRunning(t.name, true)
}

func (t *T) pauseClock() {
	t.elapsed += time.Since(t.start)
	t.session.setRunning(t.name, false)
}

// awaitParallel lets the paused subtests run in its place, unless the test is panicking.
func (t *T) awaitParallel() {
	if !t.get(&t.hasPause) || !t.endedByDesign() {
		return
	}
	t.pauseClock()
	t.session.releaseSlot()
	close(t.released)
	t.paused.Wait()
	t.session.acquireSlot()
	t.resumeClock()
}

// endedByDesign reports whether the function returned, or called FailNow or SkipNow on any test it is part of.
func (t *T) endedByDesign() bool {
	return t.get(&t.stopped) || t.outer != nil && !t.get(&t.parallel) && t.outer.endedByDesign()
}

func (t *T) finish() {
	t.pauseClock()
	fault := recover()
	if fault == nil && !t.endedByDesign() {
		fault = "test executed panic(nil) or runtime.Goexit"
	}
	if fault != nil {
		t.abandon()
		panic(fault)
	}
	if !t.get(&t.stopped) {
		t.Error("test executed panic(nil) or runtime.Goexit: subtest may have called FailNow on a parent test")
	}
	t.report()
	if t.get(&t.parallel) {
		t.session.releaseSlot()
		t.outer.paused.Done()
	} else {
		close(t.yielded)
	}
}

// abandon reports a test that panicked, and those above it, before the program dies.
func (t *T) abandon() {
	t.Fail()
	t.report()
	for t = t.outer; t != nil; t = t.outer {
		t.pauseClock()
		t.cleanUp()
		t.report()
	}
}

// report hands the verdict and the log to the parent, or prints them for a top-level test.
func (t *T) report() {
	defer t.set(&t.done, true)
	verdict := "PASS"
	if t.Failed() {
		verdict = "FAIL"
		t.session.failedAny.Store(true)
	} else if t.Skipped() {
		verdict = "SKIP"
	}
	if t.outer == nil || verdict != "FAIL" && !t.session.verbose {
		return
	}
	text := fmt.Sprintf("--- %s: %s (%.2fs)\n%s", verdict, t.name, t.elapsed.Seconds(), t.takeLog())
	if t.outer.outer == nil {
		t.session.print(t.name, text)
		return
	}
	t.outer.mu.Lock()
	defer t.outer.mu.Unlock()
	t.outer.log.WriteString(indented(text))
}

// Parallel pauses the test until its parent's function returns, and then runs it beside the others that did so.
func (t *T) Parallel() {
	if t.get(&t.parallel) {
		panic("testing: t.Parallel called multiple times")
	}
	if t.get(&t.serial) {
		panic(parallelConflict)
	}
	t.set(&t.parallel, true)
	t.outer.set(&t.outer.hasPause, true)
	t.outer.paused.Add(1)
	t.pauseClock()
	t.session.announce("PAUSE", t.name, "")
	close(t.yielded)

	<-t.outer.released
	t.session.acquireSlot()
	t.session.announce("CONT", t.name, "")
	t.resumeClock()
}

// Deadline returns the time at which -timeout will end the program, if it is set.
func (t *T) Deadline() (deadline time.Time, ok bool) {
	return t.session.deadline, !t.session.deadline.IsZero()
}
