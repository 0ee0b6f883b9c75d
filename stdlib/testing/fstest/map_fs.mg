// Package fstest helps to test file systems and the code that uses them.
package fstest

import (
	"bytes"
	"io"
	"io/fs"
	"path"
	"slices"
	"strings"
	"time"
)

// maxLinks ends a chain of symbolic links that goes round.
const maxLinks = 255

// A MapFS is a file system in memory, by path. Folders that it does not list are implied by their files.
type MapFS map[string]*MapFile

// A MapFile is one file of a MapFS. The Data of a symbolic link is its target.
type MapFile struct {
	Data    []byte
	Mode    fs.FileMode
	ModTime time.Time
	Sys     any
}

var impliedFolder = MapFile{Mode: fs.ModeDir | 0o555}

// lookup finds a path that has no links on the way.
func (fsys MapFS) lookup(name string) *MapFile {
	if file := fsys[name]; file != nil {
		return file
	}
	if name == "." || len(fsys.children(name)) > 0 {
		return &impliedFolder
	}
	return nil
}

func (fsys MapFS) children(folder string) []string {
	var names []string
	for name := range fsys {
		if rest, ok := strings.CutPrefix(name, folder+"/"); (ok || folder == ".") && name != "." {
			first, _, _ := strings.Cut(rest, "/")
			names = append(names, first)
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// resolve follows the links in a path, and one at its end if followLast is set.
func (fsys MapFS) resolve(op, name string, followLast bool) (string, *MapFile, error) {
	done, rest := ".", name
	for links := 0; fs.ValidPath(rest) && links < maxLinks; {
		element, after, more := strings.Cut(rest, "/")
		next := path.Join(done, element)
		file := fsys.lookup(next)
		switch {
		case file == nil:
			rest = ""
		case file.Mode&fs.ModeSymlink != 0 && (more || followLast):
			if target := string(file.Data); path.IsAbs(target) {
				rest = ""
			} else {
				done, rest = ".", path.Join(done, target, after)
			}
			links++
		case more:
			done, rest = next, after
		default:
			return next, file, nil
		}
	}
	return "", nil, &fs.PathError{Op: op, Path: name, Err: fs.ErrNotExist}
}

// Open opens the named file, following symbolic links.
func (fsys MapFS) Open(name string) (fs.File, error) {
	resolved, file, err := fsys.resolve("open", name, true)
	if err != nil {
		return nil, err
	}
	base := handle{name, info{path.Base(name), file}}
	if !file.Mode.IsDir() {
		return &openFile{base, bytes.NewReader(file.Data)}, nil
	}
	folder := &openFolder{handle: base}
	for _, child := range fsys.children(resolved) {
		folder.unread = append(folder.unread, &info{child, fsys.lookup(path.Join(resolved, child))})
	}
	return folder, nil
}

// Lstat describes the named file, without following a link at the end of its path.
func (fsys MapFS) Lstat(name string) (fs.FileInfo, error) {
	_, file, err := fsys.resolve("lstat", name, false)
	if err != nil {
		return nil, err
	}
	return &info{path.Base(name), file}, nil
}

// ReadLink returns the target of a symbolic link.
func (fsys MapFS) ReadLink(name string) (string, error) {
	_, file, err := fsys.resolve("readlink", name, false)
	if err != nil {
		return "", err
	}
	if file.Mode&fs.ModeSymlink == 0 {
		return "", &fs.PathError{Op: "readlink", Path: name, Err: fs.ErrInvalid}
	}
	return string(file.Data), nil
}

// basic hides the methods below from package fs, whose functions would only call them back.
type basic struct{ fs.ReadLinkFS }

// ReadFile returns a copy of the named file's contents.
func (fsys MapFS) ReadFile(name string) ([]byte, error) { return fs.ReadFile(basic{fsys}, name) }

// Stat describes the named file.
func (fsys MapFS) Stat(name string) (fs.FileInfo, error) { return fs.Stat(basic{fsys}, name) }

// ReadDir lists the named folder, sorted by name.
func (fsys MapFS) ReadDir(name string) ([]fs.DirEntry, error) { return fs.ReadDir(basic{fsys}, name) }

// Glob returns the paths that match pattern.
func (fsys MapFS) Glob(pattern string) ([]string, error) { return fs.Glob(basic{fsys}, pattern) }

// Sub returns the file system below dir.
func (fsys MapFS) Sub(dir string) (fs.FS, error) { return fs.Sub(basic{fsys}, dir) }

// info is both a fs.FileInfo and a fs.DirEntry.
type info struct {
	name string
	file *MapFile
}

func (i *info) Name() string               { return i.name }
func (i *info) Size() int64                { return int64(len(i.file.Data)) }
func (i *info) Mode() fs.FileMode          { return i.file.Mode }
func (i *info) Type() fs.FileMode          { return i.file.Mode.Type() }
func (i *info) ModTime() time.Time         { return i.file.ModTime }
func (i *info) IsDir() bool                { return i.file.Mode.IsDir() }
func (i *info) Sys() any                   { return i.file.Sys }
func (i *info) Info() (fs.FileInfo, error) { return i, nil }
func (i *info) String() string             { return fs.FormatFileInfo(i) }

type handle struct {
	path string
	info info
}

func (h *handle) Stat() (fs.FileInfo, error) { return &h.info, nil }
func (h *handle) Close() error               { return nil }

type openFile struct {
	handle
	*bytes.Reader
}

type openFolder struct {
	handle
	unread []fs.DirEntry
}

func (f *openFolder) Read([]byte) (int, error) {
	return 0, &fs.PathError{Op: "read", Path: f.path, Err: fs.ErrInvalid}
}

func (f *openFolder) ReadDir(count int) ([]fs.DirEntry, error) {
	if count > 0 && len(f.unread) == 0 {
		return nil, io.EOF
	}
	if count <= 0 || count > len(f.unread) {
		count = len(f.unread)
	}
	entries := f.unread[:count:count]
	f.unread = f.unread[count:]
	return entries, nil
}
