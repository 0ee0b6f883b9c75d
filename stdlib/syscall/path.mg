package syscall

import "unsafe"

// This file has the calls that name a file. Each is described in section 2 of the Linux manual.

const (
	atWorkingDirectory = -100
	atSymlinkNoFollow  = 0x100
	atRemoveDirectory  = 0x200
)

// callPath makes a call of the form trap(path, a, b).
func callPath(trap uintptr, path string, a, b uintptr) (int, error) {
	name, err := BytePtrFromString(path)
	if err != nil {
		return -1, err
	}
	return call(trap, uintptr(unsafe.Pointer(name)), a, b)
}

// callAt makes a call of the form trap(dirfd, path, a, b, c).
func callAt(trap uintptr, dirfd int, path string, a, b, c uintptr) (int, error) {
	name, err := BytePtrFromString(path)
	if err != nil {
		return -1, err
	}
	return call6(trap, uintptr(dirfd), uintptr(unsafe.Pointer(name)), a, b, c, 0)
}

// callPaths makes a call of the form trap(from, to).
func callPaths(trap uintptr, from, to string) error {
	name, err := BytePtrFromString(to)
	if err != nil {
		return err
	}
	return failure(callPath(trap, from, uintptr(unsafe.Pointer(name)), 0))
}

// Open opens a file.
func Open(path string, mode int, perm uint32) (fd int, err error) {
	return Openat(atWorkingDirectory, path, mode, perm)
}

// Openat opens a file, relative to a directory.
func Openat(dirfd int, path string, flags int, mode uint32) (fd int, err error) {
	return callAt(SYS_OPENAT, dirfd, path, uintptr(flags), uintptr(mode), 0)
}

// Creat opens an empty file for writing.
func Creat(path string, mode uint32) (fd int, err error) {
	return Open(path, O_CREAT|O_WRONLY|O_TRUNC, mode)
}

// Access checks the real user's permissions.
func Access(path string, mode uint32) error {
	return failure(callPath(SYS_ACCESS, path, uintptr(mode), 0))
}

// Faccessat checks permissions, relative to a directory.
func Faccessat(dirfd int, path string, mode uint32, flags int) error {
	return failure(callAt(SYS_FACCESSAT2, dirfd, path, uintptr(mode), uintptr(flags), 0))
}

// Stat describes a file.
func Stat(path string, stat *Stat_t) error {
	return failure(callAt(SYS_NEWFSTATAT, atWorkingDirectory, path, uintptr(unsafe.Pointer(stat)), 0, 0))
}

// Lstat describes a file without following a final link.
func Lstat(path string, stat *Stat_t) error { return lstatAt(atWorkingDirectory, path, stat) }

func lstatAt(directory int, path string, stat *Stat_t) error {
	return failure(callAt(SYS_NEWFSTATAT, directory, path, uintptr(unsafe.Pointer(stat)), atSymlinkNoFollow, 0))
}

// Statfs describes a file system.
func Statfs(path string, buf *Statfs_t) error {
	return failure(callPath(SYS_STATFS, path, uintptr(unsafe.Pointer(buf)), 0))
}

// Chdir changes the working directory.
func Chdir(path string) error { return failure(callPath(SYS_CHDIR, path, 0, 0)) }

// Chroot changes the root directory.
func Chroot(path string) error { return failure(callPath(SYS_CHROOT, path, 0, 0)) }

// Getcwd writes the working directory to buf, and returns its length with the final zero.
func Getcwd(buf []byte) (n int, err error) {
	return call(SYS_GETCWD, uintptr(unsafe.Pointer(start(buf))), uintptr(len(buf)), 0)
}

// Getwd returns the working directory.
func Getwd() (wd string, err error) {
	buf := make([]byte, PathMax)
	if _, err := Getcwd(buf); err != nil {
		return "", err
	}
	if buf[0] != '/' { // The kernel marks a directory outside the root as "(unreachable)".
		return "", ENOENT
	}
	return untilZero(buf), nil
}

