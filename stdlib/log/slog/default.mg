package slog

import (
	"context"
	"log"
	"runtime"
	"slices"
	"strings"
	"sync/atomic"
	"time"
)

// Until SetDefault is called, this package logs through package log. After it, the reverse holds.

var (
	initialLogger = Logger{&logHandler{}}
	chosenLogger  atomic.Pointer[Logger]
	bridgeLevel   LevelVar
)

// Default returns the Logger of the top-level functions.
func Default() *Logger {
	if l := chosenLogger.Load(); l != nil {
		return l
	}
	return &initialLogger
}

// SetDefault makes l the Logger of the top-level functions, and of those of package log.
func SetDefault(l *Logger) {
	chosenLogger.Store(l)
	if _, circular := l.handler.(*logHandler); !circular {
		log.SetOutput(&handlerWriter{l.handler, &bridgeLevel, log.Flags()&(log.Lshortfile|log.Llongfile) != 0})
		log.SetFlags(0)
	}
}

// SetLogLoggerLevel sets the least level that goes to package log or, after SetDefault, the level
// of what comes from it. It returns the old one.
func SetLogLoggerLevel(level Level) (oldLevel Level) {
	return Level(bridgeLevel.level.Swap(int64(level)))
}

// NewLogLogger returns a log.Logger that passes each line to h.
func NewLogLogger(h Handler, level Level) *log.Logger {
	return log.New(&handlerWriter{h, level, true}, "", 0)
}

type handlerWriter struct {
	handler    Handler
	level      Leveler
	withSource bool
}

func (w *handlerWriter) Write(line []byte) (int, error) {
	ctx, level := context.Background(), w.level.Level()
	if !w.handler.Enabled(ctx, level) {
		return len(line), nil
	}
	record := NewRecord(time.Now(), level, strings.TrimSuffix(string(line), "\n"), 0)
	if w.withSource {
		record.PC = callerOfLog()
	}
	return len(line), w.handler.Handle(ctx, record)
}

func callerOfLog() uintptr {
	var pcs [8]uintptr
	for _, pc := range pcs[:runtime.Callers(3, pcs[:])] {
		if !strings.HasPrefix(runtime.FuncForPC(pc-1).Name(), "log.") {
			return pc
		}
	}
	return 0
}

// logHandler writes through package log, which adds the time.
type logHandler struct {
	style
}

func (h *logHandler) Enabled(_ context.Context, level Level) bool {
	return level >= bridgeLevel.Level()
}
func (h *logHandler) WithAttrs(attrs []Attr) Handler { return &logHandler{h.withAttrs(attrs)} }
func (h *logHandler) WithGroup(name string) Handler  { return &logHandler{h.withGroup(name)} }

func (h *logHandler) Handle(_ context.Context, r Record) error {
	l := line{style: &h.style, text: []byte(r.Level.String() + " " + r.Message), separate: true}
	l.body(r.attrs)
	var pcs [16]uintptr
	depth := slices.Index(pcs[:runtime.Callers(0, pcs[:])], r.PC)
	return log.Default().Output(depth, string(l.text))
}
