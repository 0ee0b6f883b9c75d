package syscall

import "unsafe"

// This file has the calls on processes. Each is described in section 2 of the Linux manual.

func mgo_exit(status int32)

// Exit ends the process.
func Exit(code int) { mgo_exit(int32(code)) }

// Getpagesize returns the size of a page of memory.
func Getpagesize() int { return 4096 }

// Getpid returns the process's id.
func Getpid() (pid int) { return infallible(quick(SYS_GETPID, 0, 0, 0)) }

// Getppid returns the parent's id.
func Getppid() (ppid int) { return infallible(quick(SYS_GETPPID, 0, 0, 0)) }

// Gettid returns the thread's id.
func Gettid() (tid int) { return infallible(quick(SYS_GETTID, 0, 0, 0)) }

// Getpgrp returns the process group's id.
func Getpgrp() (pid int) { return infallible(Getpgid(0)) }

// Getuid returns the real user id.
func Getuid() (uid int) { return infallible(quick(SYS_GETUID, 0, 0, 0)) }

// Geteuid returns the effective user id.
func Geteuid() (euid int) { return infallible(quick(SYS_GETEUID, 0, 0, 0)) }

// Getgid returns the real group id.
func Getgid() (gid int) { return infallible(quick(SYS_GETGID, 0, 0, 0)) }

// Getegid returns the effective group id.
func Getegid() (egid int) { return infallible(quick(SYS_GETEGID, 0, 0, 0)) }

// Getgroups returns the supplementary group ids.
func Getgroups() (gids []int, err error) {
	groups := make([]uint32, 1+infallible(quick(SYS_GETGROUPS, 0, 0, 0)))
	n, err := quick(SYS_GETGROUPS, uintptr(len(groups)), uintptr(unsafe.Pointer(&groups[0])), 0)
	for i := range n {
		gids = append(gids, int(groups[i]))
	}
	return gids, err
}

// Getpgid returns a process's group.
func Getpgid(pid int) (pgid int, err error) { return quick(SYS_GETPGID, uintptr(pid), 0, 0) }

// Setpgid moves a process to a group.
func Setpgid(pid int, pgid int) error {
	return failure(quick(SYS_SETPGID, uintptr(pid), uintptr(pgid), 0))
}

// Setsid starts a session.
func Setsid() (pid int, err error) { return quick(SYS_SETSID, 0, 0, 0) }

// Getpriority returns 20 minus a nice value.
func Getpriority(which int, who int) (prio int, err error) {
	return quick(SYS_GETPRIORITY, uintptr(which), uintptr(who), 0)
}

// Setpriority sets a nice value.
func Setpriority(which int, who int, prio int) error {
	return failure(quick(SYS_SETPRIORITY, uintptr(which), uintptr(who), uintptr(prio)))
}

// Umask sets the permissions that new files never get.
func Umask(mask int) (oldmask int) { return infallible(quick(SYS_UMASK, uintptr(mask), 0, 0)) }

// Getrlimit reads a limit on a resource.
func Getrlimit(resource int, rlim *Rlimit) error {
	return failure(quick(SYS_GETRLIMIT, uintptr(resource), uintptr(unsafe.Pointer(rlim)), 0))
}

// Setrlimit sets a limit on a resource.
func Setrlimit(resource int, rlim *Rlimit) error {
	return failure(quick(SYS_SETRLIMIT, uintptr(resource), uintptr(unsafe.Pointer(rlim)), 0))
}

// Getrusage reads the resources used so far.
func Getrusage(who int, rusage *Rusage) error {
	return failure(quick(SYS_GETRUSAGE, uintptr(who), uintptr(unsafe.Pointer(rusage)), 0))
}

// Uname names the system.
func Uname(buf *Utsname) error { return failure(quick(SYS_UNAME, uintptr(unsafe.Pointer(buf)), 0, 0)) }

// Sysinfo reads the system's load and memory.
func Sysinfo(info *Sysinfo_t) error {
	return failure(quick(SYS_SYSINFO, uintptr(unsafe.Pointer(info)), 0, 0))
}

// Gettimeofday reads the wall clock.
func Gettimeofday(tv *Timeval) error {
	return failure(quick(SYS_GETTIMEOFDAY, uintptr(unsafe.Pointer(tv)), 0, 0))
}

// Nanosleep blocks the thread for a time.
func Nanosleep(time *Timespec, leftover *Timespec) error {
	return failure(outcome(Syscall(SYS_NANOSLEEP, uintptr(unsafe.Pointer(time)), uintptr(unsafe.Pointer(leftover)), 0)))
}

// Pause blocks the thread until it handles a signal.
func Pause() error { return failure(outcome(Syscall(SYS_PAUSE, 0, 0, 0))) }

// Kill sends a signal to a process.
func Kill(pid int, sig Signal) error { return failure(quick(SYS_KILL, uintptr(pid), uintptr(sig), 0)) }

// Tgkill sends a signal to a thread.
func Tgkill(tgid int, tid int, sig Signal) error {
	return failure(quick(SYS_TGKILL, uintptr(tgid), uintptr(tid), uintptr(sig)))
}

// Wait4 waits for a child to change its state.
func Wait4(pid int, wstatus *WaitStatus, options int, rusage *Rusage) (wpid int, err error) {
	return call6(SYS_WAIT4, uintptr(pid), uintptr(unsafe.Pointer(wstatus)), uintptr(options), uintptr(unsafe.Pointer(rusage)), 0, 0)
}

// A WaitStatus tells what became of a child. Its low seven bits are the signal that ended it, or zero if it
// exited, or all set if it stopped; the next byte is the exit status or the signal that stopped it.
type WaitStatus uint32

const waitSignalMask = 0x7f

// Exited reports whether the child exited by itself.
func (w WaitStatus) Exited() bool { return w&waitSignalMask == 0 }

// Signaled reports whether a signal ended the child.
func (w WaitStatus) Signaled() bool { return !w.Exited() && w&waitSignalMask != waitSignalMask }

// Stopped reports whether a signal stopped the child.
func (w WaitStatus) Stopped() bool { return w&0xff == waitSignalMask }

// Continued reports whether the child went on after a stop.
func (w WaitStatus) Continued() bool { return w == 0xffff }

// CoreDump reports whether the child dumped core.
func (w WaitStatus) CoreDump() bool { return w.Signaled() && w&0x80 != 0 }

func (w WaitStatus) fieldIf(present bool, shift int, mask WaitStatus) int {
	if !present {
		return -1
	}
	return int(w >> shift & mask)
}

// ExitStatus returns the child's exit status, or -1.
func (w WaitStatus) ExitStatus() int { return w.fieldIf(w.Exited(), 8, 0xff) }

// Signal returns the signal that ended the child, or -1.
func (w WaitStatus) Signal() Signal { return Signal(w.fieldIf(w.Signaled(), 0, waitSignalMask)) }

// StopSignal returns the signal that stopped the child, or -1.
func (w WaitStatus) StopSignal() Signal { return Signal(w.fieldIf(w.Stopped(), 8, 0xff)) }

// TrapCause returns the ptrace event at which the child stopped, or -1.
func (w WaitStatus) TrapCause() int { return w.fieldIf(w.StopSignal() == SIGTRAP, 16, 0xffff) }