// Chmod changes a file's permissions.
func Chmod(path string, mode uint32) error {
	return failure(callPath(SYS_CHMOD, path, uintptr(mode), 0))
}

// Chown changes a file's owner and group.
func Chown(path string, uid int, gid int) error {
	return Fchownat(atWorkingDirectory, path, uid, gid, 0)
}

// Lchown is Chown without following a final link.
func Lchown(path string, uid int, gid int) error {
	return Fchownat(atWorkingDirectory, path, uid, gid, atSymlinkNoFollow)
}

// Fchownat is Chown relative to a directory.
func Fchownat(dirfd int, path string, uid int, gid int, flags int) error {
	return failure(callAt(SYS_FCHOWNAT, dirfd, path, uintptr(uid), uintptr(gid), uintptr(flags)))
}

// Mkdir makes a directory.
func Mkdir(path string, mode uint32) error { return Mkdirat(atWorkingDirectory, path, mode) }

// Mkdirat makes a directory, relative to another.
func Mkdirat(dirfd int, path string, mode uint32) error {
	return failure(callAt(SYS_MKDIRAT, dirfd, path, uintptr(mode), 0, 0))
}

// Mknod makes a special file.
func Mknod(path string, mode uint32, dev int) error {
	return failure(callPath(SYS_MKNOD, path, uintptr(mode), uintptr(dev)))
}

// Mkfifo makes a named pipe.
func Mkfifo(path string, mode uint32) error { return Mknod(path, mode|S_IFIFO, 0) }

// Link gives a file another name.
func Link(oldpath string, newpath string) error { return callPaths(SYS_LINK, oldpath, newpath) }

// Symlink makes a symbolic link.
func Symlink(oldpath string, newpath string) error { return callPaths(SYS_SYMLINK, oldpath, newpath) }

// Readlink writes the target of a symbolic link to buf.
func Readlink(path string, buf []byte) (n int, err error) {
	return callPath(SYS_READLINK, path, uintptr(unsafe.Pointer(start(buf))), uintptr(len(buf)))
}

// Rename moves a file.
func Rename(oldpath string, newpath string) error { return callPaths(SYS_RENAME, oldpath, newpath) }

// Renameat moves a file, with each name relative to a directory.
func Renameat(olddirfd int, oldpath string, newdirfd int, newpath string) error {
	name, err := BytePtrFromString(newpath)
	if err != nil {
		return err
	}
	return failure(callAt(SYS_RENAMEAT, olddirfd, oldpath, uintptr(newdirfd), uintptr(unsafe.Pointer(name)), 0))
}

// Unlink removes a name of a file.
func Unlink(path string) error { return Unlinkat(atWorkingDirectory, path) }

// Unlinkat removes a name, relative to a directory.
func Unlinkat(dirfd int, path string) error {
	return failure(callAt(SYS_UNLINKAT, dirfd, path, 0, 0, 0))
}

// Rmdir removes an empty directory.
func Rmdir(path string) error {
	return failure(callAt(SYS_UNLINKAT, atWorkingDirectory, path, atRemoveDirectory, 0, 0))
}

// Truncate sets a file's size.
func Truncate(path string, length int64) error {
	return failure(callPath(SYS_TRUNCATE, path, uintptr(length), 0))
}

// Utimes sets the times at which a file was read and written.
func Utimes(path string, tv []Timeval) error {
	if len(tv) != 2 {
		return EINVAL
	}
	return failure(callPath(SYS_UTIMES, path, uintptr(unsafe.Pointer(&tv[0])), 0))
}

// UtimesNano is Utimes in nanoseconds.
func UtimesNano(path string, ts []Timespec) error {
	if len(ts) != 2 {
		return EINVAL
	}
	return failure(callAt(SYS_UTIMENSAT, atWorkingDirectory, path, uintptr(unsafe.Pointer(&ts[0])), 0, 0))
}

// InotifyAddWatch watches a file for changes.
func InotifyAddWatch(fd int, pathname string, mask uint32) (watchdesc int, err error) {
	return callAt(SYS_INOTIFY_ADD_WATCH, fd, pathname, uintptr(mask), 0, 0)
}
