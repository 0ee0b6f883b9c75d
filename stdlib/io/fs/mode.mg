package fs

import (
	"internal/oserror"
	"time"
)

// A FileMode is a file's type and permissions.
type FileMode uint32

// The bits of a FileMode above the permissions, in the order of the letters that String uses.
const (
	ModeDir FileMode = 1 << (31 - iota)
	ModeAppend
	ModeExclusive
	ModeTemporary
	ModeSymlink
	ModeDevice
	ModeNamedPipe
	ModeSocket
	ModeSetuid
	ModeSetgid
	ModeCharDevice
	ModeSticky
	ModeIrregular

	ModeType          = ModeDir | ModeSymlink | ModeNamedPipe | ModeSocket | ModeDevice | ModeCharDevice | ModeIrregular
	ModePerm FileMode = 0o777
)

// IsDir reports whether m is a directory's.
func (m FileMode) IsDir() bool { return m&ModeDir != 0 }

// IsRegular reports whether m is an ordinary file's.
func (m FileMode) IsRegular() bool { return m.Type() == 0 }

// Perm returns the permission bits.
func (m FileMode) Perm() FileMode { return m & ModePerm }

// Type returns the type bits.
func (m FileMode) Type() FileMode { return m & ModeType }

// String writes m in the manner of ls.
func (m FileMode) String() string {
	text := make([]byte, 0, 32)
	for i, letter := range "dalTLDpSugct?" {
		if m&(ModeDir>>i) != 0 {
			text = append(text, byte(letter))
		}
	}
	if len(text) == 0 {
		text = append(text, '-')
	}
	for i, letter := range "rwxrwxrwx" {
		if m&(0o400>>i) == 0 {
			letter = '-'
		}
		text = append(text, byte(letter))
	}
	return string(text)
}

// FormatFileInfo returns a line such as "-rw-r--r-- 100 1970-01-01 12:00:00 hello.go".
func FormatFileInfo(info FileInfo) string {
	return info.Mode().String() + " " + oserror.Decimal(int(info.Size())) + " " +
		info.ModTime().Format(time.DateTime) + " " + marked(info.Name(), info.IsDir())
}

// FormatDirEntry returns a line such as "d subdir/" or "- hello.go".
func FormatDirEntry(dir DirEntry) string {
	mode := dir.Type().String()
	return mode[:len(mode)-len("rwxrwxrwx")] + " " + marked(dir.Name(), dir.IsDir())
}

func marked(name string, isDir bool) string {
	if isDir {
		return name + "/"
	}
	return name
}
