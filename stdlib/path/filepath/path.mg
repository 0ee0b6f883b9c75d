// Package filepath works on the names of files, which on Linux have the form that package path knows.
package filepath

import (
	"errors"
	"io/fs"
	"os"
	slashpath "path"
	"strings"
	"syscall"
)

// The characters between the elements of a path, and between the paths of a list.
const (
	Separator     = os.PathSeparator
	ListSeparator = os.PathListSeparator
)

// Clean returns the shortest path that means the same, judging by its text alone.
func Clean(path string) string { return slashpath.Clean(path) }

// Split divides path just after its last separator.
func Split(path string) (dir, file string) { return slashpath.Split(path) }

// Join puts separators between the elements that are not empty, and cleans the result.
func Join(elem ...string) string { return slashpath.Join(elem...) }

// Ext returns the last element from its last dot on, or "" if it has no dot.
func Ext(path string) string { return slashpath.Ext(path) }

// Base returns the last element.
func Base(path string) string { return slashpath.Base(path) }

// Dir returns all but the last element, cleaned.
func Dir(path string) string { return slashpath.Dir(path) }

// IsAbs reports whether path starts at the root.
func IsAbs(path string) bool { return slashpath.IsAbs(path) }

// ToSlash returns path, whose separators are slashes already.
func ToSlash(path string) string { return path }

// FromSlash returns path, whose slashes are separators already.
func FromSlash(path string) string { return path }

// VolumeName returns "", since Linux has no volumes.
func VolumeName(path string) string { return "" }

// HasPrefix compares text, without regard to elements.
//
// Deprecated: it does not tell whether one path lies within another.
func HasPrefix(p, prefix string) bool { return strings.HasPrefix(p, prefix) }

// SplitList splits a list such as PATH. The empty list has no elements.
func SplitList(path string) []string {
	if path == "" {
		return []string{}
	}
	return strings.Split(path, string(ListSeparator))
}

// IsLocal reports whether path, judging by its text, stays within the directory that it is joined to.
func IsLocal(path string) bool { return path != "" && !IsAbs(path) && !leadsUp(Clean(path)) }

func leadsUp(clean string) bool { return clean == ".." || strings.HasPrefix(clean, "../") }

// Localize turns a name that fs.ValidPath accepts into the name of a file.
func Localize(path string) (string, error) {
	if !fs.ValidPath(path) || strings.Contains(path, "\x00") {
		return "", errors.New("invalid path")
	}
	return path, nil
}

// Abs returns path from the root, cleaned.
func Abs(path string) (string, error) {
	if IsAbs(path) {
		return Clean(path), nil
	}
	dir, err := os.Getwd()
	if err != nil {
		return "", err
	}
	return Join(dir, path), nil
}

// Rel returns the path that leads to targPath when joined to basePath, judging by their text alone.
func Rel(basePath, targPath string) (string, error) {
	base, target := elements(Clean(basePath)), elements(Clean(targPath))
	for len(base) > 0 && len(target) > 0 && base[0] == target[0] {
		base, target = base[1:], target[1:]
	}
	if IsAbs(basePath) != IsAbs(targPath) || len(base) > 0 && base[0] == ".." {
		return "", errors.New("Rel: can't make " + targPath + " relative to " + basePath)
	}
	return Clean(strings.Repeat("../", len(base)) + strings.Join(target, "/")), nil
}

func elements(clean string) []string {
	if clean == "." || clean == "/" {
		return nil
	}
	return strings.Split(strings.TrimPrefix(clean, "/"), "/")
}

// EvalSymlinks returns a clean path to the same file that passes through no symbolic link.
func EvalSymlinks(path string) (string, error) {
	const mostLinks = 255
	resolved, links := ".", 0
	if IsAbs(path) {
		resolved = "/"
	}
	for path != "" {
		element, rest, more := strings.Cut(path, "/")
		next := Join(resolved, element)
		info, err := os.Lstat(next)
		switch {
		case err != nil:
			return "", err
		case info.Mode()&fs.ModeSymlink == 0:
			if more && !info.IsDir() {
				return "", syscall.ENOTDIR
			}
			resolved, path = next, rest
			continue
		case links == mostLinks:
			return "", errors.New("EvalSymlinks: too many links")
		}
		target, err := os.Readlink(next)
		if err != nil {
			return "", err
		}
		if IsAbs(target) {
			resolved = "/"
		}
		path, links = target+path[len(element):], links+1
	}
	return resolved, nil
}
