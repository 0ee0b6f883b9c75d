package slog_test

import (
	"io"
	"log"
	"log/slog"
	"path"
	"strings"
	"testing"
	"time"
)

type secret string

func (secret) LogValue() slog.Value { return slog.StringValue("***") }

func withoutTime(groups []string, a slog.Attr) slog.Attr {
	if source, ok := a.Value.Any().(*slog.Source); ok {
		return slog.String(a.Key, path.Ext(source.Function))
	}
	if a.Key == slog.TimeKey && len(groups) == 0 {
		return slog.Attr{}
	}
	return a
}

func logSamples(l *slog.Logger) {
	l.Debug("dropped")
	l.Info("a b", "n", 1, "err", io.EOF, "wait", time.Second, "key", secret("x"), slog.Group("none"), "odd")
	l.With("id", 7).WithGroup("g").With("s", "<\n").WithGroup("h").Warn("m", slog.Group("i", "list", []int{1, 2}))
	l.WithGroup("unused").Error("m")
}

func TestHandlers(t *testing.T) {
	var text, json strings.Builder
	options := &slog.HandlerOptions{ReplaceAttr: withoutTime}
	logSamples(slog.New(slog.NewMultiHandler(slog.NewTextHandler(&text, options), slog.NewJSONHandler(&json, options))))
	if want := `level=INFO msg="a b" n=1 err=EOF wait=1s key=*** !BADKEY=odd
level=WARN msg=m id=7 g.s="<\n" g.h.i.list="[1 2]"
level=ERROR msg=m
`; text.String() != want {
		t.Error(&text)
	}
	if want := `{"level":"INFO","msg":"a b","n":1,"err":"EOF","wait":1000000000,"key":"***","!BADKEY":"odd"}
{"level":"WARN","msg":"m","id":7,"g":{"s":"<\n","h":{"i":{"list":[1,2]}}}}
{"level":"ERROR","msg":"m"}
`; json.String() != want {
		t.Error(&json)
	}
}

func TestTheBridgeToPackageLogTurnsAround(t *testing.T) {
	var out strings.Builder
	log.SetOutput(&out)
	log.SetFlags(log.Lshortfile)
	slog.With("a", 1).Info("first", "b", true)
	slog.SetDefault(slog.New(slog.NewTextHandler(&out, &slog.HandlerOptions{AddSource: true, ReplaceAttr: withoutTime})))
	log.Print("second")
	want := ": INFO first a=1 b=true\nlevel=INFO source=." + t.Name() + " msg=second\n"
	if !strings.HasPrefix(out.String(), "slog_test.") || !strings.HasSuffix(out.String(), want) {
		t.Error(&out)
	}
}

func TestLevelText(t *testing.T) {
	for level, text := range map[slog.Level]string{-5: "DEBUG-1", -1: "DEBUG+3", 0: "INFO", 6: "WARN+2", 20: "ERROR+12"} {
		var parsed slog.LevelVar
		if err := parsed.UnmarshalText([]byte(strings.ToLower(text))); level.String() != text || parsed.Level() != level {
			t.Errorf("%d is %v, and %s is %v, %v", int(level), level, text, &parsed, err)
		}
	}
}

func TestAddingAttrsDoesNotCopyTheOthers(t *testing.T) {
	var r slog.Record
	attr := slog.Int("a", 1)
	if allocs := testing.AllocsPerRun(1000, func() { r.AddAttrs(attr) }); allocs != 0 || r.NumAttrs() != 1001 {
		t.Error(allocs, r.NumAttrs())
	}
}
