package testing_test

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"testing/fstest"
	"testing/iotest"
	"testing/quick"
	"time"
)

var testingDuringInit = testing.Testing()

func TestTesting(t *testing.T) {
	if !testingDuringInit {
		t.Error("Testing was false while the package was initialised")
	}
}

func TestRepeatedNamesAreNumbered(t *testing.T) {
	var names []string
	for _, name := range []string{"a b", "a b", "a_b#01", "", "", "\x01"} {
		t.Run(name, func(sub *testing.T) { names = append(names, strings.TrimPrefix(sub.Name(), t.Name())) })
	}
	if want := []string{"/a_b", "/a_b#01", "/a_b#01#01", "/#00", "/#01", `/\x01`}; !slices.Equal(names, want) {
		t.Errorf("got %q, want %q", names, want)
	}
}

func TestFixturesAreUndoneInReverse(t *testing.T) {
	var order []int
	var dir string
	before, _ := os.Getwd()
	t.Run("inner", func(t *testing.T) {
		dir = t.TempDir()
		t.Chdir(dir)
		t.Setenv("MGO_TESTING_PROBE", "set")
		t.Cleanup(func() { order = append(order, 1) })
		t.Cleanup(func() {
			if t.Context().Err() != nil {
				order = append(order, 2)
			}
		})
		t.SkipNow()
	})
	_, err := os.Stat(dir)
	_, set := os.LookupEnv("MGO_TESTING_PROBE")
	after, _ := os.Getwd()
	if !slices.Equal(order, []int{2, 1}) || !errors.Is(err, fs.ErrNotExist) || set || after != before {
		t.Errorf("order %v, Stat error %v, variable set %v, folder %s", order, err, set, after)
	}
}

func TestParallelSubtestsWaitForTheirParent(t *testing.T) {
	var returned atomic.Bool
	var ran atomic.Int32
	t.Run("group", func(t *testing.T) {
		defer returned.Store(true)
		for range 5 {
			t.Run("member", func(t *testing.T) {
				t.Parallel()
				if returned.Load() {
					ran.Add(1)
				}
			})
		}
	})
	if ran.Load() != 5 {
		t.Errorf("%d subtests ran after their parent returned, want 5", ran.Load())
	}
}

func TestZeroValueIsAMock(t *testing.T) {
	mock := new(testing.T)
	mock.Helper()
	mock.Log("ignored")
	before := mock.Failed()
	mock.Errorf("expected %d", 1)
	if before || !mock.Failed() || mock.Name() != "" {
		t.Errorf("failed %v and then %v, with name %q", before, mock.Failed(), mock.Name())
	}
}

func TestRunTests(t *testing.T) {
	ran := false
	all := func(string, string) (bool, error) { return true, nil }
	if !testing.RunTests(all, []testing.InternalTest{{Name: t.Name(), F: func(*testing.T) { ran = true }}}) || !ran {
		t.Errorf("RunTests failed; ran = %v", ran)
	}
}

var sink *[64]byte

func TestAllocsPerRun(t *testing.T) {
	if got := testing.AllocsPerRun(100, func() { sink = new([64]byte) }); got != 1 {
		t.Errorf("got %v, want 1", got)
	}
}

func TestResultFormat(t *testing.T) {
	r := testing.BenchmarkResult{N: 2000, T: 25 * time.Microsecond, Bytes: 10, MemAllocs: 4000, MemBytes: 64000,
		Extra: map[string]float64{"hits/op": 0.5, "B/op": 7}}
	want := "    2000\t        12.50 ns/op\t 800.00 MB/s\t         0.5000 hits/op|       7 B/op\t       2 allocs/op"
	if got := r.String() + "|" + r.MemString(); got != want {
		t.Errorf("got  %q\nwant %q", got, want)
	}
}

func TestAwkwardReaders(t *testing.T) {
	const text = "hello, world"
	for _, wrap := range []func(io.Reader) io.Reader{iotest.OneByteReader, iotest.HalfReader} {
		if err := iotest.TestReader(wrap(strings.NewReader(text)), []byte(text)); err != nil {
			t.Error(err)
		}
	}
	if iotest.TestReader(strings.NewReader(text), []byte("other")) == nil {
		t.Error("TestReader accepted the wrong content")
	}
	if n, err := iotest.DataErrReader(strings.NewReader(text)).Read(make([]byte, 99)); n != len(text) || err != io.EOF {
		t.Errorf("DataErrReader gave %d, %v", n, err)
	}
	if _, err := io.ReadAll(iotest.TimeoutReader(strings.NewReader(text))); err != iotest.ErrTimeout {
		t.Errorf("TimeoutReader gave %v", err)
	}
	var kept strings.Builder
	if n, _ := io.WriteString(iotest.TruncateWriter(&kept, 5), text); n != len(text) || kept.String() != "hello" {
		t.Errorf("TruncateWriter took %d and kept %q", n, kept.String())
	}
}

func TestMapFS(t *testing.T) {
	fsys := fstest.MapFS{
		"a/b/c.txt": {Data: []byte("deep")},
		"a/link":    {Data: []byte("b"), Mode: fs.ModeSymlink},
		"top":       {Data: []byte("top")},
	}
	if err := fstest.TestFS(fsys, "a/b/c.txt", "top"); err != nil {
		t.Error(err)
	}
	if fstest.TestFS(fsys, "missing") == nil {
		t.Error("TestFS did not miss a file")
	}
	if data, err := fsys.ReadFile("a/link/c.txt"); string(data) != "deep" {
		t.Errorf("through a link: %q, %v", data, err)
	}
}

func TestQuick(t *testing.T) {
	type tree struct {
		Names map[string]float32
		Kids  []*int8
	}
	if err := quick.Check(func(a tree) bool { return a.Names != nil && len(a.Kids) < 50 }, nil); err != nil {
		t.Error(err)
	}
	err := quick.CheckEqual(func(x uint8) uint8 { return x }, func(x uint8) uint8 { return x + 1 }, nil)
	if failure, ok := err.(*quick.CheckEqualError); !ok || failure.Count != 1 {
		t.Errorf("got %v, want a failure on the first try", err)
	}
}
