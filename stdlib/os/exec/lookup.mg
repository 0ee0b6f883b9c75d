package exec

import (
	"errors"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
)

// ErrNotFound means that no directory in PATH holds the program.
var ErrNotFound = errors.New("executable file not found in $PATH")

// ErrDot means that the program was found through a relative directory in PATH, which is rarely
// what the user wants. Write "./name" to run a program in the working directory.
var ErrDot = errors.New("cannot run executable found relative to current directory")

// An Error tells why a name is not that of a program.
type Error struct {
	Name string
	Err  error
}

// Error describes the failure.
func (e *Error) Error() string { return "exec: " + strconv.Quote(e.Name) + ": " + e.Err.Error() }

// Unwrap returns the cause.
func (e *Error) Unwrap() error { return e.Err }

// LookPath finds a program in the directories of PATH. A name with a slash is only checked.
func LookPath(file string) (string, error) {
	if strings.Contains(file, "/") {
		if err := checkProgram(file); err != nil {
			return "", &Error{file, err}
		}
		return file, nil
	}
	if file != "" && file != "." && file != ".." {
		for _, dir := range filepath.SplitList(os.Getenv("PATH")) {
			if path := filepath.Join(dir, file); checkProgram(path) != nil {
				continue
			} else if filepath.IsAbs(path) {
				return path, nil
			} else {
				return path, &Error{file, ErrDot}
			}
		}
	}
	return "", &Error{file, ErrNotFound}
}

func checkProgram(path string) error {
	const executable = 1 // X_OK
	info, err := os.Stat(path)
	if err != nil {
		return err
	} else if info.IsDir() {
		return syscall.EISDIR
	}
	return syscall.Access(path, executable)
}
