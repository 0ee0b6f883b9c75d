package os

import (
	"errors"
	"internal/oserror"
)

func mgo_random() uint64

// TempDir returns the directory for temporary files.
func TempDir() string {
	if dir := Getenv("TMPDIR"); dir != "" {
		return dir
	}
	return "/tmp"
}

// CreateTemp makes and opens a new file in dir, or in TempDir if that is "". Its name is pattern with a
// random number in place of the last "*", or else at the end.
func CreateTemp(dir, pattern string) (f *File, err error) {
	_, err = makeUnique("createtemp", dir, pattern, func(name string) (err error) {
		f, err = OpenFile(name, O_RDWR|O_CREATE|O_EXCL, 0o600)
		return err
	})
	return f, err
}

// MkdirTemp makes a new directory, named as CreateTemp would name a file.
func MkdirTemp(dir, pattern string) (string, error) {
	name, err := makeUnique("mkdirtemp", dir, pattern, func(name string) error { return Mkdir(name, 0o700) })
	if IsNotExist(err) && dir != "" {
		if _, err := Stat(dir); IsNotExist(err) {
			return "", err
		}
	}
	return name, err
}

func makeUnique(op, dir, pattern string, create func(name string) error) (string, error) {
	prefix, suffix := pattern, ""
	for i := range len(pattern) {
		switch pattern[i] {
		case '*':
			prefix, suffix = pattern[:i], pattern[i+1:]
		case '/':
			return "", pathError(op, pattern, errors.New("pattern contains path separator"))
		}
	}
	if dir == "" {
		dir = TempDir()
	}
	prefix = inDirectory(dir, prefix)
	for range 10_000 {
		name := prefix + oserror.Decimal(int(uint32(mgo_random()))) + suffix
		if err := create(name); err == nil {
			return name, nil
		} else if !IsExist(err) {
			return "", err
		}
	}
	return "", pathError(op, prefix+"*"+suffix, ErrExist)
}

// inDirectory joins without cleaning, since ".." after a symbolic link cannot be cancelled.
func inDirectory(dir, name string) string {
	if dir != "" && dir[len(dir)-1] == '/' {
		return dir + name
	}
	return dir + "/" + name
}
