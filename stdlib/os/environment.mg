package os

import (
	"errors"
	"internal/testmode"
	"path"
	"syscall"
	"unsafe"
)

//mgo:link syscall.arguments
func arguments() []string

// Args holds the command line, starting with the program's name.
var Args = arguments()

// Exit ends the program at once, without running deferred calls.
func Exit(code int) {
	if code == 0 && testmode.PanicOnExit0 {
		panic("unexpected call to os.Exit(0) during test")
	}
	syscall.Exit(code)
}

// Getenv returns the value of an environment variable, or "" if there is none.
func Getenv(key string) string {
	value, _ := syscall.Getenv(key)
	return value
}

// LookupEnv returns the value of an environment variable, and whether there is one.
func LookupEnv(key string) (string, bool) { return syscall.Getenv(key) }

// Setenv sets an environment variable.
func Setenv(key, value string) error { return NewSyscallError("setenv", syscall.Setenv(key, value)) }

// Unsetenv removes an environment variable.
func Unsetenv(key string) error { return syscall.Unsetenv(key) }

// Clearenv removes every environment variable.
func Clearenv() { syscall.Clearenv() }

// Environ returns a copy of the environment, as strings of the form "key=value".
func Environ() []string { return syscall.Environ() }

// ExpandEnv replaces each $name and ${name} in s with that environment variable.
func ExpandEnv(s string) string { return Expand(s, Getenv) }

// Expand replaces each $name and ${name} in s with mapping(name).
func Expand(s string, mapping func(string) string) string {
	var out []byte
	for i := 0; i < len(s); i++ {
		name, size := "", 0
		if s[i] == '$' && i+1 < len(s) {
			name, size = variableAt(s[i+1:])
		}
		if size == 0 {
			out = append(out, s[i])
		} else if name != "" {
			out = append(out, mapping(name)...)
		}
		i += size
	}
	return string(out)
}

// variableAt reads what follows a dollar sign. Bad braces have a size but no name, and so are dropped.
func variableAt(s string) (name string, size int) {
	switch c := s[0]; {
	case c == '{':
		for end := range len(s) {
			if s[end] == '}' {
				return s[1:end], end + 1
			}
		}
		return "", 1
	case '0' <= c && c <= '9', c == '*', c == '#', c == '$', c == '@', c == '!', c == '?', c == '-':
		return s[:1], 1
	}
	for ; size < len(s); size++ {
		if c := s[size]; c != '_' && (c < '0' || c > '9') && (c|0x20 < 'a' || c|0x20 > 'z') {
			break
		}
	}
	return s[:size], size
}

// UserHomeDir returns the user's home directory.
func UserHomeDir() (string, error) {
	if home := Getenv("HOME"); home != "" {
		return home, nil
	}
	return "", errors.New("$HOME is not defined")
}

// UserCacheDir returns the directory below which programs keep a user's caches.
func UserCacheDir() (string, error) { return userDirectory("XDG_CACHE_HOME", "/.cache") }

// UserConfigDir returns the directory below which programs keep a user's settings.
func UserConfigDir() (string, error) { return userDirectory("XDG_CONFIG_HOME", "/.config") }

func userDirectory(variable, inHome string) (string, error) {
	switch dir, home := Getenv(variable), Getenv("HOME"); {
	case path.IsAbs(dir):
		return dir, nil
	case dir != "":
		return "", errors.New("path in $" + variable + " is relative")
	case home != "":
		return home + inHome, nil
	}
	return "", errors.New("neither $" + variable + " nor $HOME are defined")
}

// Executable returns the path of the running program.
func Executable() (string, error) {
	const gone = " (deleted)"
	name, err := Readlink("/proc/self/exe")
	if end := len(name) - len(gone); end > 0 && name[end:] == gone {
		name = name[:end]
	}
	return name, err
}

// Hostname returns the machine's name.
func Hostname() (name string, err error) {
	var system syscall.Utsname
	err = syscall.Uname(&system)
	return untilZero((*[len(system.Nodename)]byte)(unsafe.Pointer(&system.Nodename))[:]), NewSyscallError("uname", err)
}

// Getpagesize returns the size of a page of memory.
func Getpagesize() int { return syscall.Getpagesize() }

// Getpid returns the process's id.
func Getpid() int { return syscall.Getpid() }

// Getppid returns the parent process's id.
func Getppid() int { return syscall.Getppid() }

// Getuid returns the real user id.
func Getuid() int { return syscall.Getuid() }

// Geteuid returns the effective user id.
func Geteuid() int { return syscall.Geteuid() }

// Getgid returns the real group id.
func Getgid() int { return syscall.Getgid() }

// Getegid returns the effective group id.
func Getegid() int { return syscall.Getegid() }

// Getgroups returns the ids of the user's groups.
func Getgroups() ([]int, error) {
	groups, err := syscall.Getgroups()
	return groups, NewSyscallError("getgroups", err)
}
