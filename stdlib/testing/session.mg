package testing

import (
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"
)

// A session is what all the tests, or all the benchmarks, of one run share.
type session struct {
	filter    filter
	deadline  time.Time
	out       io.Writer // Standard output as it was at the start; a test may replace os.Stdout.
	verbose   bool
	ranAny    atomic.Bool
	failedAny atomic.Bool

	mu       sync.Mutex // Guards the rest, and orders writes to out.
	speaker  string     // The test that verbose output was last about.
	running  map[string]time.Time
	slots    int // How many more tests may run at once. The sequential tests share one slot.
	slotFree sync.Cond
}

func newSession(wanted, flagName string) *session {
	s := &session{
		filter:  filter{wanted: compilePattern(wanted, flagName), skipped: compilePattern(options.skip, "-test.skip")},
		out:     os.Stdout,
		verbose: options.verbose,
		running: map[string]time.Time{},
		slots:   max(options.parallel, 1) - 1,
	}
	s.slotFree.L = &s.mu
	return s
}

// isVerbose allows for the zero T, which has no session, and which people use as a mock.
func (s *session) isVerbose() bool { return s != nil && s.verbose }

// stopping reports whether -failfast forbids starting anything more.
func (s *session) stopping() bool { return options.failFast && s.failedAny.Load() }

// runRound runs top-level tests as the subtests of a nameless root, and waits for the parallel ones.
func (s *session) runRound(start func(root *T)) {
	root := &T{}
	root.init(s, nil, "")
	root.launch(start)
}

// announce prints a line such as "=== RUN   TestX" if the session is verbose.
func (s *session) announce(event, name, detail string) {
	if s.isVerbose() {
		s.print(name, fmt.Sprintf("=== %-5s %s%s\n", event, name, detail))
	}
}

// print writes text that says which test it is about.
func (s *session) print(name, text string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.speaker = name
	io.WriteString(s.out, text)
}

// stream writes a test's log as it comes, naming the test if another spoke last.
func (s *session) stream(name, text string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.speaker != name && s.speaker != "" {
		text = "=== NAME  " + name + "\n" + text
	}
	s.speaker = name
	io.WriteString(s.out, text)
}

func (s *session) acquireSlot() {
	s.mu.Lock()
	defer s.mu.Unlock()
	for s.slots <= 0 {
		s.slotFree.Wait()
	}
	s.slots--
}

func (s *session) releaseSlot() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.slots++
	s.slotFree.Signal()
}

func (s *session) setRunning(name string, running bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if running && name != "" {
		s.running[name] = time.Now()
	} else {
		delete(s.running, name)
	}
}

func (s *session) describeRunning() string {
	s.mu.Lock()
	defer s.mu.Unlock()
	var lines []string
	for name, start := range s.running {
		lines = append(lines, fmt.Sprintf("\n\t%s (%v)", name, time.Since(start).Round(time.Second)))
	}
	if len(lines) == 0 {
		return ""
	}
	slices.Sort(lines)
	return "\nrunning tests:" + strings.Join(lines, "")
}
