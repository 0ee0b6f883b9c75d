package fstest

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"slices"
	"strings"
	"testing/iotest"
)

// TestFS walks a file system and checks that its ways of opening, listing, describing and reading
// each file agree. It must hold the expected files, or be empty if none are given.
func TestFS(fsys fs.FS, expected ...string) error {
	var problems []error
	var found []string
	fs.WalkDir(fsys, ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil {
			err = checkEntry(fsys, name, entry)
		}
		if err != nil {
			problems = append(problems, fmt.Errorf("%s: %w", name, err))
		}
		if name != "." {
			found = append(found, name)
		}
		return nil
	})
	if len(expected) == 0 && len(found) > 0 {
		problems = append(problems, fmt.Errorf("expected empty file system but found files: %q", found))
	}
	for _, name := range expected {
		if !slices.Contains(found, name) {
			problems = append(problems, fmt.Errorf("expected but not found: %s", name))
		}
	}
	if len(problems) == 0 {
		return nil
	}
	return fmt.Errorf("TestFS found errors:\n%w", errors.Join(problems...))
}

func checkEntry(fsys fs.FS, name string, entry fs.DirEntry) error {
	for _, bad := range []string{"/" + name, name + "/", name + "/.", "./" + name, "../" + name} {
		if file, err := fsys.Open(bad); err == nil {
			file.Close()
			return fmt.Errorf("Open(%q) succeeded, want an error", bad)
		}
	}
	if entry.Type()&fs.ModeSymlink != 0 {
		return nil
	}
	file, err := fsys.Open(name)
	if err != nil {
		return err
	}
	defer file.Close()
	if err := checkDescriptions(fsys, name, entry, file); err != nil {
		return err
	}
	if entry.IsDir() {
		return checkListing(fsys, name, file)
	}
	content, err := fs.ReadFile(fsys, name)
	if err != nil {
		return err
	}
	return iotest.TestReader(file, content)
}

func checkDescriptions(fsys fs.FS, name string, entry fs.DirEntry, file fs.File) error {
	listed, err1 := entry.Info()
	opened, err2 := file.Stat()
	named, err3 := fs.Stat(fsys, name)
	if err := errors.Join(err1, err2, err3); err != nil {
		return err
	}
	a, b, c := fs.FormatFileInfo(listed), fs.FormatFileInfo(opened), fs.FormatFileInfo(named)
	if a != b || b != c || entry.Type() != listed.Mode().Type() {
		return fmt.Errorf("descriptions differ: listed as %q, opened as %q, and Stat gives %q", a, b, c)
	}
	return nil
}

// checkListing compares reading the folder one entry at a time with reading it whole.
func checkListing(fsys fs.FS, name string, file fs.File) error {
	folder, ok := file.(fs.ReadDirFile)
	if !ok {
		return fmt.Errorf("a folder opened as %T, which has no ReadDir", file)
	}
	var stepwise []fs.DirEntry
	for {
		entries, err := folder.ReadDir(1)
		stepwise = append(stepwise, entries...)
		if err == io.EOF {
			break
		}
		if err != nil || len(entries) != 1 {
			return fmt.Errorf("ReadDir(1) gave %d entries and error %v", len(entries), err)
		}
	}
	whole, err := fs.ReadDir(fsys, name)
	if err != nil {
		return err
	}
	byName := func(a, b fs.DirEntry) int { return strings.Compare(a.Name(), b.Name()) }
	slices.SortFunc(stepwise, byName)
	if slices.CompareFunc(stepwise, whole, byName) != 0 {
		return fmt.Errorf("listings differ: %v one at a time, and %v at once", stepwise, whole)
	}
	return nil
}
