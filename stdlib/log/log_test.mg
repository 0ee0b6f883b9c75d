package log_test

import (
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
		want := `^p: \d{4}/\d\d/\d\d \d\d:\d\d:\d\d\.\d{6} log_test\...:13: 1\nlog_test\...:21: p: stop\n$`
		if reason := recover(); reason != "stop" || !regexp.MustCompile(want).MatchString(text.String()) {
			t.Error(reason, text.String())
		}
	}()
	l.Panic("stop")
}
