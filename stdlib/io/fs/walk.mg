package fs

import (
	"errors"
	"path"
)

// SkipDir, returned by a WalkDirFunc, skips the directory it was given, or the rest of a file's.
var SkipDir = errors.New("skip this directory")

// SkipAll, returned by a WalkDirFunc, ends the walk without an error.
var SkipAll = errors.New("skip everything and stop the walk")

// A WalkDirFunc visits a file. It is given an error if the root cannot be found, when d is nil, and
// in a second call for a directory that cannot be read.
type WalkDirFunc func(path string, d DirEntry, err error) error

// WalkDir calls fn for root and everything below it, in order of name. It follows no link but root.
func WalkDir(fsys FS, root string, fn WalkDirFunc) error {
	info, err := Stat(fsys, root)
	if err != nil {
		err = fn(root, nil, err)
	} else {
		err = visit(fsys, root, infoEntry{info}, fn)
	}
	if err == SkipDir || err == SkipAll {
		return nil
	}
	return err
}

func visit(fsys FS, name string, entry DirEntry, fn WalkDirFunc) error {
	err := fn(name, entry, nil)
	if !entry.IsDir() {
		return err
	}
	var children []DirEntry
	if err == nil {
		if children, err = ReadDir(fsys, name); err != nil {
			err = fn(name, entry, err)
		}
	}
	for i := 0; err == nil && i < len(children); i++ {
		err = visit(fsys, path.Join(name, children[i].Name()), children[i], fn)
	}
	if err == SkipDir {
		return nil
	}
	return err
}

// A GlobFS has its own way to match names.
type GlobFS interface {
	FS
	Glob(pattern string) ([]string, error)
}

// Glob returns the names of the files that match a pattern of path.Match. It ignores directories that
// it cannot read; the only error is path.ErrBadPattern.
func Glob(fsys FS, pattern string) (matches []string, err error) {
	if fsys, ok := fsys.(GlobFS); ok {
		return fsys.Glob(pattern)
	}
	if _, err := path.Match(pattern, ""); err != nil {
		return nil, err
	}
	if !hasWildcard(pattern) {
		if _, err := Stat(fsys, pattern); err != nil {
			return nil, nil
		}
		return []string{pattern}, nil
	}
	const longest = 1 << 16 // It bounds the recursion.
	if len(pattern) > longest {
		return nil, path.ErrBadPattern
	}
	dir, file := path.Split(pattern)
	dirs := []string{"."}
	if len(dir) > 1 {
		dir = dir[:len(dir)-1]
	}
	if hasWildcard(dir) {
		if dirs, err = Glob(fsys, dir); err != nil {
			return nil, err
		}
	} else if dir != "" {
		dirs[0] = dir
	}
	for _, dir := range dirs {
		entries, _ := ReadDir(fsys, dir)
		for _, entry := range entries {
			if matched, err := path.Match(file, entry.Name()); err != nil {
				return nil, err
			} else if matched {
				matches = append(matches, path.Join(dir, entry.Name()))
			}
		}
	}
	return matches, nil
}

func hasWildcard(pattern string) bool {
	for _, c := range pattern {
		if c == '*' || c == '?' || c == '[' || c == '\\' {
			return true
		}
	}
	return false
}
