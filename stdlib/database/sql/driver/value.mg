// Package driver defines the values that pass to and from a database. Types implement its Valuer so as
// to be stored. The interfaces of connections are absent, as is package sql.
package driver

import (
	"errors"
	"time"
)

// Value is nil, or an int64, float64, bool, []byte, string or time.Time.
type Value any

// NamedValue is an argument of a statement.
type NamedValue struct {
	Name    string
	Ordinal int // From 1.
	Value   Value
}

// Valuer can turn itself into a Value.
type Valuer interface{ Value() (Value, error) }

// ValueConverter turns other things into Values.
type ValueConverter interface{ ConvertValue(v any) (Value, error) }

// ErrBadConn says that a connection is broken, and that the work may be tried on another.
var ErrBadConn = errors.New("driver: bad connection")

// IsValue reports whether v has one of the types of a Value.
func IsValue(v any) bool {
	switch v.(type) {
	case nil, int64, float64, bool, []byte, string, time.Time:
		return true
	}
	return false
}

// IsScanValue is the same as IsValue.
func IsScanValue(v any) bool { return IsValue(v) }

// Null is a ValueConverter that lets nil through.
type Null struct{ Converter ValueConverter }

// ConvertValue implements ValueConverter.
func (n Null) ConvertValue(v any) (Value, error) {
	if v == nil {
		return nil, nil
	}
	return n.Converter.ConvertValue(v)
}

// NotNull is a ValueConverter that refuses nil.
type NotNull struct{ Converter ValueConverter }

// ConvertValue implements ValueConverter.
func (n NotNull) ConvertValue(v any) (Value, error) {
	if v == nil {
		return nil, errors.New("nil value not allowed")
	}
	return n.Converter.ConvertValue(v)
}
