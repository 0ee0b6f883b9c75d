package io_test

import (
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"
)

// expect compares the printed form of some results.
func expect(t *testing.T, want string, got ...any) {
	t.Helper()
	if text := strings.TrimSuffix(fmt.Sprintln(got...), "\n"); text != want {
		t.Errorf("got %s, want %s", text, want)
	}
}

func TestAdapters(t *testing.T) {
	var copied strings.Builder
	long := strings.Repeat("0123456789", 900)
	section := io.NewSectionReader(strings.NewReader(long), 2, 3)
	all, err := io.ReadAll(io.TeeReader(io.MultiReader(section, io.MultiReader(), io.LimitReader(strings.NewReader(long), 8000)), io.MultiWriter(&copied, io.Discard)))
	expect(t, "true true <nil>", string(all) == "234"+long[:8000], copied.String() == string(all), err)
	section.Seek(-2, io.SeekEnd)
	n, err := io.ReadFull(section, make([]byte, 3))
	expect(t, "2 unexpected EOF", n, err)
	count, err := io.CopyN(io.Discard, strings.NewReader("abc"), 4)
	expect(t, "3 EOF", count, err)
}

func TestPipe(t *testing.T) {
	r, w := io.Pipe()
	go func() {
		io.WriteString(w, strings.Repeat("x", 2000))
		w.CloseWithError(errors.New("enough"))
	}()
	all, err := io.ReadAll(r)
	expect(t, "2000 enough", len(all), err)

	r, w = io.Pipe()
	go func() {
		r.Read(make([]byte, 2))
		r.Close()
	}()
	n, err := w.Write([]byte("abc"))
	expect(t, "2 io: read/write on closed pipe", n, err)
}
