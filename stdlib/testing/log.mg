package testing

import (
	"io"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
)

const (
	indent    = "    "
	maxFrames = 64
)

func callers() []uintptr {
	stack := make([]uintptr, maxFrames)
	return stack[:runtime.Callers(2, stack)]
}

// Helper marks the calling function as a helper: what it logs is put down to its caller's line.
func (c *common) Helper() {
	var caller [1]uintptr
	runtime.Callers(2, caller[:])
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.helpers == nil {
		c.helpers = map[uintptr]bool{}
	}
	c.helpers[caller[0]] = true
}

func (c *common) isHelper(function string) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	for pc := range c.helpers {
		if frame, _ := runtime.CallersFrames([]uintptr{pc}).Next(); frame.Function == function {
			return true
		}
	}
	return false
}

// blame finds the innermost frame that is neither a helper nor this package's. If a cleanup or a
// subtest is all helpers, the search goes on in the stack that set it up.
func (c *common) blame() (last runtime.Frame) {
	search := func(test *common, stack []uintptr) bool {
		frames := runtime.CallersFrames(stack)
		for more := len(stack) > 0; more; {
			var frame runtime.Frame
			frame, more = frames.Next()
			if pkg, _, _ := strings.Cut(frame.Function, "."); pkg == "testing" || pkg == "runtime" || pkg == "reflect" {
				continue
			}
			if last = frame; !test.isHelper(frame.Function) {
				return true
			}
		}
		return false
	}
	c.mu.Lock()
	cleanupCreator := c.cleanupCreator
	c.mu.Unlock()
	found := search(c, callers()) || search(c, cleanupCreator)
	for ; !found && c.parent != nil; c = c.parent {
		found = search(c.parent, c.creator)
	}
	return last
}

// record logs a message after its file and line.
func (c *common) record(message string) {
	frame := c.blame()
	file := frame.File
	if !options.fullPath {
		file = filepath.Base(file)
	}
	message = strings.ReplaceAll(strings.TrimSuffix(message, "\n"), "\n", "\n"+indent)
	live := c.liveAncestor()
	if live == nil {
		panic("Log in goroutine after " + c.name + " has completed: " + message)
	}
	live.endLine()
	live.write(file + ":" + strconv.Itoa(frame.Line) + ": " + message + "\n")
}

// liveAncestor returns the test, or the nearest above it, that has not been reported yet.
func (c *common) liveAncestor() *common {
	for c != nil && c.get(&c.done) {
		c = c.parent
	}
	return c
}

// write logs the whole lines in text, and holds back the rest.
func (c *common) write(text string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	text = c.partialLine + text
	end := strings.LastIndexByte(text, '\n') + 1
	c.partialLine = text[end:]
	switch {
	case end == 0:
	case c.session.isVerbose():
		c.session.stream(c.name, indented(text[:end]))
	default:
		c.log.WriteString(indented(text[:end]))
	}
}

func (c *common) endLine() {
	c.mu.Lock()
	open := c.partialLine != ""
	c.mu.Unlock()
	if open {
		c.write("\n")
	}
}

func (c *common) takeLog() string {
	c.endLine()
	c.mu.Lock()
	defer c.mu.Unlock()
	defer c.log.Reset()
	return c.log.String()
}

func indented(lines string) string {
	return indent + strings.ReplaceAll(strings.TrimSuffix(lines, "\n"), "\n", "\n"+indent) + "\n"
}

// Output returns a writer to the test's log, which adds no file and line.
func (c *common) Output() io.Writer { return logWriter{c} }

type logWriter struct{ test *common }

func (w logWriter) Write(p []byte) (int, error) {
	live := w.test.liveAncestor()
	if live == nil {
		panic("Write called after " + w.test.name + " has completed")
	}
	live.write(string(p))
	return len(p), nil
}
