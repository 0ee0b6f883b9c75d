package filepath

import (
	"io/fs"
	"os"
	"path"
)

// ErrBadPattern reports a malformed pattern.
var ErrBadPattern = path.ErrBadPattern

// SkipDir, returned during a walk, skips the directory just visited, or the rest of a file's.
var SkipDir error = fs.SkipDir

// SkipAll, returned during a walk, ends it without an error.
var SkipAll error = fs.SkipAll

// hostFS shows the system's files to package fs, under any names. It never follows a final link.
type hostFS struct{}

func (hostFS) Open(name string) (fs.File, error)          { return os.Open(name) }
func (hostFS) Stat(name string) (fs.FileInfo, error)      { return os.Lstat(name) }
func (hostFS) ReadDir(name string) ([]fs.DirEntry, error) { return os.ReadDir(name) }

// Match reports whether name matches a shell pattern; see path.Match.
func Match(pattern, name string) (matched bool, err error) { return path.Match(pattern, name) }

// Glob returns the names of the files that match a pattern. The only error is ErrBadPattern.
func Glob(pattern string) (matches []string, err error) { return fs.Glob(hostFS{}, pattern) }

// WalkDir calls fn for root and everything below it, in order of name. It follows no symbolic link.
func WalkDir(root string, fn fs.WalkDirFunc) error { return fs.WalkDir(hostFS{}, root, fn) }

// A WalkFunc visits a file. It is given an error if the file cannot be described, when info is nil,
// or if it is a directory that cannot be read.
type WalkFunc func(path string, info fs.FileInfo, err error) error

// Walk is like WalkDir, but describes every file in full, and reads a directory before visiting it.
func Walk(root string, fn WalkFunc) error {
	if err := visit(root, fn); err != SkipDir && err != SkipAll {
		return err
	}
	return nil
}

func visit(name string, fn WalkFunc) error {
	info, err := os.Lstat(name)
	if err == nil && !info.IsDir() {
		return fn(name, info, nil)
	}
	var children []fs.DirEntry
	if err == nil {
		children, err = os.ReadDir(name)
	}
	err = fn(name, info, err)
	for i := 0; err == nil && i < len(children); i++ {
		err = visit(Join(name, children[i].Name()), fn)
	}
	if err == SkipDir {
		return nil
	}
	return err
}
