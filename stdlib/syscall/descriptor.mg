package syscall

import "unsafe"

// This file has the calls on open files. Each is described in section 2 of the Linux manual.

// The standard descriptors.
var (
	Stdin  = 0
	Stdout = 1
	Stderr = 2
)

// Close closes a descriptor. It is closed even after an error, so the call is never repeated.
func Close(fd int) error { return failure(outcome(Syscall(SYS_CLOSE, uintptr(fd), 0, 0))) }

// Read reads into p.
func Read(fd int, p []byte) (n int, err error) { return transfer(SYS_READ, fd, p, 0) }

// Write writes from p.
func Write(fd int, p []byte) (n int, err error) { return transfer(SYS_WRITE, fd, p, 0) }

// Pread reads at an offset.
func Pread(fd int, p []byte, offset int64) (n int, err error) {
	return transfer(SYS_PREAD64, fd, p, uintptr(offset))
}

// Pwrite writes at an offset.
func Pwrite(fd int, p []byte, offset int64) (n int, err error) {
	return transfer(SYS_PWRITE64, fd, p, uintptr(offset))
}

// Getdents reads Dirent records from a directory.
func Getdents(fd int, buf []byte) (n int, err error) { return transfer(SYS_GETDENTS64, fd, buf, 0) }

// ReadDirent is Getdents.
func ReadDirent(fd int, buf []byte) (n int, err error) { return Getdents(fd, buf) }

// ParseDirent appends up to max names from Dirent records, or all if max is -1. It omits "." and "..".
func ParseDirent(buf []byte, max int, names []string) (consumed int, count int, newnames []string) {
	const nameOffset = int(unsafe.Offsetof(Dirent{}.Name))
	for count != max && len(buf)-consumed >= nameOffset {
		record := buf[consumed:]
		size := int(*(*uint16)(unsafe.Pointer(&record[unsafe.Offsetof(Dirent{}.Reclen)])))
		if size < nameOffset || size > len(record) {
			return len(buf), count, names
		}
		if name := untilZero(record[nameOffset:size]); name != "." && name != ".." {
			names, count = append(names, name), count+1
		}
		consumed += size
	}
	return consumed, count, names
}

// Sendfile copies between descriptors within the kernel.
func Sendfile(outfd int, infd int, offset *int64, count int) (written int, err error) {
	return call6(SYS_SENDFILE, uintptr(outfd), uintptr(infd), uintptr(unsafe.Pointer(offset)), uintptr(count), 0, 0)
}

// Seek moves a file's offset.
func Seek(fd int, offset int64, whence int) (off int64, err error) {
	n, err := call(SYS_LSEEK, uintptr(fd), uintptr(offset), uintptr(whence))
	return int64(n), err
}

// Fstat describes an open file.
func Fstat(fd int, stat *Stat_t) error {
	return failure(call(SYS_FSTAT, uintptr(fd), uintptr(unsafe.Pointer(stat)), 0))
}

// Fstatfs describes an open file's file system.
func Fstatfs(fd int, buf *Statfs_t) error {
	return failure(call(SYS_FSTATFS, uintptr(fd), uintptr(unsafe.Pointer(buf)), 0))
}

// Fchdir makes an open directory the working one.
func Fchdir(fd int) error { return failure(call(SYS_FCHDIR, uintptr(fd), 0, 0)) }

// Fchmod changes an open file's permissions.
func Fchmod(fd int, mode uint32) error {
	return failure(call(SYS_FCHMOD, uintptr(fd), uintptr(mode), 0))
}

// Fchown changes an open file's owner and group.
func Fchown(fd int, uid int, gid int) error {
	return failure(call(SYS_FCHOWN, uintptr(fd), uintptr(uid), uintptr(gid)))
}

// Ftruncate sets an open file's size.
func Ftruncate(fd int, length int64) error {
	return failure(call(SYS_FTRUNCATE, uintptr(fd), uintptr(length), 0))
}

// Fallocate reserves room in a file.
func Fallocate(fd int, mode uint32, off int64, len int64) error {
	return failure(call6(SYS_FALLOCATE, uintptr(fd), uintptr(mode), uintptr(off), uintptr(len), 0, 0))
}

// Fsync waits until a file is on its disk.
func Fsync(fd int) error { return failure(call(SYS_FSYNC, uintptr(fd), 0, 0)) }

// Fdatasync waits until a file's contents are on its disk.
func Fdatasync(fd int) error { return failure(call(SYS_FDATASYNC, uintptr(fd), 0, 0)) }

// Sync waits until every file is on its disk.
func Sync() { call(SYS_SYNC, 0, 0, 0) }

// Flock locks or unlocks a whole file.
func Flock(fd int, how int) error { return failure(call(SYS_FLOCK, uintptr(fd), uintptr(how), 0)) }

// FcntlFlock locks, unlocks or tests a part of a file.
func FcntlFlock(fd uintptr, cmd int, lk *Flock_t) error {
	return failure(call(SYS_FCNTL, fd, uintptr(cmd), uintptr(unsafe.Pointer(lk))))
}

