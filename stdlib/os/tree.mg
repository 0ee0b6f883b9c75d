package os

import (
	"errors"
	"io"
	"io/fs"
)

// DirFS returns the files below dir as an fs.FS. A symbolic link may lead out of it; see Root.
func DirFS(dir string) fs.FS { return dirFS(dir) }

type dirFS string

// within applies an operation to a name in the tree, and keeps the tree's own name out of errors.
func within[T any](dir dirFS, op, name string, operation func(string) (T, error)) (result T, err error) {
	if dir == "" {
		return result, pathError(op, name, errors.New("os: DirFS with empty root"))
	}
	if !fs.ValidPath(name) {
		return result, pathError(op, name, ErrInvalid)
	}
	result, err = operation(inDirectory(string(dir), name))
	if failure, ok := err.(*PathError); ok {
		failure.Path = name
	}
	return result, err
}

func (d dirFS) Open(name string) (fs.File, error)       { return asFile(within(d, "open", name, Open)) }
func (d dirFS) ReadFile(name string) ([]byte, error)    { return within(d, "readfile", name, ReadFile) }
func (d dirFS) ReadDir(name string) ([]DirEntry, error) { return within(d, "readdir", name, ReadDir) }
func (d dirFS) Stat(name string) (FileInfo, error)      { return within(d, "stat", name, Stat) }
func (d dirFS) Lstat(name string) (FileInfo, error)     { return within(d, "lstat", name, Lstat) }
func (d dirFS) ReadLink(name string) (string, error)    { return within(d, "readlink", name, Readlink) }

// CopyFS copies all of fsys into dir, making that if need be. It overwrites no file.
func CopyFS(dir string, fsys fs.FS) error {
	return fs.WalkDir(fsys, ".", func(name string, entry DirEntry, err error) error {
		target := inDirectory(dir, name)
		switch {
		case err != nil:
			return err
		case !fs.ValidPath(name):
		case entry.IsDir():
			return MkdirAll(target, 0o777)
		case entry.Type().IsRegular():
			return copyFile(target, fsys, name)
		case entry.Type() == ModeSymlink:
			link, err := fs.ReadLink(fsys, name)
			if err != nil {
				return err
			}
			return Symlink(link, target)
		}
		return pathError("CopyFS", name, ErrInvalid)
	})
}

func copyFile(target string, fsys fs.FS, name string) error {
	in, err := fsys.Open(name)
	if err != nil {
		return err
	}
	defer in.Close()
	info, err := in.Stat()
	if err != nil {
		return err
	}
	out, err := OpenFile(target, O_WRONLY|O_CREATE|O_EXCL, 0o666|info.Mode().Perm())
	if err != nil {
		return err
	}
	_, err = io.Copy(out, in)
	return out.closeAfter(pathError("Copy", target, err))
}
