// Package exec runs other programs. It uses no shell, so arguments are passed exactly as given.
package exec

import (
	"cmp"
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"time"
)

// A Cmd is a program to be run once.
type Cmd struct {
	Path string   // The program.
	Args []string // Its command line, starting with its name.
	Env  []string // Its environment, in which the last value of a key counts; nil means this process's.
	Dir  string   // Its working directory, or "" for this process's.

	// Its standard files. Nil means the null device. Anything but an *os.File is copied through a pipe.
	Stdin  io.Reader
	Stdout io.Writer
	Stderr io.Writer

	ExtraFiles   []*os.File // Its descriptors from 3 on.
	SysProcAttr  *syscall.SysProcAttr
	Process      *os.Process      // Set by Start.
	ProcessState *os.ProcessState // Set by Wait.
	Err          error            // Why Command could not find the program.

	// Cancel is called when the context of CommandContext ends. By default it kills the process.
	Cancel func() error
	// WaitDelay, unless zero, is how long Wait gives the process to end after its context has, and the
	// pipes to close after either.
	WaitDelay time.Duration

	ctx        context.Context
	childEnds  []*os.File // closed once the child has them
	parentEnds []*os.File // closed once the child has ended
	copiers    []func() error
	started    bool       // even if that failed
	copied     chan error // gets each copier's result
	exited     chan struct{}
	supervised chan verdict
}

// ErrWaitDelay means that a command succeeded, but its pipes were still open after WaitDelay.
var ErrWaitDelay = errors.New("exec: WaitDelay expired before I/O complete")

// An ExitError reports that a command failed.
type ExitError struct {
	*os.ProcessState
	Stderr []byte // The start and end of its standard error, if Output collected that.
}

// Error gives the exit status or the signal.
func (e *ExitError) Error() string { return e.ProcessState.String() }

// Command prepares to run a program, which is looked up in PATH unless its name has a slash.
func Command(name string, arg ...string) *Cmd {
	c := &Cmd{Path: name, Args: append([]string{name}, arg...)}
	if name != "" && !strings.Contains(name, "/") {
		var path string
		if path, c.Err = LookPath(name); path != "" {
			c.Path = path
		}
	}
	return c
}

// CommandContext is like Command, but interrupts the program if ctx ends first.
func CommandContext(ctx context.Context, name string, arg ...string) *Cmd {
	if ctx == nil {
		panic("nil Context")
	}
	c := Command(name, arg...)
	c.ctx, c.Cancel = ctx, func() error { return c.Process.Kill() }
	return c
}

// String shows the command for a person to read; a shell might read it differently.
func (c *Cmd) String() string {
	if c.Err != nil {
		return strings.Join(c.Args, " ")
	}
	return strings.Join(append([]string{c.Path}, c.Args[min(1, len(c.Args)):]...), " ")
}

// Environ returns the environment that the command would get.
func (c *Cmd) Environ() []string {
	entries := c.Env
	if entries == nil {
		entries = os.Environ()
		if dir, err := filepath.Abs(c.Dir); c.Dir != "" && err == nil {
			entries = append(entries, "PWD="+dir)
		}
	}
	kept, seen := []string{}, map[string]bool{}
	for _, entry := range slices.Backward(entries) {
		if key, _, _ := strings.Cut(entry, "="); entry != "" && !seen[key] {
			kept, seen[key] = append(kept, entry), true
		}
	}
	slices.Reverse(kept)
	return kept
}

// Run starts the command and waits for it.
func (c *Cmd) Run() error {
	if err := c.Start(); err != nil {
		return err
	}
	return c.Wait()
}

// Start starts the command. If that succeeds, Wait must be called.
func (c *Cmd) Start() error {
	if c.Process != nil || c.started {
		return errors.New("exec: already started")
	}
	c.started = true
	err := c.spawn()
	if closeAll(c.childEnds); err != nil {
		closeAll(c.parentEnds)
		return err
	}
	c.copied = make(chan error, len(c.copiers))
	for _, copier := range c.copiers {
		go func() { c.copied <- copier() }()
	}
	if c.ctx != nil {
		c.exited, c.supervised = make(chan struct{}), make(chan verdict, 1)
		go func() { c.supervised <- c.supervise() }()
	}
	return nil
}

func (c *Cmd) spawn() error {
	switch {
	case c.Err != nil:
		return c.Err
	case c.Path == "":
		return errors.New("exec: no command")
	case c.ctx == nil && c.Cancel != nil:
		return errors.New("exec: command with a non-nil Cancel was not created with CommandContext")
	case strings.Contains(strings.Join(c.Env, ""), "\x00"):
		return errors.New("exec: environment variable contains NUL")
	case c.ctx != nil && c.ctx.Err() != nil:
		return c.ctx.Err()
	}
	files, err := c.standardFiles()
	if err != nil {
		return err
	}
	args := c.Args
	if len(args) == 0 {
		args = []string{c.Path}
	}
	c.Process, err = os.StartProcess(c.Path, args,
		&os.ProcAttr{Dir: c.Dir, Env: c.Environ(), Files: append(files, c.ExtraFiles...), Sys: c.SysProcAttr})
	return err
}

// A verdict tells what a command's context did to it.
type verdict struct {
	err     error     // to report if the process claims success
	endedAt time.Time // when the context ended, if it did
}

// supervise interrupts the process if the context ends before it does.
func (c *Cmd) supervise() (v verdict) {
	select {
	case <-c.exited:
		return v
	case <-c.ctx.Done():
		v.endedAt = time.Now()
	}
	if c.Cancel != nil {
		if err := c.Cancel(); err == nil {
			v.err = c.ctx.Err()
		} else if !errors.Is(err, os.ErrProcessDone) {
			v.err = cancelError{err}
		}
	}
	select {
	case <-c.exited:
	case <-c.delayAfter(v.endedAt):
		c.Process.Kill()
	}
	return v
}

type cancelError struct{ cause error }

func (e cancelError) Error() string { return "exec: canceling Cmd: " + e.cause.Error() }
func (e cancelError) Unwrap() error { return e.cause }

// delayAfter returns a channel that is ready once WaitDelay has passed since start, or never.
func (c *Cmd) delayAfter(start time.Time) <-chan time.Time {
	if c.WaitDelay == 0 {
		return nil
	}
	return time.After(c.WaitDelay - time.Since(start))
}

// Wait waits for the command to end and its output to be copied. If it fails the error is an *ExitError.
func (c *Cmd) Wait() (err error) {
	if c.Process == nil {
		return errors.New("exec: not started")
	} else if c.ProcessState != nil {
		return errors.New("exec: Wait was already called")
	}
	if c.ProcessState, err = c.Process.Wait(); err == nil && !c.ProcessState.Success() {
		err = &ExitError{ProcessState: c.ProcessState}
	}
	var v verdict
	if c.exited != nil {
		close(c.exited)
		v, c.exited = <-c.supervised, nil
	}
	if v.endedAt.IsZero() {
		v.endedAt = time.Now()
	}
	return cmp.Or(err, v.err, c.finishCopying(c.delayAfter(v.endedAt)))
}
