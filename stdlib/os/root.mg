package os

import (
	"errors"
	"internal/oserror"
	"io/fs"
	"path"
	"syscall"
	"time"
)

// A Root gives access to the files below one directory and no others. A name or a symbolic link that
// is absolute, or that leads out through "..", is refused. It needs /proc.
type Root struct {
	dir *File
}

var errEscapes = errors.New("path escapes from parent")

// OpenRoot opens a directory as a Root.
func OpenRoot(name string) (*Root, error) { return asRoot(OpenFile(name, syscall.O_DIRECTORY, 0)) }

func asRoot(dir *File, err error) (*Root, error) {
	if err != nil {
		return nil, err
	}
	return &Root{dir}, nil
}

// OpenInRoot opens name for reading, provided that it lies below dir.
func OpenInRoot(dir, name string) (*File, error) {
	r, err := OpenRoot(dir)
	if err != nil {
		return nil, err
	}
	defer r.Close()
	return r.Open(name)
}

// Name returns the name that the root was opened with.
func (r *Root) Name() string { return r.dir.name }

// Close closes the root.
func (r *Root) Close() error {
	r.dir.Close()
	return nil
}

// These say whether a name's last element, if it is a symbolic link, stands for its target.
const (
	followLink = true
	keepLink   = false
)

// resolve walks to the directory that holds name, opening each step and reading each link itself.
// It calls use with a path that reaches the file through that open directory.
func (r *Root) resolve(name string, follow bool, use func(resolved string) error) error {
	if r.dir.fd.Acquire() != nil {
		return ErrClosed
	}
	defer r.dir.fd.Release()
	steps := []int{r.dir.fd.Number}
	defer func() {
		for _, fd := range steps[1:] {
			syscall.Close(fd)
		}
	}()
	if name == "" {
		return syscall.ENOENT
	}
	for links := 0; !path.IsAbs(name); {
		element, rest := cutElement(name)
		here := steps[len(steps)-1]
		if element == ".." {
			if len(steps) == 1 {
				break
			}
			syscall.Close(here)
			steps, name = steps[:len(steps)-1], "."+name[len(element):]
			continue
		}
		resolved := "/proc/self/fd/" + oserror.Decimal(here) + "/" + element
		target, err := Readlink(resolved)
		switch {
		case err == nil && (follow || rest != ""):
			if links++; links > 40 {
				return syscall.ELOOP
			}
			name = target + name[len(element):]
		case rest == "":
			// The kernel is not shown a final slash, since that would make it follow a link.
			if name[len(name)-1] == '/' {
				if info, err := Lstat(resolved); err == nil && !info.IsDir() {
					return syscall.ENOTDIR
				}
			}
			return cause(use(resolved))
		case element == ".":
			name = rest
		default:
			next, err := syscall.Openat(here, element, syscall.O_PATH|syscall.O_DIRECTORY|syscall.O_NOFOLLOW|syscall.O_CLOEXEC, 0)
			if err != nil {
				return err
			}
			steps, name = append(steps, next), rest
		}
	}
	return errEscapes
}

// cutElement splits name at its first run of separators.
func cutElement(name string) (element, rest string) {
	for i := range len(name) {
		if name[i] != '/' && element != "" {
			return element, name[i:]
		} else if name[i] == '/' && element == "" {
			element = name[:i]
		}
	}
	return trimSeparators(name), ""
}

func (r *Root) apply(op, name string, follow bool, use func(resolved string) error) error {
	return pathError(op, name, r.resolve(name, follow, use))
}

func (r *Root) applyToPair(op, oldname, newname string, use func(from, to string) error) error {
	return linkError(op, oldname, newname, r.resolve(oldname, keepLink, func(from string) error {
		return r.resolve(newname, keepLink, func(to string) error { return use(from, to) })
	}))
}

// OpenFile is the function OpenFile, within the root.
func (r *Root) OpenFile(name string, flag int, perm FileMode) (f *File, err error) {
	err = r.apply("openat", name, flag&(O_EXCL|syscall.O_NOFOLLOW) == 0, func(resolved string) (err error) {
		if flag&O_CREATE != 0 && name[len(name)-1] == '/' {
			return syscall.EISDIR
		}
		if f, err = OpenFile(resolved, flag|syscall.O_NOFOLLOW, perm); err == nil {
			f.name, f.inRoot = inDirectory(r.Name(), name), true
		}
		return err
	})
	return f, err
}

// Open is the function Open, within the root.
func (r *Root) Open(name string) (*File, error) { return r.OpenFile(name, O_RDONLY, 0) }

// Create is the function Create, within the root.
func (r *Root) Create(name string) (*File, error) {
	return r.OpenFile(name, O_RDWR|O_CREATE|O_TRUNC, 0o666)
}

