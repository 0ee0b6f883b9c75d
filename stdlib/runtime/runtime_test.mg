package runtime_test

import (
	"fmt"
	"math"
	"math/rand"
	"reflect"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"
)

func TestConversionsAgreeWithPackageUTF8(t *testing.T) {
	random := rand.New(rand.NewSource(1))
	edges := []byte{0, 'a', 0x7f, 0x80, 0x8f, 0x90, 0x9f, 0xa0, 0xbf, 0xc1, 0xc2, 0xdf, 0xe0, 0xed, 0xef, 0xf0, 0xf4, 0xf5, 0xf8}
	for range 30000 {
		text := make([]byte, random.Intn(6))
		for i := range text {
			text[i] = edges[random.Intn(len(edges))]
		}
		var runes []rune
		var repaired []byte
		for rest := text; len(rest) > 0; {
			r, size := utf8.DecodeRune(rest)
			runes, repaired, rest = append(runes, r), utf8.AppendRune(repaired, r), rest[size:]
		}
		if got := []rune(string(text)); !slices.Equal(got, runes) || string(runes) != string(repaired) {
			t.Fatalf("%q decodes to %q and back to %q", text, got, string(runes))
		}
	}
	if got := string([]rune{-1, 0xd800, 0x110000}); got != "\ufffd\ufffd\ufffd" {
		t.Errorf("bad runes became %q", got)
	}
}

var escaped []int

func TestAppendGrowsAsGoDoesAndZeroesTheSpare(t *testing.T) {
	var capacities []int
	for escaped = nil; len(escaped) < 2000; {
		full := len(escaped) == cap(escaped)
		if escaped = append(escaped, -1); full {
			capacities = append(capacities, cap(escaped))
			if slices.Contains(escaped[len(escaped):cap(escaped)], -1) {
				t.Fatalf("spare capacity of %d is dirty", cap(escaped))
			}
		}
	}
	if want := []int{1, 2, 4, 8, 16, 32, 64, 128, 256, 512, 848, 1280, 1792, 2560}; !slices.Equal(capacities, want) {
		t.Errorf("capacities are %v, want %v", capacities, want)
	}
}

func TestComplexDivision(t *testing.T) {
	inf := math.Inf(1)
	for _, c := range []struct {
		a, b complex128
		want string
	}{
		{4 + 2i, 1 + 1i, "(3-1i)"},
		{1e300 + 1e300i, 1e300i, "(1-1i)"},
		{1 - 1i, 0, "(+Inf-Infi)"},
		{0, 0, "(NaN+NaNi)"},
		{complex(inf, inf), 1, "(+Inf+Infi)"},
		{1, complex(inf, inf), "(0-0i)"},
	} {
		if got := fmt.Sprint(c.a / c.b); got != c.want {
			t.Errorf("%v / %v = %s, want %s", c.a, c.b, got, c.want)
		}
	}
}

func callerName(skip int, back uintptr) string {
	pc, _, _, _ := runtime.Caller(skip)
	return shortName(runtime.FuncForPC(pc - back).Name())
}

func shortName(name string) string { return name[strings.LastIndexByte(name, '.')+1:] }

func inlinable(skip int, back uintptr) string { return callerName(skip, back) }

func TestCallerCountsInlinedFrames(t *testing.T) {
	// Some programs step back from a pc that Caller has stepped back from already.
	got := []string{inlinable(0, 0), inlinable(1, 0), inlinable(2, 0), inlinable(0, 1), inlinable(1, 1)}
	if want := []string{"callerName", "inlinable", t.Name(), "callerName", "inlinable"}; !slices.Equal(got, want) {
		t.Errorf("callers are %v, want %v", got, want)
	}
	if _, _, _, ok := runtime.Caller(1000); ok {
		t.Error("found a caller past the end of the stack")
	}
	if name := runtime.FuncForPC(reflect.ValueOf(inlinable).Pointer()).Name(); shortName(name) != "inlinable" {
		t.Errorf("a function value is named %q", name)
	}
}

func failing() { panic("boom") }

func TestDeferredCallsSeeThePanickingFrames(t *testing.T) {
	defer func() {
		recover()
		pcs := make([]uintptr, 32)
		frames, found := runtime.CallersFrames(pcs[:runtime.Callers(0, pcs)]), false
		for more := true; more; {
			var frame runtime.Frame
			frame, more = frames.Next()
			found = found || shortName(frame.Function) == "failing" && strings.Contains(frame.File, "runtime_test.")
		}
		if stack := string(debug.Stack()); !found || !strings.Contains(stack, ".failing(") {
			t.Errorf("found %v; stack:\n%s", found, stack)
		}
	}()
	failing()
}

func TestRecoveryRunsTheRemainingDeferredCallsInOrder(t *testing.T) {
	var log []any
	func() {
		defer func() { log = append(log, "outer", recover()) }()
		func() {
			for i := range 3 {
				defer func() { log = append(log, i, recover()) }()
			}
			defer panic("second")
			panic("first")
		}()
		log = append(log, "resumed")
	}()
	if got := fmt.Sprintln(log...); got != "2 second 1 <nil> 0 <nil> resumed outer <nil>\n" {
		t.Error(got)
	}
}
