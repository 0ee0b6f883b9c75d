package os

import (
	"io"
	"io/fs"
	"sync"
	"syscall"
	"unsafe"
)

// A DirEntry is a name in a directory.
type DirEntry = fs.DirEntry

type dirEntry struct {
	parent, name string
	kind         FileMode
	info         FileInfo // if it was read with the directory
}

func (e *dirEntry) Name() string   { return e.name }
func (e *dirEntry) IsDir() bool    { return e.kind.IsDir() }
func (e *dirEntry) Type() FileMode { return e.kind }
func (e *dirEntry) String() string { return fs.FormatDirEntry(e) }

func (e *dirEntry) Info() (FileInfo, error) {
	if e.info != nil {
		return e.info, nil
	}
	return Lstat(e.parent + "/" + e.name)
}

//mgo:link syscall.lstatAt
func lstatAt(directory int, path string, stat *syscall.Stat_t) error

// A directoryReader holds the records that the kernel has given and the program has not yet taken.
type directoryReader struct {
	mu             sync.Mutex
	buffer, unread []byte
}

func (d *directoryReader) forget() {
	d.mu.Lock()
	d.unread = nil
	d.mu.Unlock()
}

// next returns a name other than "." and "..", with its DT_ type, or io.EOF.
func (d *directoryReader) next(fd int) (name string, kind uint8, err error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	for name == "" || name == "." || name == ".." {
		if len(d.unread) == 0 {
			if d.buffer == nil {
				d.buffer = make([]byte, 8192)
			}
			n, err := syscall.Getdents(fd, d.buffer)
			if err != nil {
				return "", 0, err
			} else if n == 0 {
				return "", 0, io.EOF
			}
			d.unread = d.buffer[:n]
		}
		record := (*syscall.Dirent)(unsafe.Pointer(&d.unread[0]))
		name, kind = untilZero(d.unread[unsafe.Offsetof(record.Name):record.Reclen]), record.Type
		d.unread = d.unread[record.Reclen:]
	}
	return name, kind, nil
}

func untilZero(b []byte) string {
	n := 0
	for n < len(b) && b[n] != 0 {
		n++
	}
	return string(b[:n])
}

// ReadDir returns up to n more entries of a directory, in the system's order, and io.EOF at the end.
// If n is not positive it returns all the rest.
func (f *File) ReadDir(n int) ([]DirEntry, error) { return f.readEntries(n, f.inRoot) }

// readEntries with describe set does not depend on the directory's name, which may lead elsewhere by now.
func (f *File) readEntries(n int, describe bool) ([]DirEntry, error) {
	entries := []DirEntry{}
	err := f.control("readdirent", func(fd int) error {
		for n <= 0 || len(entries) < n {
			name, kind, err := f.directory.next(fd)
			if err != nil {
				return err
			}
			entry := &dirEntry{f.name, name, fileTypes[kind&15], nil}
			if describe || kind == syscall.DT_UNKNOWN { // Some file systems keep no type in a directory.
				info := &fileStat{name: name}
				if err := lstatAt(fd, name, &info.status); err == syscall.ENOENT {
					continue
				} else if err != nil {
					return err
				}
				entry.info, entry.kind = info, info.Mode().Type()
			}
			entries = append(entries, entry)
		}
		return nil
	})
	if err == io.EOF && (n <= 0 || len(entries) > 0) {
		err = nil
	}
	return entries, err
}

// Readdirnames is like ReadDir, but gives only names.
func (f *File) Readdirnames(n int) (names []string, err error) {
	entries, err := f.readEntries(n, false)
	names = make([]string, len(entries))
	for i, entry := range entries {
		names[i] = entry.Name()
	}
	return names, err
}

// Readdir is like ReadDir, but describes each file in full.
func (f *File) Readdir(n int) ([]FileInfo, error) {
	entries, err := f.readEntries(n, true)
	infos := make([]FileInfo, len(entries))
	for i, entry := range entries {
		infos[i] = entry.(*dirEntry).info
	}
	return infos, err
}

// directories lets package fs, which knows how to sort entries, open a directory by any name.
type directories struct{}

func (directories) Open(name string) (fs.File, error) {
	return asFile(OpenFile(name, O_RDONLY|syscall.O_DIRECTORY, 0))
}

func asFile(f *File, err error) (fs.File, error) {
	if err != nil {
		return nil, err
	}
	return f, nil
}

// ReadDir returns the entries of a directory, in order of name.
func ReadDir(name string) ([]DirEntry, error) { return fs.ReadDir(directories{}, name) }
