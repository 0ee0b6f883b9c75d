package slog

import (
	"fmt"
	"slices"
	"time"
)

// Value is the value of an attribute. Its zero value stands for nil.
type Value struct {
	_     [0]func() // Forbids ==.
	kind  Kind
	value any // Of the one Go type that the kind stands for.
}

// Kind says what a Value holds.
type Kind int

// The kinds of Value.
const (
	KindAny Kind = iota
	KindBool
	KindDuration
	KindFloat64
	KindInt64
	KindString
	KindTime
	KindUint64
	KindGroup
	KindLogValuer
)

var kindNames = [...]string{"Any", "Bool", "Duration", "Float64", "Int64", "String", "Time", "Uint64", "Group", "LogValuer"}

// String returns the kind's name.
func (k Kind) String() string {
	if k < 0 || int(k) >= len(kindNames) {
		return "<unknown slog.Kind>"
	}
	return kindNames[k]
}

// LogValuer is a value that says what to log in its place.
type LogValuer interface {
	LogValue() Value
}

// AnyValue returns a Value of the kind that suits v. Predeclared numbers are widened to 64 bits.
func AnyValue(v any) Value {
	switch v := v.(type) {
	case Value:
		return v
	case string:
		return StringValue(v)
	case bool:
		return BoolValue(v)
	case time.Duration:
		return DurationValue(v)
	case time.Time:
		return TimeValue(v)
	case int:
		return Int64Value(int64(v))
	case int8:
		return Int64Value(int64(v))
	case int16:
		return Int64Value(int64(v))
	case int32:
		return Int64Value(int64(v))
	case int64:
		return Int64Value(v)
	case uint:
		return Uint64Value(uint64(v))
	case uint8:
		return Uint64Value(uint64(v))
	case uint16:
		return Uint64Value(uint64(v))
	case uint32:
		return Uint64Value(uint64(v))
	case uint64:
		return Uint64Value(v)
	case uintptr:
		return Uint64Value(uint64(v))
	case float32:
		return Float64Value(float64(v))
	case float64:
		return Float64Value(v)
	case []Attr:
		return GroupValue(v...)
	case LogValuer:
		return Value{kind: KindLogValuer, value: v}
	}
	return Value{value: v}
}

// GroupValue returns a Value that holds those of the attributes that are not empty groups.
func GroupValue(as ...Attr) Value {
	if slices.ContainsFunc(as, Attr.isEmptyGroup) {
		as = slices.DeleteFunc(slices.Clone(as), Attr.isEmptyGroup)
	}
	return Value{kind: KindGroup, value: as}
}

// IntValue returns a Value that holds v as an int64.
func IntValue(v int) Value { return Int64Value(int64(v)) }

// BoolValue returns a Value that holds v.
func BoolValue(v bool) Value { return Value{kind: KindBool, value: v} }

// DurationValue returns a Value that holds v.
func DurationValue(v time.Duration) Value { return Value{kind: KindDuration, value: v} }

// Float64Value returns a Value that holds v.
func Float64Value(v float64) Value { return Value{kind: KindFloat64, value: v} }

// Int64Value returns a Value that holds v.
func Int64Value(v int64) Value { return Value{kind: KindInt64, value: v} }

// StringValue returns a Value that holds v.
func StringValue(v string) Value { return Value{kind: KindString, value: v} }

// TimeValue returns a Value that holds v.
func TimeValue(v time.Time) Value { return Value{kind: KindTime, value: v.Round(0)} }

// Uint64Value returns a Value that holds v.
func Uint64Value(v uint64) Value { return Value{kind: KindUint64, value: v} }

func (v Value) as(kind Kind) any {
	if v.kind != kind {
		panic(fmt.Sprintf("Value kind is %s, not %s", v.kind, kind))
	}
	return v.value
}

// Kind says what v holds.
func (v Value) Kind() Kind { return v.kind }

// Any returns what v holds.
func (v Value) Any() any { return v.value }

// Bool returns what v holds, and panics unless that is of KindBool.
func (v Value) Bool() bool { return v.as(KindBool).(bool) }

// Duration returns what v holds, and panics unless that is of KindDuration.
func (v Value) Duration() time.Duration { return v.as(KindDuration).(time.Duration) }

// Float64 returns what v holds, and panics unless that is of KindFloat64.
func (v Value) Float64() float64 { return v.as(KindFloat64).(float64) }

// Int64 returns what v holds, and panics unless that is of KindInt64.
func (v Value) Int64() int64 { return v.as(KindInt64).(int64) }

// Time returns what v holds, and panics unless that is of KindTime.
func (v Value) Time() time.Time { return v.as(KindTime).(time.Time) }

// Uint64 returns what v holds, and panics unless that is of KindUint64.
func (v Value) Uint64() uint64 { return v.as(KindUint64).(uint64) }

// Group returns what v holds, and panics unless that is of KindGroup.
func (v Value) Group() []Attr { return v.as(KindGroup).([]Attr) }

// LogValuer returns what v holds, and panics unless that is of KindLogValuer.
func (v Value) LogValuer() LogValuer { return v.as(KindLogValuer).(LogValuer) }

// String returns what v holds as fmt.Sprint would.
func (v Value) String() string {
	if s, ok := v.value.(string); ok {
		return s
	}
	return fmt.Sprint(v.value)
}

// Equal reports whether v and w hold the same.
func (v Value) Equal(w Value) bool {
	switch {
	case v.kind != w.kind:
		return false
	case v.kind == KindTime:
		return v.Time().Equal(w.Time())
	case v.kind == KindGroup:
		return slices.EqualFunc(v.Group(), w.Group(), Attr.Equal)
	}
	return v.value == w.value
}

// Resolve calls LogValue until v is no LogValuer. If that panics or never ends, the result holds an error.
func (v Value) Resolve() (rv Value) {
	if v.kind != KindLogValuer {
		return v
	}
	defer func() {
		if cause := recover(); cause != nil {
			rv = AnyValue(fmt.Errorf("LogValue panicked\n%v", cause))
		}
	}()
	rv = v
	for range 100 {
		if rv = rv.LogValuer().LogValue(); rv.kind != KindLogValuer {
			return rv
		}
	}
	return AnyValue(fmt.Errorf("LogValue called too many times on Value of type %T", v.value))
}
