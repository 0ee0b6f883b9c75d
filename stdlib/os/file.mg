// Package os gives access to files, the environment and processes.
package os

import (
	"errors"
	"internal/poll"
	"io"
	"runtime"
	"syscall"
	"time"
	"unsafe"
)

// A File is an open file. Its methods are safe for concurrent use. The collector closes a file that
// is no longer reachable.
type File struct {
	*file
}

type file struct {
	fd          poll.FD
	name        string
	appends     bool
	inRoot      bool // It was opened through a Root.
	nonblocking bool // This package set O_NONBLOCK, so Fd must clear it.
	directory   directoryReader
}

// The standard files.
var (
	Stdin  = &File{&file{fd: poll.FD{Number: 0}, name: "/dev/stdin"}}
	Stdout = &File{&file{fd: poll.FD{Number: 1}, name: "/dev/stdout"}}
	Stderr = &File{&file{fd: poll.FD{Number: 2}, name: "/dev/stderr"}}
)

// DevNull names the file that is always empty.
const DevNull = "/dev/null"

// Flags for OpenFile: one of the first three, and any of the rest.
const (
	O_RDONLY int = syscall.O_RDONLY
	O_WRONLY int = syscall.O_WRONLY
	O_RDWR   int = syscall.O_RDWR
	O_APPEND int = syscall.O_APPEND
	O_CREATE int = syscall.O_CREAT
	O_EXCL   int = syscall.O_EXCL
	O_SYNC   int = syscall.O_SYNC
	O_TRUNC  int = syscall.O_TRUNC
)

// Origins for Seek.
//
// Deprecated: use io.SeekStart, io.SeekCurrent and io.SeekEnd.
const (
	SEEK_SET int = iota
	SEEK_CUR
	SEEK_END
)

func adopt(fd int, name string, flags int) *File {
	f := &file{fd: poll.FD{Number: fd}, name: name, appends: flags&O_APPEND != 0}
	runtime.SetFinalizer(f, func(f *file) { f.fd.Close() })
	return &File{f}
}

// NewFile returns a File that owns the descriptor fd, or nil if fd is negative. Deadlines work if the
// descriptor is non-blocking.
func NewFile(fd uintptr, name string) *File {
	if int(fd) < 0 {
		return nil
	}
	flags, _, errno := syscall.RawSyscall(syscall.SYS_FCNTL, fd, syscall.F_GETFL, 0)
	if errno != 0 {
		flags = 0
	}
	f := adopt(int(fd), name, int(flags))
	if flags&syscall.O_NONBLOCK != 0 {
		f.fd.Register() // A file that the poller refuses is always ready.
	}
	return f
}

// socketFile serves package net. Its Fd makes the descriptor blocking, as a child process expects.
func socketFile(fd int, name string) *File {
	f := NewFile(uintptr(fd), name)
	f.nonblocking = true
	return f
}

// Open opens a file for reading.
func Open(name string) (*File, error) { return OpenFile(name, O_RDONLY, 0) }

// Create opens an empty file for reading and writing, making it if need be.
func Create(name string) (*File, error) { return OpenFile(name, O_RDWR|O_CREATE|O_TRUNC, 0o666) }

// OpenFile opens a file. If O_CREATE makes it, it gets the mode perm, less the umask.
func OpenFile(name string, flag int, perm FileMode) (*File, error) {
	fd, err := syscall.Open(name, flag|syscall.O_CLOEXEC, kernelMode(perm))
	if err != nil {
		return nil, pathError("open", name, err)
	}
	f := adopt(fd, name, flag)
	var status syscall.Stat_t
	if syscall.Fstat(fd, &status) == nil && fileMode(status.Mode)&(ModeNamedPipe|ModeCharDevice) != 0 {
		if f.fd.Register() == nil && flag&syscall.O_NONBLOCK == 0 {
			f.nonblocking = syscall.SetNonblock(fd, true) == nil
		}
	}
	return f, nil
}

