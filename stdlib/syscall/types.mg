package syscall

// The structures of Linux on x86-64, under Go's names.

// PathMax is the most bytes in a path, with its final zero.
const PathMax = 4096

// Timespec is struct timespec.
type Timespec struct{ Sec, Nsec int64 }

// Unix returns the seconds and nanoseconds.
func (ts *Timespec) Unix() (sec int64, nsec int64) { return ts.Sec, ts.Nsec }

// Nano returns the time in nanoseconds.
func (ts *Timespec) Nano() int64 { return ts.Sec*1e9 + ts.Nsec }

// TimespecToNsec returns the time in nanoseconds.
func TimespecToNsec(ts Timespec) int64 { return ts.Nano() }

// NsecToTimespec converts nanoseconds.
func NsecToTimespec(nsec int64) Timespec {
	if nsec%1e9 < 0 {
		return Timespec{nsec/1e9 - 1, nsec%1e9 + 1e9}
	}
	return Timespec{nsec / 1e9, nsec % 1e9}
}

// Timeval is struct timeval.
type Timeval struct{ Sec, Usec int64 }

// Unix returns the seconds and nanoseconds.
func (tv *Timeval) Unix() (sec int64, nsec int64) { return tv.Sec, tv.Usec * 1e3 }

// Nano returns the time in nanoseconds.
func (tv *Timeval) Nano() int64 { return tv.Sec*1e9 + tv.Usec*1e3 }

// TimevalToNsec returns the time in nanoseconds.
func TimevalToNsec(tv Timeval) int64 { return tv.Nano() }

// NsecToTimeval converts nanoseconds, rounding up.
func NsecToTimeval(nsec int64) Timeval {
	ts := NsecToTimespec(nsec + 999)
	return Timeval{ts.Sec, ts.Nsec / 1e3}
}

// Stat_t is struct stat.
type Stat_t struct {
	Dev, Ino, Nlink       uint64
	Mode, Uid, Gid        uint32
	X__pad0               int32
	Rdev                  uint64
	Size, Blksize, Blocks int64
	Atim, Mtim, Ctim      Timespec
	X__unused             [3]int64
}

// Fsid identifies a file system.
type Fsid struct{ X__val [2]int32 }

// Statfs_t is struct statfs.
type Statfs_t struct {
	Type, Bsize                         int64
	Blocks, Bfree, Bavail, Files, Ffree uint64
	Fsid                                Fsid
	Namelen, Frsize, Flags              int64
	Spare                               [4]int64
}

// Dirent is struct linux_dirent64.
type Dirent struct {
	Ino       uint64
	Off       int64
	Reclen    uint16
	Type      uint8
	Name      [256]int8
	Pad_cgo_0 [5]byte
}

// Flock_t is struct flock.
type Flock_t struct {
	Type, Whence int16
	Pad_cgo_0    [4]byte
	Start, Len   int64
	Pid          int32
	Pad_cgo_1    [4]byte
}

// Rlimit is struct rlimit.
type Rlimit struct{ Cur, Max uint64 }

// Rusage is struct rusage.
type Rusage struct {
	Utime, Stime                                Timeval
	Maxrss, Ixrss, Idrss, Isrss, Minflt, Majflt int64
	Nswap, Inblock, Oublock, Msgsnd, Msgrcv     int64
	Nsignals, Nvcsw, Nivcsw                     int64
}

// Utsname is struct utsname.
type Utsname struct{ Sysname, Nodename, Release, Version, Machine, Domainname [65]int8 }

// Sysinfo_t is struct sysinfo.
type Sysinfo_t struct {
	Uptime                                                       int64
	Loads                                                        [3]uint64
	Totalram, Freeram, Sharedram, Bufferram, Totalswap, Freeswap uint64
	Procs, Pad                                                   uint16
	Pad_cgo_0                                                    [4]byte
	Totalhigh, Freehigh                                          uint64
	Unit                                                         uint32
	X_f                                                          [0]byte
	Pad_cgo_1                                                    [4]byte
}

// Termios is struct termios.
type Termios struct {
	Iflag, Oflag, Cflag, Lflag uint32
	Line                       uint8
	Cc                         [32]uint8
	Pad_cgo_0                  [3]byte
	Ispeed, Ospeed             uint32
}

// FdSet is fd_set.
type FdSet struct{ Bits [16]int64 }

// EpollEvent is struct epoll_event.
type EpollEvent struct {
	Events  uint32
	Fd, Pad int32
}

// InotifyEvent is struct inotify_event.
type InotifyEvent struct {
	Wd                int32
	Mask, Cookie, Len uint32
	Name              [0]uint8
}

// Iovec is struct iovec.
type Iovec struct {
	Base *byte
	Len  uint64
}

// SetLen sets Len.
func (iov *Iovec) SetLen(length int) { iov.Len = uint64(length) }

// Msghdr is struct msghdr.
type Msghdr struct {
	Name       *byte
	Namelen    uint32
	Pad_cgo_0  [4]byte
	Iov        *Iovec
	Iovlen     uint64
	Control    *byte
	Controllen uint64
	Flags      int32
	Pad_cgo_1  [4]byte
}

// SetControllen sets Controllen.
func (msghdr *Msghdr) SetControllen(length int) { msghdr.Controllen = uint64(length) }

// Cmsghdr is struct cmsghdr.
type Cmsghdr struct {
	Len         uint64
	Level, Type int32
}

// SetLen sets Len.
func (cmsg *Cmsghdr) SetLen(length int) { cmsg.Len = uint64(length) }

// Linger is struct linger.
type Linger struct{ Onoff, Linger int32 }

// Ucred is struct ucred.
type Ucred struct {
	Pid      int32
	Uid, Gid uint32
}

// RawSockaddr is struct sockaddr.
type RawSockaddr struct {
	Family uint16
	Data   [14]int8
}

// RawSockaddrAny has room for any socket address.
type RawSockaddrAny struct {
	Addr RawSockaddr
	Pad  [96]int8
}

// RawSockaddrInet4 is struct sockaddr_in.
type RawSockaddrInet4 struct {
	Family, Port uint16
	Addr         [4]byte
	Zero         [8]uint8
}

// RawSockaddrInet6 is struct sockaddr_in6.
type RawSockaddrInet6 struct {
	Family, Port uint16
	Flowinfo     uint32
	Addr         [16]byte
	Scope_id     uint32
}

// RawSockaddrUnix is struct sockaddr_un.
type RawSockaddrUnix struct {
	Family uint16
	Path   [108]int8
}

// The sizes of some of these structures.
const (
	SizeofSockaddrInet4 = 16
	SizeofSockaddrInet6 = 28
	SizeofSockaddrAny   = 112
	SizeofSockaddrUnix  = 110
	SizeofLinger        = 8
	SizeofMsghdr        = 56
	SizeofCmsghdr       = 16
	SizeofUcred         = 12
	SizeofInotifyEvent  = 16
)
