package flag

import (
	"encoding"
	"errors"
	"fmt"
	"reflect"
	"strconv"
	"time"
	"unsafe"
)

// Value holds a flag. If it also has a method IsBoolFlag() bool that returns true, -name alone means
// -name=true. String may be called on a zero value.
type Value interface {
	String() string
	Set(string) error
}

// Getter is a Value whose contents can be fetched.
type Getter interface {
	Value
	Get() any
}

func isBoolean(v Value) bool {
	b, ok := v.(interface{ IsBoolFlag() bool })
	return ok && b.IsBoolFlag()
}

// basicValue is laid over a variable of one of the types that have a defining function.
type basicValue[T any] struct{ value T }

// Other packages, such as pflag, tell a flag's type by these names.
type (
	boolValue     struct{ basicValue[bool] }
	intValue      struct{ basicValue[int] }
	int64Value    struct{ basicValue[int64] }
	uintValue     struct{ basicValue[uint] }
	uint64Value   struct{ basicValue[uint64] }
	float64Value  struct{ basicValue[float64] }
	stringValue   struct{ basicValue[string] }
	durationValue struct{ basicValue[time.Duration] }
)

func (*boolValue) IsBoolFlag() bool { return true }

func define[T any](f *FlagSet, p *T, name string, value T, usage string) *T {
	*p = value
	f.Var(valueAt(p), name, usage)
	return p
}

func valueAt(p any) Value {
	switch p := p.(type) {
	case *int:
		return (*intValue)(unsafe.Pointer(p))
	case *int64:
		return (*int64Value)(unsafe.Pointer(p))
	case *uint:
		return (*uintValue)(unsafe.Pointer(p))
	case *uint64:
		return (*uint64Value)(unsafe.Pointer(p))
	case *float64:
		return (*float64Value)(unsafe.Pointer(p))
	case *string:
		return (*stringValue)(unsafe.Pointer(p))
	case *time.Duration:
		return (*durationValue)(unsafe.Pointer(p))
	}
	return (*boolValue)(unsafe.Pointer(p.(*bool)))
}

func (v *basicValue[T]) Get() any       { return v.value }
func (v *basicValue[T]) String() string { return fmt.Sprint(v.value) }

func (v *basicValue[T]) Set(s string) error {
	switch err := parseInto(&v.value, s); {
	case errors.Is(err, strconv.ErrRange):
		return errors.New("value out of range")
	case err != nil:
		return errors.New("parse error")
	}
	return nil
}

func parseInto(p any, s string) (err error) {
	switch p := p.(type) {
	case *bool:
		*p, err = strconv.ParseBool(s)
	case *int:
		err = parseInto((*int64)(unsafe.Pointer(p)), s)
	case *int64:
		*p, err = strconv.ParseInt(s, 0, 64)
	case *uint:
		err = parseInto((*uint64)(unsafe.Pointer(p)), s)
	case *uint64:
		*p, err = strconv.ParseUint(s, 0, 64)
	case *float64:
		*p, err = strconv.ParseFloat(s, 64)
	case *string:
		*p = s
	case *time.Duration:
		*p, err = time.ParseDuration(s)
	}
	return err
}

type funcValue struct {
	set     func(string) error
	boolean bool
}

func (v *funcValue) Set(s string) error { return v.set(s) }
func (v *funcValue) String() string     { return "" }
func (v *funcValue) IsBoolFlag() bool   { return v.boolean }

// Func defines a flag that calls fn with its value each time that it is given.
func (f *FlagSet) Func(name, usage string, fn func(string) error) {
	f.Var(&funcValue{fn, false}, name, usage)
}

// BoolFunc is Func for a flag that needs no value.
func (f *FlagSet) BoolFunc(name, usage string, fn func(string) error) {
	f.Var(&funcValue{fn, true}, name, usage)
}

type textValue struct{ target encoding.TextUnmarshaler }

func (v textValue) Set(s string) error { return v.target.UnmarshalText([]byte(s)) }
func (v textValue) Get() any           { return v.target }

func (v textValue) String() string {
	if marshaler, ok := v.target.(encoding.TextMarshaler); ok {
		if text, err := marshaler.MarshalText(); err == nil {
			return string(text)
		}
	}
	return ""
}

// TextVar defines a flag that is unmarshalled into p. Its default, value, must be of the same type.
func (f *FlagSet) TextVar(p encoding.TextUnmarshaler, name string, value encoding.TextMarshaler, usage string) {
	target, initial := reflect.ValueOf(p), reflect.Indirect(reflect.ValueOf(value))
	if target.Kind() != reflect.Pointer {
		panic("variable value type must be a pointer")
	}
	if target = target.Elem(); target.Type() != initial.Type() {
		panic(fmt.Sprintf("default type does not match variable type: %v != %v", initial.Type(), target.Type()))
	}
	target.Set(initial)
	f.Var(textValue{p}, name, usage)
}