// Pipe returns two files: what is written to w can be read from r.
func Pipe() (r *File, w *File, err error) {
	var ends [2]int
	if err := syscall.Pipe2(ends[:], syscall.O_CLOEXEC|syscall.O_NONBLOCK); err != nil {
		return nil, nil, NewSyscallError("pipe2", err)
	}
	r, w = NewFile(uintptr(ends[0]), "|0"), NewFile(uintptr(ends[1]), "|1")
	r.nonblocking, w.nonblocking = true, true
	return r, w, nil
}

// Name returns the name that the file was opened with.
func (f *File) Name() string { return f.name }

// Fd returns the descriptor, which is valid until f is closed or collected. It makes the descriptor
// blocking, so deadlines stop working.
func (f *File) Fd() uintptr {
	if f == nil || f.fd.IsClosed() {
		return ^uintptr(0)
	}
	if f.nonblocking {
		f.fd.SetBlocking()
	}
	return uintptr(f.fd.Number)
}

// wrap adds the operation and the file's name to an error other than io.EOF.
func (f *file) wrap(op string, err error) error {
	switch err {
	case io.EOF:
		return err
	case poll.ErrClosed:
		err = ErrClosed
	}
	return pathError(op, f.name, err)
}

// control makes a system call on the descriptor.
func (f *File) control(op string, call func(fd int) error) error {
	if f == nil {
		return ErrInvalid
	}
	return f.wrap(op, f.fd.Control(call))
}

// Close closes the file, and interrupts calls that wait for a pipe or a terminal.
func (f *File) Close() error {
	if f == nil || f.file == nil {
		return ErrInvalid
	}
	runtime.SetFinalizer(f.file, nil)
	return f.wrap("close", f.fd.Close())
}

// Read reads up to len(b) bytes. At the end of the file it returns io.EOF.
func (f *File) Read(b []byte) (n int, err error) {
	if f == nil {
		return 0, ErrInvalid
	}
	n, err = f.fd.Read(b)
	return n, f.wrap("read", err)
}

func mgo_signal_die(signal int32)

// Write writes all of b, or returns an error. A broken pipe on standard output or standard error
// ends the program by SIGPIPE, unless it handles that signal.
func (f *File) Write(b []byte) (n int, err error) {
	if f == nil {
		return 0, ErrInvalid
	}
	n, err = f.fd.Write(b)
	if err == syscall.EPIPE && (f.fd.Number == 1 || f.fd.Number == 2) {
		mgo_signal_die(int32(syscall.SIGPIPE))
	}
	return n, f.wrap("write", err)
}

// WriteString is Write for a string.
func (f *File) WriteString(s string) (n int, err error) {
	return f.Write(unsafe.Slice(unsafe.StringData(s), len(s)))
}

// transferAt repeats pread or pwrite until all of b is done.
func (f *File) transferAt(op string, b []byte, offset int64, call func(int, []byte, int64) (int, error)) (n int, err error) {
	if f != nil && offset < 0 {
		return 0, f.wrap(op+"at", errors.New("negative offset"))
	}
	err = f.control(op, func(fd int) error {
		for n < len(b) {
			count, err := call(fd, b[n:], offset+int64(n))
			if err != nil {
				return err
			} else if count == 0 {
				return io.EOF
			}
			n += count
		}
		return nil
	})
	return n, err
}

// ReadAt fills b from the offset off, or returns an error, which is io.EOF at the end of the file.
func (f *File) ReadAt(b []byte, off int64) (n int, err error) {
	return f.transferAt("read", b, off, syscall.Pread)
}

// WriteAt writes all of b at the offset off, or returns an error.
func (f *File) WriteAt(b []byte, off int64) (n int, err error) {
	if f != nil && f.appends {
		return 0, errors.New("os: invalid use of WriteAt on file opened with O_APPEND")
	}
	return f.transferAt("write", b, off, syscall.Pwrite)
}

// ReadFrom copies all of r to the file.
func (f *File) ReadFrom(r io.Reader) (n int64, err error) { return io.Copy(struct{ io.Writer }{f}, r) }

