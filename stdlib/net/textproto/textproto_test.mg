package textproto_test

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"net/textproto"
	"testing"
)

func TestConversation(t *testing.T) {
	var wire bytes.Buffer
	w := textproto.NewWriter(bufio.NewWriter(&wire))
	io.WriteString(w.DotWriter(), ".a\nb")
	w.PrintfLine("250-first\r\n%d last", 250)
	w.PrintfLine("550 no")
	w.PrintfLine("x-long-NAME: one\r\n\ttwo\r\nX-Long-Name:three\n")
	if want := "..a\r\nb\r\n.\r\n250-"; !bytes.HasPrefix(wire.Bytes(), []byte(want)) {
		t.Errorf("got %q, want it to start with %q", wire.Bytes(), want)
	}
	r := textproto.NewReader(bufio.NewReader(&wire))
	got := fmt.Sprintln(r.ReadDotLines()) + fmt.Sprintln(r.ReadResponse(2))
	code, _, err := r.ReadCodeLine(25)
	got += fmt.Sprintln(code, err.(*textproto.Error).Msg) + fmt.Sprintln(r.ReadMIMEHeader())
	if want := "[.a b] <nil>\n250 first\nlast <nil>\n550 no\nmap[X-Long-Name:[one two three]] <nil>\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
