package log_test

import (
	"io"
	"log"
	"regexp"
	"strings"
	"testing"
)

func TestHeaders(t *testing.T) {
	var text strings.Builder
	l := log.New(&text, "p: ", log.LstdFlags|log.Lmicroseconds|log.Lshortfile)
	l.Printf("%d\n", 1)
	l.SetFlags(log.Lmsgprefix | log.Lshortfile)
	defer func() {
		want := `^p: \d{4}/\d\d/\d\d \d\d:\d\d:\d\d\.\d{6} log_test\...:14: 1\nlog_test\...:22: p: stop\n$`
		if reason := recover(); reason != "stop" || !regexp.MustCompile(want).MatchString(text.String()) {
			t.Error(reason, text.String())
		}
	}()
	l.Panic("stop")
}

// spy calls itself whenever it is formatted or written to.
type spy func()

func (s spy) String() string              { s(); return "" }
func (s spy) Write(p []byte) (int, error) { s(); return len(p), nil }

func TestDiscardedMessagesAreNotFormatted(t *testing.T) {
	log.New(io.Discard, "", 0).Print(spy(t.Fail))
}

func TestWriterMayReadTheSettings(t *testing.T) {
	l := log.New(nil, "p", log.LUTC)
	l.SetOutput(spy(func() {
		if l.Prefix() != "p" || l.Flags() != log.LUTC {
			t.Fail()
		}
	}))
	l.Print()
}
