package os

import (
	"internal/poll"
	"path"
	"syscall"
	"time"
	"unsafe"
)

// The characters between the elements of a path, and between the paths of a list.
const (
	PathSeparator     = '/'
	PathListSeparator = ':'
)

// IsPathSeparator reports whether c separates the elements of a path.
func IsPathSeparator(c uint8) bool { return c == PathSeparator }

// Chdir changes the working directory.
func Chdir(dir string) error { return pathError("chdir", dir, syscall.Chdir(dir)) }

// Getwd returns a path from the root to the working directory: PWD, if that is one.
func Getwd() (dir string, err error) {
	if dir = Getenv("PWD"); path.IsAbs(dir) {
		named, _ := Stat(dir)
		if actual, _ := Stat("."); SameFile(named, actual) {
			return dir, nil
		}
	}
	dir, err = syscall.Getwd()
	return dir, NewSyscallError("getwd", err)
}

// Chmod sets a file's permissions.
func Chmod(name string, mode FileMode) error {
	return pathError("chmod", name, syscall.Chmod(name, kernelMode(mode)))
}

// Chown sets a file's owner and group; -1 leaves either as it is.
func Chown(name string, uid, gid int) error {
	return pathError("chown", name, syscall.Chown(name, uid, gid))
}

// Lchown is like Chown, but changes a symbolic link itself.
func Lchown(name string, uid, gid int) error {
	return pathError("lchown", name, syscall.Lchown(name, uid, gid))
}

// Chtimes sets when a file was last read and written; a zero time leaves either as it is.
func Chtimes(name string, atime time.Time, mtime time.Time) error {
	return pathError("chtimes", name, syscall.UtimesNano(name, []syscall.Timespec{kernelTime(atime), kernelTime(mtime)}))
}

func kernelTime(t time.Time) syscall.Timespec {
	const omit = 1<<30 - 2 // UTIME_OMIT
	if t.IsZero() {
		return syscall.Timespec{Nsec: omit}
	}
	return syscall.Timespec{Sec: t.Unix(), Nsec: int64(t.Nanosecond())}
}

// Truncate sets a file's size.
func Truncate(name string, size int64) error {
	return pathError("truncate", name, syscall.Truncate(name, size))
}

// Link gives a file a second name.
func Link(oldname, newname string) error {
	return linkError("link", oldname, newname, syscall.Link(oldname, newname))
}

// Symlink makes newname a symbolic link to oldname.
func Symlink(oldname, newname string) error {
	return linkError("symlink", oldname, newname, syscall.Symlink(oldname, newname))
}

// Readlink returns the target of a symbolic link.
func Readlink(name string) (string, error) {
	target := make([]byte, syscall.PathMax)
	n, err := syscall.Readlink(name, target)
	return string(target[:max(n, 0)]), pathError("readlink", name, err)
}

// Rename moves a file, replacing any at newpath that is not a directory.
func Rename(oldpath, newpath string) error {
	if target, err := Lstat(newpath); err == nil && target.IsDir() {
		if source, err := Lstat(oldpath); err == nil && (oldpath == newpath || !SameFile(source, target)) {
			return linkError("rename", oldpath, newpath, syscall.EEXIST)
		}
	}
	return linkError("rename", oldpath, newpath, syscall.Rename(oldpath, newpath))
}

// Mkdir makes a directory with the mode perm, less the umask.
func Mkdir(name string, perm FileMode) error {
	return pathError("mkdir", name, syscall.Mkdir(name, kernelMode(perm)))
}

// MkdirAll makes a directory and any parents that are missing. It is no error if it exists.
func MkdirAll(path string, perm FileMode) error { return makeDirectories(path, perm, Stat, Mkdir) }

func makeDirectories(name string, perm FileMode, stat func(string) (FileInfo, error), mkdir func(string, FileMode) error) error {
	if info, err := stat(name); err == nil && info.IsDir() {
		return nil
	} else if err == nil {
		return pathError("mkdir", name, syscall.ENOTDIR)
	}
	if parent, _ := path.Split(trimSeparators(name)); len(parent) > 1 {
		if err := makeDirectories(trimSeparators(parent), perm, stat, mkdir); err != nil {
			return err
		}
	}
	err := mkdir(name, perm)
	if err != nil { // The name may end in "/.", or another process may have been quicker.
		if info, _ := stat(name); info != nil && info.IsDir() {
			return nil
		}
	}
	return err
}

func trimSeparators(name string) string {
	for len(name) > 1 && name[len(name)-1] == '/' {
		name = name[:len(name)-1]
	}
	return name
}

// Remove removes a file or an empty directory.
func Remove(name string) error { return pathError("remove", name, removeAt(workingDirectory, name)) }

// These are AT_FDCWD and AT_REMOVEDIR.
const (
	workingDirectory = -100
	removeDirectory  = 0x200
)

func removeAt(dir int, name string) error {
	err := syscall.Unlinkat(dir, name)
	if err == nil || err == syscall.EINVAL {
		return err
	}
	text, _ := syscall.BytePtrFromString(name)
	switch _, _, errno := syscall.Syscall(syscall.SYS_UNLINKAT, uintptr(dir), uintptr(unsafe.Pointer(text)), removeDirectory); errno {
	case 0:
		return nil
	case syscall.ENOTDIR:
		return err
	default:
		return errno
	}
}

// RemoveAll removes path and all that it holds, as far as it can. It is no error if it is missing.
func RemoveAll(path string) error {
	if n := len(path); path == "." || n > 1 && path[n-2:] == "/." {
		return pathError("RemoveAll", path, syscall.EINVAL)
	}
	return removeTree(workingDirectory, trimSeparators(path), path)
}

// removeTree works from open directories, so that no link that appears meanwhile can lead it astray.
func removeTree(parent int, name, shownAs string) (first error) {
	err := removeAt(parent, name)
	if err == nil || err == syscall.ENOENT {
		return nil
	}
	dir, openErr := syscall.Openat(parent, name, O_RDONLY|syscall.O_DIRECTORY|syscall.O_NOFOLLOW|syscall.O_CLOEXEC, 0)
	if openErr == nil {
		f := File{&file{fd: poll.FD{Number: dir}, name: shownAs}}
		var children []string
		children, first = f.Readdirnames(-1)
		for _, child := range children {
			if err := removeTree(dir, child, shownAs+"/"+child); first == nil {
				first = err
			}
		}
		f.fd.Close()
		err = removeAt(parent, name)
	} else if err == syscall.ENOTEMPTY && openErr != syscall.ENOENT {
		return pathError("openfdat", shownAs, openErr)
	}
	if err == nil || err == syscall.ENOENT || openErr == syscall.ENOENT {
		return nil
	}
	if first == nil {
		first = pathError("unlinkat", shownAs, err)
	}
	return first
}
