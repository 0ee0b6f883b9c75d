// Package embed gives access to files that a //go:embed line has compiled into the program.
package embed

import (
	"errors"
	"io"
	"io/fs"
	"path"
	"slices"
	"strings"
	"time"
)

// An FS is a read-only tree of embedded files. The zero value is empty.
type FS struct {
	nodes *map[string]*node // By path. A pointer keeps FS comparable.
}

// A node is a file or a folder, and is its own fs.FileInfo and fs.DirEntry.
type node struct {
	name     string
	data     string
	folder   bool
	children []fs.DirEntry
}

func (n *node) Name() string               { return n.name }
func (n *node) Size() int64                { return int64(len(n.data)) }
func (n *node) ModTime() time.Time         { return time.Time{} }
func (n *node) IsDir() bool                { return n.folder }
func (n *node) Sys() any                   { return nil }
func (n *node) Type() fs.FileMode          { return n.Mode().Type() }
func (n *node) Info() (fs.FileInfo, error) { return n, nil }
func (n *node) String() string             { return fs.FormatFileInfo(n) }

func (n *node) Mode() fs.FileMode {
	if n.folder {
		return fs.ModeDir | 0o555
	}
	return 0o444
}

// Embedding is what the compiler turns a //go:embed line into. It takes each file's path and then its contents.
func (FS) Embedding(files ...string) FS {
	nodes := map[string]*node{".": {name: ".", folder: true}}
	var add func(name string, n *node)
	add = func(name string, n *node) {
		n.name, nodes[name] = path.Base(name), n
		parent := path.Dir(name)
		if nodes[parent] == nil {
			add(parent, &node{folder: true})
		}
		nodes[parent].children = append(nodes[parent].children, n)
	}
	for i := 0; i < len(files); i += 2 {
		add(files[i], &node{data: files[i+1]})
	}
	for _, n := range nodes {
		slices.SortFunc(n.children, func(a, b fs.DirEntry) int { return strings.Compare(a.Name(), b.Name()) })
	}
	return FS{&nodes}
}

func (f FS) find(name string) (*node, error) {
	if f.nodes == nil {
		f = f.Embedding()
	}
	if n := (*f.nodes)[name]; n != nil {
		return n, nil
	}
	return nil, &fs.PathError{Op: "open", Path: name, Err: fs.ErrNotExist}
}

// Open opens the named file or folder. A file can also seek and read at an offset.
func (f FS) Open(name string) (fs.File, error) {
	n, err := f.find(name)
	if err != nil {
		return nil, err
	}
	if n.folder {
		return &openFolder{handle{n}, name, slices.Clone(n.children)}, nil
	}
	return &openFile{handle{n}, strings.NewReader(n.data)}, nil
}

// ReadDir lists the named folder, sorted by name.
func (f FS) ReadDir(name string) ([]fs.DirEntry, error) {
	n, err := f.find(name)
	if err != nil {
		return nil, err
	}
	if !n.folder {
		return nil, &fs.PathError{Op: "read", Path: name, Err: errors.New("not a directory")}
	}
	return slices.Clone(n.children), nil
}

// ReadFile returns a copy of the named file's contents.
func (f FS) ReadFile(name string) ([]byte, error) {
	n, err := f.find(name)
	if err != nil {
		return nil, err
	}
	if n.folder {
		return nil, readOfFolder(name)
	}
	return []byte(n.data), nil
}

func readOfFolder(name string) error {
	return &fs.PathError{Op: "read", Path: name, Err: errors.New("is a directory")}
}

type handle struct{ node *node }

func (h handle) Stat() (fs.FileInfo, error) { return h.node, nil }
func (h handle) Close() error               { return nil }

type openFile struct {
	handle
	*strings.Reader
}

type openFolder struct {
	handle
	path   string
	unread []fs.DirEntry
}

func (f *openFolder) Read([]byte) (int, error) { return 0, readOfFolder(f.path) }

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
