package os

import (
	"errors"
	"internal/oserror"
	"runtime"
	"sync"
	"syscall"
	"time"
	"unsafe"
)

// A Signal is a syscall.Signal.
type Signal interface {
	String() string
	Signal()
}

// The signals that every system has.
var (
	Interrupt Signal = syscall.SIGINT
	Kill      Signal = syscall.SIGKILL
)

// ProcAttr holds the surroundings of a new process.
type ProcAttr struct {
	Dir   string   // The working directory, or "" for this process's.
	Env   []string // The environment, or nil for this process's.
	Files []*File  // These become descriptors 0, 1, 2 and so on; nil leaves one closed.
	Sys   *syscall.SysProcAttr
}

// A Process is a running program.
type Process struct {
	Pid int

	mu       sync.Mutex // held while signalling, so that the id cannot be reaped and reused meanwhile
	finished bool
}

const releasedPid = -1

// FindProcess returns a Process for an id, whether or not one has it.
func FindProcess(pid int) (*Process, error) { return &Process{Pid: pid}, nil }

// StartProcess starts a program. Package os/exec is easier to use.
func StartProcess(name string, argv []string, attr *ProcAttr) (*Process, error) {
	if attr == nil {
		attr = new(ProcAttr)
	}
	if attr.Dir != "" && attr.Sys == nil { // Otherwise the program would be blamed for a missing directory.
		if _, err := Stat(attr.Dir); err != nil {
			return nil, pathError("chdir", attr.Dir, cause(err))
		}
	}
	request := &syscall.ProcAttr{Dir: attr.Dir, Env: attr.Env, Sys: attr.Sys}
	if request.Env == nil {
		request.Env = Environ()
	}
	for _, f := range attr.Files {
		request.Files = append(request.Files, f.Fd())
	}
	pid, err := syscall.ForkExec(name, argv, request)
	runtime.KeepAlive(attr)
	if err != nil {
		return nil, pathError("fork/exec", name, err)
	}
	return FindProcess(pid)
}

// Release gives up a process that will not be waited for.
func (p *Process) Release() error {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.Pid = releasedPid
	return nil
}

// WithHandle returns ErrNoHandle, since processes are known only by their ids.
func (p *Process) WithHandle(f func(handle uintptr)) error { return ErrNoHandle }

// Kill ends the process, without waiting for it.
func (p *Process) Kill() error { return p.Signal(Kill) }

// Signal sends a signal to the process.
func (p *Process) Signal(sig Signal) error {
	p.mu.Lock()
	defer p.mu.Unlock()
	number, ok := sig.(syscall.Signal)
	switch {
	case !ok:
		return errors.New("os: unsupported signal type")
	case p.Pid == releasedPid:
		return errors.New("os: process already released")
	case p.Pid == 0:
		return errors.New("os: process not initialized")
	case p.finished:
		return ErrProcessDone
	}
	if err := syscall.Kill(p.Pid, number); err != syscall.ESRCH {
		return err
	}
	return ErrProcessDone
}

// Wait waits for the process, which must be a child of this one, to end.
func (p *Process) Wait() (*ProcessState, error) {
	if p.Pid <= 0 {
		return nil, syscall.EINVAL
	}
	const byPid = 1 // P_PID
	var info [128]byte
	for errno := syscall.EINTR; errno != 0; {
		_, _, errno = syscall.Syscall6(syscall.SYS_WAITID, byPid, uintptr(p.Pid), uintptr(unsafe.Pointer(&info)),
			syscall.WEXITED|syscall.WNOWAIT, 0, 0)
		if errno != 0 && errno != syscall.EINTR {
			return nil, NewSyscallError("waitid", errno)
		}
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	p.finished = true
	state := &ProcessState{pid: p.Pid}
	if _, err := syscall.Wait4(p.Pid, &state.status, 0, &state.usage); err != nil {
		return nil, NewSyscallError("wait", err)
	}
	return state, nil
}

// A ProcessState tells how a process ended.
type ProcessState struct {
	pid    int
	status syscall.WaitStatus
	usage  syscall.Rusage
}

// Pid returns the id that the process had.
func (p *ProcessState) Pid() int { return p.pid }

// Exited reports whether the process exited by itself, and not by a signal.
func (p *ProcessState) Exited() bool { return p.status.Exited() }

// Success reports whether the process exited with status 0.
func (p *ProcessState) Success() bool { return p.ExitCode() == 0 }

// ExitCode returns the exit status, or -1 if there is none.
func (p *ProcessState) ExitCode() int {
	if p == nil {
		return -1
	}
	return p.status.ExitStatus()
}

// Sys returns a syscall.WaitStatus.
func (p *ProcessState) Sys() any { return p.status }

// SysUsage returns a *syscall.Rusage.
func (p *ProcessState) SysUsage() any { return &p.usage }

// UserTime returns the processor time that the process and its children spent in their own code.
func (p *ProcessState) UserTime() time.Duration { return time.Duration(p.usage.Utime.Nano()) }

// SystemTime returns the processor time that the process and its children spent in the kernel.
func (p *ProcessState) SystemTime() time.Duration { return time.Duration(p.usage.Stime.Nano()) }

// String gives the exit status or the signal.
func (p *ProcessState) String() string {
	switch {
	case p == nil:
		return "<nil>"
	case p.Exited():
		return "exit status " + oserror.Decimal(p.ExitCode())
	case p.status.CoreDump():
		return "signal: " + p.status.Signal().String() + " (core dumped)"
	}
	return "signal: " + p.status.Signal().String()
}
