package bytes_test

import (
	"bytes"
	"fmt"
	"math/rand"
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

func TestResultsDoNotShareWhatTheyShouldNot(t *testing.T) {
	b := []byte("ab cd")
	bytes.ToLower(b)[0], bytes.Repeat(b, 1)[0], bytes.ReplaceAll(b, []byte("x"), nil)[0] = 'X', 'X', 'X'
	_ = append(bytes.Fields(b)[0], 'X')
	_ = append(bytes.Split(b, []byte(" "))[0], 'X')
	bytes.Fields(b)[1][0] = 'C'
	expect(t, "ab Cd true true", string(b), bytes.TrimSpace([]byte(" ")) == nil, bytes.Clone([]byte{}) != nil)
}

func TestBufferIsAQueue(t *testing.T) {
	random := rand.New(rand.NewSource(1))
	var b bytes.Buffer
	var model string
	for i := range 3000 {
		piece := strings.Repeat(string(rune('a'+i%26)), random.Intn(100))
		b.WriteString(piece)
		model += piece
		n := min(random.Intn(110), len(model))
		if string(b.Next(n)) != model[:n] {
			t.Fatal("wrong bytes at step", i)
		}
		model = model[n:]
	}
	b.ReadFrom(bytes.NewReader([]byte("é\nz")))
	line, _ := b.ReadString('\n')
	expect(t, "true <nil> 2 true", line == model+"é\n", b.UnreadByte(), b.Len(), b.UnreadRune() != nil)
}
