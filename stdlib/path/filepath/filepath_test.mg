package filepath_test

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// results keeps a call's two results for comparison as text.
func results(value any, err error) string { return fmt.Sprintf("%v %v", value, err) }

func expect(t *testing.T, got, want string) {
	t.Helper()
	if got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func makeTree(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, name := range []string{"a/1.txt", "a/b/2.txt", "a/c/3.txt", "z.txt"} {
		os.MkdirAll(filepath.Dir(name), 0o755)
		os.WriteFile(name, []byte(name), 0o644)
	}
	os.Symlink("a/b", "link")
	os.Symlink("loop", "loop")
}

func TestRel(t *testing.T) {
	expect(t, results(filepath.Rel("/a/b", "/a/c/d")), "../c/d <nil>")
	expect(t, results(filepath.Rel("a/.", "a")), ". <nil>")
	expect(t, results(filepath.Rel("..", "a")), " Rel: can't make a relative to ..")
	expect(t, fmt.Sprint(filepath.IsLocal("a/.."), filepath.IsLocal("a/../.."), filepath.IsLocal("/a")), "true false false")
}

func TestLinksAndGlobs(t *testing.T) {
	makeTree(t)
	expect(t, results(filepath.EvalSymlinks("link/../c/3.txt")), "a/c/3.txt <nil>")
	expect(t, results(filepath.EvalSymlinks("loop")), " EvalSymlinks: too many links")
	expect(t, results(filepath.Glob("*/*.txt")), "[a/1.txt link/2.txt] <nil>")
	expect(t, results(filepath.Glob("[")), "[] syntax error in pattern")
}

func TestWalks(t *testing.T) {
	makeTree(t)
	var seen []string
	visit := func(name string, err error) error {
		switch seen = append(seen, name); name {
		case "a/b":
			return fs.SkipDir
		case "loop":
			return fs.SkipAll
		}
		return err
	}
	byEntry := func(name string, _ fs.DirEntry, err error) error { return visit(name, err) }
	filepath.WalkDir(".", byEntry)
	filepath.Walk(".", func(name string, _ fs.FileInfo, err error) error { return visit(name, err) })
	fs.WalkDir(os.DirFS("."), ".", byEntry)
	expect(t, strings.Join(seen, " ")+" ", strings.Repeat(". a a/1.txt a/b a/c a/c/3.txt link loop ", 3))
	expect(t, fmt.Sprint(filepath.WalkDir("absent", byEntry)), "lstat absent: no such file or directory")
}

func TestSubtree(t *testing.T) {
	makeTree(t)
	sub, _ := fs.Sub(os.DirFS("."), "a")
	expect(t, results(fs.ReadDir(sub, ".")), "[- 1.txt d b/ d c/] <nil>")
	expect(t, results(fs.Glob(sub, "*/?.txt")), "[b/2.txt c/3.txt] <nil>")
	expect(t, results(fs.ReadFile(sub, "absent")), "[] open absent: no such file or directory")
	expect(t, results(sub.Open("../z.txt")), "<nil> open ../z.txt: invalid argument")
}
