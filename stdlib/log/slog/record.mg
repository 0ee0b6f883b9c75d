package slog

import (
	"runtime"
	"slices"
	"time"
)

// Attr is a key and its value.
type Attr struct {
	Key   string
	Value Value
}

// Any returns an Attr with AnyValue(value).
func Any(key string, value any) Attr { return Attr{key, AnyValue(value)} }

// Int returns an Attr with IntValue(value).
func Int(key string, value int) Attr { return Attr{key, IntValue(value)} }

// Bool returns an Attr with BoolValue(value).
func Bool(key string, value bool) Attr { return Attr{key, BoolValue(value)} }

// Duration returns an Attr with DurationValue(value).
func Duration(key string, value time.Duration) Attr { return Attr{key, DurationValue(value)} }

// Float64 returns an Attr with Float64Value(value).
func Float64(key string, value float64) Attr { return Attr{key, Float64Value(value)} }

// Int64 returns an Attr with Int64Value(value).
func Int64(key string, value int64) Attr { return Attr{key, Int64Value(value)} }

// String returns an Attr with StringValue(value).
func String(key string, value string) Attr { return Attr{key, StringValue(value)} }

// Time returns an Attr with TimeValue(value).
func Time(key string, value time.Time) Attr { return Attr{key, TimeValue(value)} }

// Uint64 returns an Attr with Uint64Value(value).
func Uint64(key string, value uint64) Attr { return Attr{key, Uint64Value(value)} }

// Group returns an Attr that holds others, which are given as to Logger.Log.
func Group(key string, args ...any) Attr { return GroupAttrs(key, parseAttrs(args)...) }

// GroupAttrs returns an Attr that holds others.
func GroupAttrs(key string, attrs ...Attr) Attr { return Attr{key, GroupValue(attrs...)} }

// Equal reports whether both keys and values are equal.
func (a Attr) Equal(b Attr) bool { return a.Key == b.Key && a.Value.Equal(b.Value) }

// String returns "key=value".
func (a Attr) String() string { return a.Key + "=" + a.Value.String() }

func (a Attr) isEmptyGroup() bool { return a.Value.kind == KindGroup && len(a.Value.Group()) == 0 }

// parseAttrs reads a list in which each item is an Attr, or a key followed by its value.
func parseAttrs(args []any) []Attr {
	attrs := make([]Attr, 0, (len(args)+1)/2)
	for i := 0; i < len(args); i++ {
		if attr, ok := args[i].(Attr); ok {
			attrs = append(attrs, attr)
		} else if key, ok := args[i].(string); ok && i+1 < len(args) {
			i++
			attrs = append(attrs, Any(key, args[i]))
		} else {
			attrs = append(attrs, Any("!BADKEY", args[i]))
		}
	}
	return attrs
}

// Record is one event.
type Record struct {
	Time    time.Time // Zero if unknown.
	Message string
	Level   Level
	PC      uintptr // From runtime.Callers, or zero if unknown.
	attrs   []Attr
}

// NewRecord returns a Record without attributes.
func NewRecord(t time.Time, level Level, msg string, pc uintptr) Record {
	return Record{Time: t, Message: msg, Level: level, PC: pc}
}

// Clone returns a copy to which attributes can be added without changing r.
func (r Record) Clone() Record {
	r.attrs = slices.Clip(r.attrs)
	return r
}

// NumAttrs counts the attributes.
func (r Record) NumAttrs() int { return len(r.attrs) }

// Attrs calls f for each attribute, until f returns false.
func (r Record) Attrs(f func(Attr) bool) { slices.Values(r.attrs)(f) }

// Add adds attributes, which are given as to Logger.Log.
func (r *Record) Add(args ...any) { r.AddAttrs(parseAttrs(args)...) }

// AddAttrs adds those of the attributes that are not empty groups.
func (r *Record) AddAttrs(attrs ...Attr) {
	const few = 8 // Copies of a record this short stay apart even without Clone, as in Go.
	count := len(r.attrs)
	if count < few {
		r.attrs = slices.Clip(r.attrs)
	}
	all := append(r.attrs, attrs...)
	r.attrs = all[:count+len(slices.DeleteFunc(all[count:], Attr.isEmptyGroup))]
}

// Source is a place in the program.
type Source struct {
	Function string `json:"function"`
	File     string `json:"file"`
	Line     int    `json:"line"`
}

// Source returns where the event was logged, or nil if that is unknown.
func (r Record) Source() *Source {
	if r.PC == 0 {
		return nil
	}
	frame, _ := runtime.CallersFrames([]uintptr{r.PC}).Next()
	return &Source{frame.Function, frame.File, frame.Line}
}
