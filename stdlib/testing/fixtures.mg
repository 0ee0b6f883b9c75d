package testing

import (
	"context"
	"fmt"
	"os"
	"strings"
	"unicode"
)

const parallelConflict = "testing: test using t.Setenv, t.Chdir, or cryptotest.SetGlobalRandom can not use t.Parallel"

// fixtures is what a test has set up and must undo. It is guarded by common.mu.
type fixtures struct {
	cleanups       []cleanup
	cleanupCreator []uintptr // The stack that registered the cleanup that is running.
	context        context.Context
	cancel         context.CancelFunc
	tempRoot       string
	tempCount      int
	artifactDir    string
}

type cleanup struct {
	run     func()
	creator []uintptr
}

// Cleanup registers a function to run when the test and its subtests end. The last runs first.
func (c *common) Cleanup(f func()) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.cleanups = append(c.cleanups, cleanup{f, callers()})
}

// cleanUp runs every cleanup, even if one panics or calls FailNow.
func (c *common) cleanUp() {
	c.Context()
	c.mu.Lock()
	cancel, cleanups := c.cancel, c.cleanups
	if len(cleanups) == 0 {
		c.fixtures = fixtures{context: c.context, cancel: cancel}
		c.mu.Unlock()
		cancel()
		return
	}
	last := cleanups[len(cleanups)-1]
	c.cleanups, c.cleanupCreator = cleanups[:len(cleanups)-1], last.creator
	c.mu.Unlock()
	cancel()
	defer c.cleanUp()
	last.run()
}

// Context returns a context that is cancelled just before the test's cleanups run.
func (c *common) Context() context.Context {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.context == nil {
		c.context, c.cancel = context.WithCancel(context.Background())
	}
	return c.context
}

// TempDir returns a new folder, which is removed when the test ends.
func (c *common) TempDir() string {
	dir, err := c.makeTempDir()
	if err != nil {
		c.Fatalf("TempDir: %v", err)
	}
	return dir
}

func (c *common) makeTempDir() (string, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.tempRoot == "" {
		prefix := strings.Map(func(r rune) rune {
			if unicode.IsLetter(r) || unicode.IsDigit(r) || r == '_' || r == '-' {
				return r
			}
			return -1
		}, c.name[:min(len(c.name), 64)])
		root, err := os.MkdirTemp("", prefix)
		if err != nil {
			return "", err
		}
		c.tempRoot = root
		c.cleanups = append(c.cleanups, cleanup{creator: callers(), run: func() {
			if err := os.RemoveAll(root); err != nil {
				c.Errorf("TempDir RemoveAll cleanup: %v", err)
			}
		}})
	}
	c.tempCount++
	dir := fmt.Sprintf("%s/%03d", c.tempRoot, c.tempCount)
	return dir, os.Mkdir(dir, 0o777)
}

// ArtifactDir returns a folder for the test's output files, the same on each call. It is temporary.
func (c *common) ArtifactDir() string {
	dir := c.TempDir()
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.artifactDir == "" {
		c.artifactDir = dir
	}
	return c.artifactDir
}

// requireSerial panics if other tests may be running, and keeps this one from turning parallel.
func (c *common) requireSerial() {
	for test := c; test != nil; test = test.parent {
		if test.get(&test.parallel) {
			panic(parallelConflict)
		}
	}
	c.set(&c.serial, true)
}

// Setenv sets an environment variable until the test ends. A parallel test cannot use it.
func (c *common) Setenv(key, value string) {
	c.requireSerial()
	old, wasSet := os.LookupEnv(key)
	if err := os.Setenv(key, value); err != nil {
		c.Fatalf("cannot set environment variable: %v", err)
	}
	c.Cleanup(func() {
		if wasSet {
			os.Setenv(key, old)
		} else {
			os.Unsetenv(key)
		}
	})
}

// Chdir changes the current folder until the test ends. A parallel test cannot use it.
func (c *common) Chdir(dir string) {
	c.requireSerial()
	old, err := os.Getwd()
	if err == nil {
		err = os.Chdir(dir)
	}
	if err != nil {
		c.Fatal(err)
	}
	c.Cleanup(func() {
		if err := os.Chdir(old); err != nil {
			panic("testing.Chdir: " + err.Error())
		}
	})
	if !strings.HasPrefix(dir, "/") {
		dir, _ = os.Getwd()
	}
	c.Setenv("PWD", dir)
}
