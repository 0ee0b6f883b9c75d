package os

import (
	"io/fs"
	"path"
	"syscall"
	"time"
)

// A FileInfo describes a file.
type FileInfo = fs.FileInfo

// A FileMode is a file's type and permissions.
type FileMode = fs.FileMode

// The bits of a FileMode.
const (
	ModeDir        = fs.ModeDir
	ModeAppend     = fs.ModeAppend
	ModeExclusive  = fs.ModeExclusive
	ModeTemporary  = fs.ModeTemporary
	ModeSymlink    = fs.ModeSymlink
	ModeDevice     = fs.ModeDevice
	ModeNamedPipe  = fs.ModeNamedPipe
	ModeSocket     = fs.ModeSocket
	ModeSetuid     = fs.ModeSetuid
	ModeSetgid     = fs.ModeSetgid
	ModeCharDevice = fs.ModeCharDevice
	ModeSticky     = fs.ModeSticky
	ModeIrregular  = fs.ModeIrregular
	ModeType       = fs.ModeType
	ModePerm       = fs.ModePerm
)

// fileTypes is indexed by a directory entry's type, which is also the top four bits of a kernel mode.
var fileTypes = [16]FileMode{
	syscall.DT_FIFO: ModeNamedPipe,
	syscall.DT_CHR:  ModeDevice | ModeCharDevice,
	syscall.DT_DIR:  ModeDir,
	syscall.DT_BLK:  ModeDevice,
	syscall.DT_LNK:  ModeSymlink,
	syscall.DT_SOCK: ModeSocket,
}

// specialModes are the three bits above a kernel mode's permissions, from the lowest.
var specialModes = [...]FileMode{ModeSticky, ModeSetgid, ModeSetuid}

func fileMode(kernel uint32) FileMode {
	mode := FileMode(kernel).Perm() | fileTypes[kernel>>12&15]
	for i, special := range specialModes {
		if kernel&(syscall.S_ISVTX<<i) != 0 {
			mode |= special
		}
	}
	return mode
}

func kernelMode(mode FileMode) uint32 {
	kernel := uint32(mode.Perm())
	for i, special := range specialModes {
		if mode&special != 0 {
			kernel |= syscall.S_ISVTX << i
		}
	}
	return kernel
}

type fileStat struct {
	name   string
	status syscall.Stat_t
}

func (s *fileStat) Name() string       { return path.Base(s.name) }
func (s *fileStat) Size() int64        { return s.status.Size }
func (s *fileStat) Mode() FileMode     { return fileMode(s.status.Mode) }
func (s *fileStat) ModTime() time.Time { return time.Unix(s.status.Mtim.Unix()) }
func (s *fileStat) IsDir() bool        { return s.Mode().IsDir() }
func (s *fileStat) Sys() any           { return &s.status }

func (s *fileStat) unless(err error) (FileInfo, error) {
	if err != nil {
		return nil, err
	}
	return s, nil
}

// Stat describes a file.
func Stat(name string) (FileInfo, error) {
	s := &fileStat{name: name}
	return s.unless(pathError("stat", name, syscall.Stat(name, &s.status)))
}

// Lstat is like Stat, but describes a symbolic link itself.
func Lstat(name string) (FileInfo, error) {
	s := &fileStat{name: name}
	return s.unless(pathError("lstat", name, syscall.Lstat(name, &s.status)))
}

// Stat describes the file.
func (f *File) Stat() (FileInfo, error) {
	s := new(fileStat)
	return s.unless(f.control("stat", func(fd int) error {
		s.name = f.name
		return syscall.Fstat(fd, &s.status)
	}))
}

// SameFile reports whether two results of this package's Stat describe one file.
func SameFile(fi1, fi2 FileInfo) bool {
	a, _ := fi1.(*fileStat)
	b, _ := fi2.(*fileStat)
	return a != nil && b != nil && a.status.Dev == b.status.Dev && a.status.Ino == b.status.Ino
}
