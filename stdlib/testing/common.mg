package testing

import (
	"context"
	"fmt"
	"io"
	"runtime"
	"strings"
	"sync"
	"unicode"
)

// TB is what T, B and F have in common.
type TB interface {
	ArtifactDir() string
	Attr(key, value string)
	Chdir(dir string)
	Cleanup(func())
	Context() context.Context
	Error(args ...any)
	Errorf(format string, args ...any)
	Fail()
	FailNow()
	Failed() bool
	Fatal(args ...any)
	Fatalf(format string, args ...any)
	Helper()
	Log(args ...any)
	Logf(format string, args ...any)
	Name() string
	Output() io.Writer
	Setenv(key, value string)
	Skip(args ...any)
	SkipNow()
	Skipf(format string, args ...any)
	Skipped() bool
	TempDir() string

	private()
}

// common is a node in the tree of tests or benchmarks.
type common struct {
	session *session
	parent  *common
	name    string
	creator []uintptr // The stack that called Run.

	mu          sync.Mutex // Guards the rest. Never held together with the parent's.
	failed      bool
	skipped     bool
	stopped     bool // Its function has returned, or left by FailNow or SkipNow.
	done        bool // It has been reported.
	parallel    bool
	serial      bool            // It has changed something that the whole process shares.
	log         strings.Builder // Indented lines, and subtests' reports, that wait for its own report.
	partialLine string          // Written to Output, and not yet ended.
	helpers     map[uintptr]bool
	childNames  map[string]int // How often each has been used.
	fixtures
}

func (c *common) init(s *session, parent *common, name string) {
	c.session, c.parent, c.name, c.creator = s, parent, name, callers()
}

func (c *common) private() {}

func (c *common) get(field *bool) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	return *field
}

func (c *common) set(field *bool, value bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	*field = value
}

// Name returns the name of the test, after those of its parents.
func (c *common) Name() string { return c.name }

// Fail marks the test as failed, and lets it go on.
func (c *common) Fail() {
	if c.get(&c.done) {
		panic("Fail in goroutine after " + c.name + " has completed")
	}
	for ; c != nil; c = c.parent {
		c.set(&c.failed, true)
	}
}

// Failed reports whether the test has failed.
func (c *common) Failed() bool { return c.get(&c.failed) }

// FailNow marks the test as failed and ends it. It must be called from the test's own goroutine.
func (c *common) FailNow() {
	c.Fail()
	c.set(&c.stopped, true)
	runtime.Goexit()
}

// SkipNow marks the test as skipped and ends it. It must be called from the test's own goroutine.
func (c *common) SkipNow() {
	c.set(&c.skipped, true)
	c.set(&c.stopped, true)
	runtime.Goexit()
}

// Skipped reports whether the test was skipped.
func (c *common) Skipped() bool { return c.get(&c.skipped) }

// Log formats as Println does. The text is shown if the test fails, or with -v.
func (c *common) Log(args ...any) { c.record(fmt.Sprintln(args...)) }

// Logf formats as Printf does. The text is shown if the test fails, or with -v.
func (c *common) Logf(format string, args ...any) { c.record(fmt.Sprintf(format, args...)) }

// Error is Log and then Fail.
func (c *common) Error(args ...any) {
	c.Log(args...)
	c.Fail()
}

// Errorf is Logf and then Fail.
func (c *common) Errorf(format string, args ...any) {
	c.Logf(format, args...)
	c.Fail()
}

// Fatal is Log and then FailNow.
func (c *common) Fatal(args ...any) {
	c.Log(args...)
	c.FailNow()
}

// Fatalf is Logf and then FailNow.
func (c *common) Fatalf(format string, args ...any) {
	c.Logf(format, args...)
	c.FailNow()
}

// Skip is Log and then SkipNow.
func (c *common) Skip(args ...any) {
	c.Log(args...)
	c.SkipNow()
}

// Skipf is Logf and then SkipNow.
func (c *common) Skipf(format string, args ...any) {
	c.Logf(format, args...)
	c.SkipNow()
}

// Attr shows a key and a value in verbose output, for other programs to read.
func (c *common) Attr(key, value string) {
	switch {
	case strings.ContainsFunc(key, unicode.IsSpace):
		c.Errorf("disallowed whitespace in attribute key %q", key)
	case strings.ContainsAny(value, "\r\n"):
		c.Errorf("disallowed newline in attribute value %q", value)
	default:
		c.session.announce("ATTR", c.name, " "+key+" "+value)
	}
}