// CloseOnExec keeps a descriptor from other programs.
func CloseOnExec(fd int) { quick(SYS_FCNTL, uintptr(fd), F_SETFD, FD_CLOEXEC) }

// SetNonblock sets or clears O_NONBLOCK.
func SetNonblock(fd int, nonblocking bool) error {
	flags, err := quick(SYS_FCNTL, uintptr(fd), F_GETFL, 0)
	if err != nil || nonblocking == (flags&O_NONBLOCK != 0) {
		return err
	}
	return failure(quick(SYS_FCNTL, uintptr(fd), F_SETFL, uintptr(flags^O_NONBLOCK)))
}

// Dup copies a descriptor.
func Dup(oldfd int) (fd int, err error) { return quick(SYS_DUP, uintptr(oldfd), 0, 0) }

// Dup2 copies a descriptor to a given number.
func Dup2(oldfd int, newfd int) error {
	return failure(call(SYS_DUP2, uintptr(oldfd), uintptr(newfd), 0))
}

// Dup3 is Dup2 with flags.
func Dup3(oldfd int, newfd int, flags int) error {
	return failure(call(SYS_DUP3, uintptr(oldfd), uintptr(newfd), uintptr(flags)))
}

// Pipe puts the reading and writing ends of a new pipe in p.
func Pipe(p []int) error { return Pipe2(p, 0) }

// Pipe2 is Pipe with flags.
func Pipe2(p []int, flags int) error {
	if len(p) != 2 {
		return EINVAL
	}
	var ends [2]int32
	_, err := quick(SYS_PIPE2, uintptr(unsafe.Pointer(&ends)), uintptr(flags), 0)
	if err == nil {
		p[0], p[1] = int(ends[0]), int(ends[1])
	}
	return err
}

// Select waits until a descriptor is ready.
func Select(nfd int, r *FdSet, w *FdSet, e *FdSet, timeout *Timeval) (n int, err error) {
	return outcome(Syscall6(SYS_SELECT, uintptr(nfd), uintptr(unsafe.Pointer(r)), uintptr(unsafe.Pointer(w)),
		uintptr(unsafe.Pointer(e)), uintptr(unsafe.Pointer(timeout)), 0))
}

// EpollCreate1 makes an epoll instance.
func EpollCreate1(flag int) (fd int, err error) { return quick(SYS_EPOLL_CREATE1, uintptr(flag), 0, 0) }

// EpollCtl changes what an epoll instance watches.
func EpollCtl(epfd int, op int, fd int, event *EpollEvent) error {
	return failure(call6(SYS_EPOLL_CTL, uintptr(epfd), uintptr(op), uintptr(fd), uintptr(unsafe.Pointer(event)), 0, 0))
}

// EpollWait waits for events.
func EpollWait(epfd int, events []EpollEvent, msec int) (n int, err error) {
	return outcome(Syscall6(SYS_EPOLL_WAIT, uintptr(epfd), uintptr(unsafe.Pointer(unsafe.SliceData(events))),
		uintptr(len(events)), uintptr(msec), 0, 0))
}

// InotifyInit1 makes an inotify instance.
func InotifyInit1(flags int) (fd int, err error) {
	return quick(SYS_INOTIFY_INIT1, uintptr(flags), 0, 0)
}

// InotifyRmWatch ends a watch.
func InotifyRmWatch(fd int, watchdesc uint32) (success int, err error) {
	return quick(SYS_INOTIFY_RM_WATCH, uintptr(fd), uintptr(watchdesc), 0)
}

// Mmap maps a file or fresh memory, outside the collected heap.
func Mmap(fd int, offset int64, length int, prot int, flags int) (data []byte, err error) {
	if length <= 0 {
		return nil, EINVAL
	}
	address, err := call6(SYS_MMAP, 0, uintptr(length), uintptr(prot), uintptr(flags), uintptr(fd), uintptr(offset))
	if err != nil {
		return nil, err
	}
	return unsafe.Slice((*byte)(unsafe.Pointer(uintptr(address))), length), nil
}

func callMemory(trap uintptr, b []byte, argument int) error {
	return failure(call(trap, uintptr(unsafe.Pointer(start(b))), uintptr(len(b)), uintptr(argument)))
}

// Munmap removes a mapping that Mmap returned.
func Munmap(b []byte) error { return callMemory(SYS_MUNMAP, b, 0) }

// Mprotect changes the access to mapped memory.
func Mprotect(b []byte, prot int) error { return callMemory(SYS_MPROTECT, b, prot) }

// Madvise says how mapped memory will be used.
func Madvise(b []byte, advice int) error { return callMemory(SYS_MADVISE, b, advice) }

// Mlock keeps memory from being swapped out.
func Mlock(b []byte) error { return callMemory(SYS_MLOCK, b, 0) }

// Munlock undoes Mlock.
func Munlock(b []byte) error { return callMemory(SYS_MUNLOCK, b, 0) }
