package fs

import "path"

// A SubFS has its own way to give a subtree.
type SubFS interface {
	FS
	Sub(dir string) (FS, error)
}

// Sub returns the tree below dir. It does not stop a symbolic link from leading out of it.
func Sub(fsys FS, dir string) (FS, error) {
	if !ValidPath(dir) {
		return nil, &PathError{"sub", dir, ErrInvalid}
	}
	if dir == "." {
		return fsys, nil
	}
	if fsys, ok := fsys.(SubFS); ok {
		return fsys.Sub(dir)
	}
	return &subtree{fsys, dir}, nil
}

type subtree struct {
	parent FS
	dir    string
}

// below applies an operation to a name in the subtree, and keeps the subtree's own name out of errors.
func below[T any](s *subtree, op, name string, operation func(FS, string) (T, error)) (result T, err error) {
	if !ValidPath(name) {
		return result, &PathError{op, name, ErrInvalid}
	}
	full := path.Join(s.dir, name)
	result, err = operation(s.parent, full)
	if failure, ok := err.(*PathError); ok && failure.Path == full {
		failure.Path = name
	}
	return result, err
}

func (s *subtree) Open(name string) (File, error)          { return below(s, "open", name, FS.Open) }
func (s *subtree) ReadDir(name string) ([]DirEntry, error) { return below(s, "read", name, ReadDir) }
func (s *subtree) ReadFile(name string) ([]byte, error)    { return below(s, "read", name, ReadFile) }
func (s *subtree) ReadLink(name string) (string, error)    { return below(s, "readlink", name, ReadLink) }
func (s *subtree) Lstat(name string) (FileInfo, error)     { return below(s, "lstat", name, Lstat) }
