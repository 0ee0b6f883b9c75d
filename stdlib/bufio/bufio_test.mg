package bufio_test

import (
	"bufio"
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

// trickle gives one byte at a time.
type trickle struct{ io.Reader }

func (r trickle) Read(p []byte) (int, error) { return r.Reader.Read(p[:1]) }

func TestReader(t *testing.T) {
	long := strings.Repeat("x", 40)
	r := bufio.NewReaderSize(trickle{strings.NewReader("é" + long + "\n" + long[:15] + "\r\nend")}, 16)
	c, size, _ := r.ReadRune()
	_, err := r.Peek(17)
	expect(t, "233 2 bufio: buffer full bufio: invalid use of UnreadRune", c, size, err, r.UnreadRune())
	line, _ := r.ReadString('\n')
	part, isPrefix, _ := r.ReadLine()
	expect(t, "41 15 true", len(line), len(part), isPrefix)
	part, isPrefix, _ = r.ReadLine()
	line, err = r.ReadString('\n')
	expect(t, "0 false end EOF", len(part), isPrefix, line, err)
}

func TestScanner(t *testing.T) {
	scan := func(text string, split bufio.SplitFunc) string {
		s := bufio.NewScanner(trickle{strings.NewReader(text)})
		s.Buffer(nil, 8)
		s.Split(split)
		var tokens []string
		for s.Scan() {
			tokens = append(tokens, s.Text())
		}
		return fmt.Sprintf("%q %v", tokens, s.Err())
	}
	expect(t, `["a" "" "bcd" "efgh"] <nil>`, scan("a\r\n\nbcd\nefgh", bufio.ScanLines))
	expect(t, `["é" "b"] <nil>`, scan("           é\u2003b ", bufio.ScanWords))
	expect(t, `["世" "�"] <nil>`, scan("世\xe4", bufio.ScanRunes))
	expect(t, `["a"] bufio.Scanner: token too long`, scan("a\n123456789", bufio.ScanLines))
}

type halfWriter struct{}

func (halfWriter) Write(p []byte) (int, error) { return len(p) / 2, nil }

func TestWriter(t *testing.T) {
	var text strings.Builder
	w := bufio.NewWriterSize(&text, 4)
	w.WriteString("abc")
	expect(t, "0 3", text.Len(), w.Buffered())
	w.WriteRune('世')
	w.Write([]byte("0123456789"))
	w.ReadFrom(trickle{strings.NewReader("tail!")})
	expect(t, "<nil> abc世0123456789tail!", w.Flush(), &text)
	w.Reset(halfWriter{})
	w.WriteString("ab")
	expect(t, "short write short write", w.Flush(), w.WriteByte('c'))
}
