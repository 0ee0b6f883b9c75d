package os_test

import (
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"syscall"
	"testing"
	"time"
)

func results(values ...any) string { return strings.TrimSuffix(fmt.Sprintln(values...), "\n") }

func expect(t *testing.T, got any, want string) {
	t.Helper()
	if text := fmt.Sprint(got); text != want {
		t.Errorf("got %s, want %s", text, want)
	}
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func TestFile(t *testing.T) {
	t.Chdir(t.TempDir())
	f := must(os.Create("a b"))
	expect(t, results(f.WriteString("hello")), "5 <nil>")
	expect(t, results(f.WriteAt([]byte("J"), 0)), "1 <nil>")
	expect(t, results(f.ReadAt(make([]byte, 9), 3)), "2 EOF")
	expect(t, results(f.Seek(-5, io.SeekEnd)), "0 <nil>")
	expect(t, string(must(io.ReadAll(f))), "Jello")
	expect(t, f.SetDeadline(time.Now()), "file type does not support deadline")
	expect(t, results(f.Chmod(0o640|os.ModeSticky), f.Truncate(2), f.Close()), "<nil> <nil> <nil>")
	expect(t, f.Close(), "close a b: file already closed")
	os.Chtimes("a b", time.Time{}, time.Unix(1e9, 5))
	info := must(os.Stat("./a b"))
	expect(t, results(info.Name(), info.Size(), info.Mode(), info.ModTime().UnixNano()), "a b 2 trw-r----- 1000000000000000005")
	expect(t, results((*os.File)(nil).Read(nil)), "0 invalid argument")
}

func TestErrors(t *testing.T) {
	t.Chdir(t.TempDir())
	os.MkdirAll("d/e/", 0o755)
	os.WriteFile("f", nil, 0o644)
	_, err := os.Open("absent")
	expect(t, results(err, os.IsNotExist(err), errors.Is(err, syscall.ENOENT)), "open absent: no such file or directory true true")
	expect(t, results(os.ReadFile("d")), "[] read d: is a directory")
	expect(t, results(os.ReadDir("f")), "[] open f: not a directory")
	expect(t, os.MkdirAll("f/g/h", 0o755), "mkdir f: not a directory")
	expect(t, os.Remove("d"), "remove d: directory not empty")
	expect(t, os.Rename("f", "d"), "rename f d: file exists")
	expect(t, results(os.Stat("a\x00")), "<nil> stat a\x00: invalid argument")
}

func TestDirectories(t *testing.T) {
	kept, dir := t.TempDir(), t.TempDir()
	os.WriteFile(kept+"/kept", nil, 0o644)
	os.Symlink(kept, dir+"/link")
	for range 400 {
		must(os.CreateTemp(dir, "file-*.txt")).Close()
	}
	f, count := must(os.Open(dir)), 0
	defer f.Close()
	for names, err := f.Readdirnames(7); err != io.EOF; names, err = f.Readdirnames(7) {
		count += len(names)
	}
	f.Seek(0, io.SeekStart)
	expect(t, results(count, len(must(f.Readdir(-1))), must(os.ReadDir(dir))[400]), "401 401 L link")
	expect(t, results(os.RemoveAll(dir), os.RemoveAll(dir)), "<nil> <nil>")
	expect(t, results(os.CopyFS(dir, os.DirFS(kept)), must(os.ReadDir(dir))), "<nil> [- kept]")
}

func TestPipe(t *testing.T) {
	r, w, _ := os.Pipe()
	r.SetReadDeadline(time.Now().Add(time.Millisecond))
	expect(t, results(r.Read(make([]byte, 1))), "0 read |0: i/o timeout")
	r.SetReadDeadline(time.Time{})
	go w.Write(make([]byte, 1<<20))
	expect(t, results(io.CopyN(io.Discard, r, 1<<20)), "1048576 <nil>")
	time.AfterFunc(time.Millisecond, func() { r.Close() })
	expect(t, results(r.Read(make([]byte, 1))), "0 read |0: file already closed")
	r.Close()
	var err error
	for err == nil { // The other goroutine's Close may still be under way.
		_, err = w.WriteString("x")
	}
	expect(t, results(err, w.Close()), "write |1: broken pipe <nil>")
}

func TestRootKeepsNamesInside(t *testing.T) {
	t.Chdir(t.TempDir())
	os.Mkdir("in", 0o755)
	os.WriteFile("secret", nil, 0o644)
	root := must(os.OpenRoot("in"))
	defer root.Close()
	expect(t, results(root.MkdirAll("a/b", 0o755), root.WriteFile("a/b/../f", []byte{7}, 0o644), root.Symlink("../f", "a/b/near"),
		root.Symlink("../../secret", "a/far"), root.Symlink(must(os.Getwd()), "absolute")), "<nil> <nil> <nil> <nil> <nil>")
	expect(t, results(root.ReadFile("a//b/near")), "[7] <nil>")
	for _, name := range []string{"..", "a/../../secret", "a/far", "absolute/secret", "/"} {
		expect(t, results(root.ReadFile(name)), "[] openat "+name+": path escapes from parent")
	}
	expect(t, results(root.RemoveAll("a"), root.Remove("absolute"), len(must(os.ReadDir(".")))), "<nil> <nil> 2")
}

func TestEnvironment(t *testing.T) {
	t.Setenv("MGO_A", "1=2")
	t.Setenv("MGO_B", "")
	expect(t, os.ExpandEnv("$MGO_A ${MGO_A}x $MGO_Ax $ ${} $"), "1=2 1=2x  $  $")
	expect(t, results(os.LookupEnv("MGO_B")), " true")
	os.Unsetenv("MGO_B")
	expect(t, results(os.LookupEnv("MGO_B")), " false")
	expect(t, os.Setenv("a=b", ""), "setenv: invalid argument")
}

func TestAnOpenDirectorySurvivesARename(t *testing.T) {
	t.Chdir(t.TempDir())
	os.Mkdir("old", 0o777)
	os.WriteFile("old/f", []byte("abc"), 0o666)
	plain, root := must(os.Open("old")), must(os.OpenRoot("old"))
	os.Rename("old", "new")
	expect(t, must(plain.Readdir(-1))[0].Size(), "3")
	expect(t, must(must(must(root.Open(".")).ReadDir(-1))[0].Info()).Size(), "3")
	_, err := root.Create("n/")
	expect(t, results(root.Remove("f/") != nil, err != nil, len(must(os.ReadDir("new")))), "true true 1")
}