// WriteTo copies the rest of the file to w.
func (f *File) WriteTo(w io.Writer) (n int64, err error) { return io.Copy(w, struct{ io.Reader }{f}) }

// Seek sets where the next Read or Write starts, and returns that offset.
func (f *File) Seek(offset int64, whence int) (ret int64, err error) {
	err = f.control("seek", func(fd int) (err error) {
		f.directory.forget()
		ret, err = syscall.Seek(fd, offset, whence)
		return err
	})
	return max(ret, 0), err
}

// Sync waits until the file is on its disk.
func (f *File) Sync() error { return f.control("sync", syscall.Fsync) }

// Chdir makes the file, a directory, the working one.
func (f *File) Chdir() error { return f.control("chdir", syscall.Fchdir) }

// Truncate sets the file's size.
func (f *File) Truncate(size int64) error {
	return f.control("truncate", func(fd int) error { return syscall.Ftruncate(fd, size) })
}

// Chmod sets the file's permissions.
func (f *File) Chmod(mode FileMode) error {
	return f.control("chmod", func(fd int) error { return syscall.Fchmod(fd, kernelMode(mode)) })
}

// Chown sets the file's owner and group; -1 leaves either as it is.
func (f *File) Chown(uid, gid int) error {
	return f.control("chown", func(fd int) error { return syscall.Fchown(fd, uid, gid) })
}

func (f *File) setDeadline(t time.Time, first, last poll.Direction) error {
	if f == nil {
		return ErrInvalid
	}
	err := f.fd.SetDeadline(t, first, last)
	if err == poll.ErrClosed {
		return errors.New("use of closed file")
	}
	return err
}

// SetDeadline makes reads and writes fail with ErrDeadlineExceeded after t; the zero time means never.
// Ordinary files have no deadlines, and give ErrNoDeadline.
func (f *File) SetDeadline(t time.Time) error { return f.setDeadline(t, poll.Reading, poll.Writing) }

// SetReadDeadline is SetDeadline for reads alone.
func (f *File) SetReadDeadline(t time.Time) error {
	return f.setDeadline(t, poll.Reading, poll.Reading)
}

// SetWriteDeadline is SetDeadline for writes alone.
func (f *File) SetWriteDeadline(t time.Time) error {
	return f.setDeadline(t, poll.Writing, poll.Writing)
}

// SyscallConn gives access to the descriptor without making it blocking.
func (f *File) SyscallConn() (syscall.RawConn, error) {
	if f == nil {
		return nil, ErrInvalid
	}
	return poll.RawConn{FD: &f.fd, Wrap: f.wrap}, nil
}

// ReadFile returns the contents of a file.
func ReadFile(name string) ([]byte, error) { return readAndClose(Open(name)) }

func readAndClose(f *File, err error) ([]byte, error) {
	if err != nil {
		return nil, err
	}
	defer f.Close()
	size := 512 // Files in /proc claim to be empty, and some must be read in one piece.
	if info, err := f.Stat(); err == nil {
		size = max(size, int(info.Size())+1)
	}
	for data := make([]byte, 0, size); ; {
		if len(data) == cap(data) {
			data = append(data, 0)[:len(data)]
		}
		n, err := f.Read(data[len(data):cap(data)])
		if data = data[:len(data)+n]; err == io.EOF {
			return data, nil
		} else if err != nil {
			return data, err
		}
	}
}

// WriteFile replaces the contents of a file, making it with the mode perm if need be.
func WriteFile(name string, data []byte, perm FileMode) error {
	f, err := OpenFile(name, O_WRONLY|O_CREATE|O_TRUNC, perm)
	if err != nil {
		return err
	}
	_, err = f.Write(data)
	return f.closeAfter(err)
}

// closeAfter closes f, and returns err or else the error from closing.
func (f *File) closeAfter(err error) error {
	if closeErr := f.Close(); err == nil {
		return closeErr
	}
	return err
}
