// Package slog logs structured events: a time, a level, a message, and keys with values.
package slog

import (
	"context"
	"runtime"
	"time"
)

// Logger makes a Record of each event, and passes it to a Handler.
type Logger struct {
	handler Handler
}

// New returns a Logger that uses h.
func New(h Handler) *Logger {
	if h == nil {
		panic("nil Handler")
	}
	return &Logger{h}
}

// Handler returns l's Handler.
func (l *Logger) Handler() Handler { return l.handler }

// With returns a Logger that adds attributes, given as to Log, to every event.
func (l *Logger) With(args ...any) *Logger {
	if len(args) == 0 {
		return l
	}
	return &Logger{l.handler.WithAttrs(parseAttrs(args))}
}

// With calls the default Logger's With.
func With(args ...any) *Logger { return Default().With(args...) }

// WithGroup returns a Logger that puts all later attributes in a group.
func (l *Logger) WithGroup(name string) *Logger {
	if name == "" {
		return l
	}
	return &Logger{l.handler.WithGroup(name)}
}

func orBackground(ctx context.Context) context.Context {
	if ctx == nil {
		return context.Background()
	}
	return ctx
}

// Enabled reports whether an event of this level would be handled.
func (l *Logger) Enabled(ctx context.Context, level Level) bool {
	return l.handler.Enabled(orBackground(ctx), level)
}

// emit must be called directly by the function that the program called.
func (l *Logger) emit(ctx context.Context, level Level, msg string, args []any, attrs []Attr) {
	if !l.Enabled(ctx, level) {
		return
	}
	var pc [1]uintptr
	runtime.Callers(3, pc[:])
	record := NewRecord(time.Now(), level, msg, pc[0])
	record.AddAttrs(append(parseAttrs(args), attrs...)...)
	l.handler.Handle(orBackground(ctx), record)
}

// Log logs an event. Each of args is an Attr, or a key that its value follows.
func (l *Logger) Log(ctx context.Context, level Level, msg string, args ...any) {
	l.emit(ctx, level, msg, args, nil)
}

// Log is the same for the default Logger.
func Log(ctx context.Context, level Level, msg string, args ...any) {
	Default().emit(ctx, level, msg, args, nil)
}

// LogAttrs is like Log, but takes only Attrs.
func (l *Logger) LogAttrs(ctx context.Context, level Level, msg string, attrs ...Attr) {
	l.emit(ctx, level, msg, nil, attrs)
}

// LogAttrs is the same for the default Logger.
func LogAttrs(ctx context.Context, level Level, msg string, attrs ...Attr) {
	Default().emit(ctx, level, msg, nil, attrs)
}

// Debug logs at LevelDebug.
func (l *Logger) Debug(msg string, args ...any) { l.emit(nil, LevelDebug, msg, args, nil) }

// Debug is the same for the default Logger.
func Debug(msg string, args ...any) { Default().emit(nil, LevelDebug, msg, args, nil) }

// DebugContext logs at LevelDebug, with a context.
func (l *Logger) DebugContext(ctx context.Context, msg string, args ...any) {
	l.emit(ctx, LevelDebug, msg, args, nil)
}

// DebugContext is the same for the default Logger.
func DebugContext(ctx context.Context, msg string, args ...any) {
	Default().emit(ctx, LevelDebug, msg, args, nil)
}

// Info logs at LevelInfo.
func (l *Logger) Info(msg string, args ...any) { l.emit(nil, LevelInfo, msg, args, nil) }

// Info is the same for the default Logger.
func Info(msg string, args ...any) { Default().emit(nil, LevelInfo, msg, args, nil) }

// InfoContext logs at LevelInfo, with a context.
func (l *Logger) InfoContext(ctx context.Context, msg string, args ...any) {
	l.emit(ctx, LevelInfo, msg, args, nil)
}

// InfoContext is the same for the default Logger.
func InfoContext(ctx context.Context, msg string, args ...any) {
	Default().emit(ctx, LevelInfo, msg, args, nil)
}

// Warn logs at LevelWarn.
func (l *Logger) Warn(msg string, args ...any) { l.emit(nil, LevelWarn, msg, args, nil) }

// Warn is the same for the default Logger.
func Warn(msg string, args ...any) { Default().emit(nil, LevelWarn, msg, args, nil) }

// WarnContext logs at LevelWarn, with a context.
func (l *Logger) WarnContext(ctx context.Context, msg string, args ...any) {
	l.emit(ctx, LevelWarn, msg, args, nil)
}

// WarnContext is the same for the default Logger.
func WarnContext(ctx context.Context, msg string, args ...any) {
	Default().emit(ctx, LevelWarn, msg, args, nil)
}

// Error logs at LevelError.
func (l *Logger) Error(msg string, args ...any) { l.emit(nil, LevelError, msg, args, nil) }

// Error is the same for the default Logger.
func Error(msg string, args ...any) { Default().emit(nil, LevelError, msg, args, nil) }

// ErrorContext logs at LevelError, with a context.
func (l *Logger) ErrorContext(ctx context.Context, msg string, args ...any) {
	l.emit(ctx, LevelError, msg, args, nil)
}

// ErrorContext is the same for the default Logger.
func ErrorContext(ctx context.Context, msg string, args ...any) {
	Default().emit(ctx, LevelError, msg, args, nil)
}
