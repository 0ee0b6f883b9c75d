// Package json encodes and decodes JSON (RFC 8259), with the mapping to Go values and the struct
// tags of Go's package of that name. Arrays and objects may nest 10,000 deep.
package json

import (
	"errors"
	"reflect"
	"strconv"
)

// Marshaler is a value that encodes itself as JSON.
type Marshaler interface {
	MarshalJSON() ([]byte, error)
}

// Unmarshaler is a value that decodes itself from valid JSON, which it must copy to keep.
type Unmarshaler interface {
	UnmarshalJSON([]byte) error
}

// Number is the text of a JSON number.
type Number string

// String returns the text.
func (n Number) String() string { return string(n) }

// Float64 returns the number as a float64.
func (n Number) Float64() (float64, error) { return strconv.ParseFloat(string(n), 64) }

// Int64 returns the number as an int64.
func (n Number) Int64() (int64, error) { return strconv.ParseInt(string(n), 10, 64) }

// RawMessage is JSON that stays encoded.
type RawMessage []byte

// MarshalJSON returns m, or null if m is nil.
func (m RawMessage) MarshalJSON() ([]byte, error) {
	if m == nil {
		return []byte("null"), nil
	}
	return m, nil
}

// UnmarshalJSON copies data to m.
func (m *RawMessage) UnmarshalJSON(data []byte) error {
	if m == nil {
		return errors.New("json.RawMessage: UnmarshalJSON on nil pointer")
	}
	*m = append((*m)[:0], data...)
	return nil
}

// SyntaxError says that the input is not JSON.
type SyntaxError struct {
	msg    string
	Offset int64 // How many bytes had been read.
}

// Error returns the message.
func (e *SyntaxError) Error() string { return e.msg }

// UnmarshalTypeError says that a JSON value does not suit the Go variable meant for it.
type UnmarshalTypeError struct {
	Value  string // Such as "array" or "number -5".
	Type   reflect.Type
	Offset int64  // How many bytes had been read.
	Struct string // The innermost struct around the variable.
	Field  string // The path of fields that leads to it.
}

// Error returns the message.
func (e *UnmarshalTypeError) Error() string {
	place := "value"
	if e.Struct != "" || e.Field != "" {
		place = "struct field " + e.Struct + "." + e.Field
	}
	return "json: cannot unmarshal " + e.Value + " into Go " + place + " of type " + e.Type.String()
}

// InvalidUnmarshalError says that the destination is not a pointer to a variable.
type InvalidUnmarshalError struct {
	Type reflect.Type
}

// Error returns the message.
func (e *InvalidUnmarshalError) Error() string {
	switch {
	case e.Type == nil:
		return "json: Unmarshal(nil)"
	case e.Type.Kind() == reflect.Pointer:
		return "json: Unmarshal(nil " + e.Type.String() + ")"
	}
	return "json: Unmarshal(non-pointer " + e.Type.String() + ")"
}

// UnsupportedTypeError says that JSON has no form for a type.
type UnsupportedTypeError struct {
	Type reflect.Type
}

// Error returns the message.
func (e *UnsupportedTypeError) Error() string { return "json: unsupported type: " + e.Type.String() }

// UnsupportedValueError says that JSON has no form for a value, such as NaN or a cycle.
type UnsupportedValueError struct {
	Value reflect.Value
	Str   string
}

// Error returns the message.
func (e *UnsupportedValueError) Error() string { return "json: unsupported value: " + e.Str }

// MarshalerError wraps the failure of a MarshalJSON or MarshalText method.
type MarshalerError struct {
	Type   reflect.Type
	Err    error
	method string
}

// Error returns the message.
func (e *MarshalerError) Error() string {
	method := e.method
	if method == "" {
		method = "MarshalJSON"
	}
	return "json: error calling " + method + " for type " + e.Type.String() + ": " + e.Err.Error()
}

// Unwrap returns the method's error.
func (e *MarshalerError) Unwrap() error { return e.Err }