// OpenRoot is the function OpenRoot, within the root.
func (r *Root) OpenRoot(name string) (*Root, error) {
	return asRoot(r.OpenFile(name, syscall.O_DIRECTORY, 0))
}

// ReadFile is the function ReadFile, within the root.
func (r *Root) ReadFile(name string) ([]byte, error) { return readAndClose(r.Open(name)) }

// WriteFile is the function WriteFile, within the root.
func (r *Root) WriteFile(name string, data []byte, perm FileMode) error {
	f, err := r.OpenFile(name, O_WRONLY|O_CREATE|O_TRUNC, perm)
	if err != nil {
		return err
	}
	_, err = f.Write(data)
	return f.closeAfter(err)
}

func (r *Root) stat(name string, follow bool) (FileInfo, error) {
	s := &fileStat{name: name}
	return s.unless(r.apply("statat", name, follow, func(resolved string) error { return syscall.Lstat(resolved, &s.status) }))
}

// Stat is the function Stat, within the root.
func (r *Root) Stat(name string) (FileInfo, error) { return r.stat(name, followLink) }

// Lstat is the function Lstat, within the root.
func (r *Root) Lstat(name string) (FileInfo, error) { return r.stat(name, keepLink) }

// Readlink is the function Readlink, within the root.
func (r *Root) Readlink(name string) (target string, err error) {
	err = r.apply("readlinkat", name, keepLink, func(resolved string) (err error) {
		target, err = Readlink(resolved)
		return err
	})
	return target, err
}

// Mkdir is the function Mkdir, within the root.
func (r *Root) Mkdir(name string, perm FileMode) error {
	return r.apply("mkdirat", name, keepLink, func(resolved string) error { return Mkdir(resolved, perm) })
}

// MkdirAll is the function MkdirAll, within the root.
func (r *Root) MkdirAll(name string, perm FileMode) error {
	return makeDirectories(name, perm, r.Stat, r.Mkdir)
}

// Remove is the function Remove, within the root.
func (r *Root) Remove(name string) error { return r.apply("removeat", name, keepLink, Remove) }

// RemoveAll is the function RemoveAll, within the root.
func (r *Root) RemoveAll(name string) error {
	if err := r.apply("RemoveAll", name, keepLink, RemoveAll); !IsNotExist(err) {
		return err
	}
	return nil
}

// Chmod is the function Chmod, within the root.
func (r *Root) Chmod(name string, mode FileMode) error {
	return r.apply("chmodat", name, followLink, func(resolved string) error { return Chmod(resolved, mode) })
}

// Chown is the function Chown, within the root.
func (r *Root) Chown(name string, uid, gid int) error {
	return r.apply("chownat", name, followLink, func(resolved string) error { return Lchown(resolved, uid, gid) })
}

// Lchown is the function Lchown, within the root.
func (r *Root) Lchown(name string, uid, gid int) error {
	return r.apply("lchownat", name, keepLink, func(resolved string) error { return Lchown(resolved, uid, gid) })
}

// Chtimes is the function Chtimes, within the root.
func (r *Root) Chtimes(name string, atime time.Time, mtime time.Time) error {
	return r.apply("chtimesat", name, followLink, func(resolved string) error { return Chtimes(resolved, atime, mtime) })
}

// Rename is the function Rename, within the root.
func (r *Root) Rename(oldname, newname string) error {
	return r.applyToPair("renameat", oldname, newname, Rename)
}

// Link is the function Link, within the root.
func (r *Root) Link(oldname, newname string) error {
	return r.applyToPair("linkat", oldname, newname, Link)
}

// Symlink is the function Symlink, within the root. The link's target is not checked.
func (r *Root) Symlink(oldname, newname string) error {
	return linkError("symlinkat", oldname, newname, r.resolve(newname, keepLink, func(resolved string) error {
		return Symlink(oldname, resolved)
	}))
}

// FS returns the root's files as an fs.FS.
func (r *Root) FS() fs.FS { return rootFS{r} }

type rootFS struct{ root *Root }

func ifValid[T any](op, name string, operation func(string) (T, error)) (none T, err error) {
	if !fs.ValidPath(name) {
		return none, pathError(op, name, ErrInvalid)
	}
	return operation(name)
}

func (r rootFS) Open(name string) (fs.File, error)   { return asFile(ifValid("open", name, r.root.Open)) }
func (r rootFS) Stat(name string) (FileInfo, error)  { return ifValid("stat", name, r.root.Stat) }
func (r rootFS) Lstat(name string) (FileInfo, error) { return ifValid("lstat", name, r.root.Lstat) }
func (r rootFS) ReadLink(name string) (string, error) {
	return ifValid("readlink", name, r.root.Readlink)
}
