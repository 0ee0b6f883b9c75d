package template

import (
	"errors"
	"fmt"
	"reflect"
	"sync"
)

var builtins = sync.OnceValue(func() FuncMap {
	lazy := func(first reflect.Value, _ ...reflect.Value) reflect.Value { return first } // See run.function.
	return FuncMap{
		"and": lazy, "or": lazy, "not": func(v reflect.Value) bool { return !truth(v) },
		"call": callValue, "index": index, "slice": slice, "len": length,
		"print": fmt.Sprint, "printf": fmt.Sprintf, "println": fmt.Sprintln,
		"html": HTMLEscaper, "js": JSEscaper, "urlquery": URLQueryEscaper,
		"eq": equalsAny, "ne": differs,
		"lt": ordering(func(order int) bool { return order < 0 }),
		"le": ordering(func(order int) bool { return order <= 0 }),
		"gt": ordering(func(order int) bool { return order > 0 }),
		"ge": ordering(func(order int) bool { return order >= 0 }),
	}
})

// function returns the zero Value if there is none of this name.
func (s *set) function(name string) (function reflect.Value, builtin bool) {
	s.RLock()
	defer s.RUnlock()
	if function, ok := s.functions[name]; ok {
		return function, false
	}
	return reflect.ValueOf(builtins()[name]), true
}

// IsTrue reports whether "if" would take val as true: whether it is not empty, nil or zero. Every
// value is one or the other, so ok is always set.
func IsTrue(val any) (isTrue, ok bool) { return truth(reflect.ValueOf(val)), true }

func truth(v reflect.Value) bool {
	switch v = unbox(v); v.Kind() {
	case reflect.Invalid:
		return false
	case reflect.Array, reflect.Map, reflect.Slice, reflect.String:
		return v.Len() > 0
	case reflect.Struct:
		return true
	}
	return !v.IsZero()
}

// fit makes a value of type t from v, converting between integers.
func fit(v reflect.Value, t reflect.Type) (reflect.Value, error) {
	switch v = unbox(v); {
	case !v.IsValid() && canBeNil(t.Kind()):
		return reflect.Zero(t), nil
	case !v.IsValid():
		return v, fmt.Errorf("value is nil; should be of type %s", t)
	case v.Type().AssignableTo(t):
		return v, nil
	case classOf(v.Kind()) == integerClass && classOf(t.Kind()) == integerClass:
		return v.Convert(t), nil
	}
	return v, fmt.Errorf("value has type %s; should be %s", v.Type(), t)
}

func callValue(function reflect.Value, args ...reflect.Value) (result reflect.Value, err error) {
	if function = unbox(function); !function.IsValid() {
		return result, errors.New("call of nil")
	}
	t := function.Type()
	if t.Kind() != reflect.Func {
		return result, fmt.Errorf("non-function of type %s", t)
	}
	if err := checkResults("call", t); err != nil {
		return result, err
	}
	if len(args) != t.NumIn() && !(t.IsVariadic() && len(args) >= t.NumIn()-1) {
		return result, fmt.Errorf("wrong number of args: got %d want %d", len(args), t.NumIn())
	}
	for i := range args {
		if args[i], err = fit(args[i], parameter(t, i)); err != nil {
			return result, fmt.Errorf("arg %d: %w", i, err)
		}
	}
	return callSafely(function, args)
}

// position returns v as an index that is at most limit.
func position(v reflect.Value, limit int) (int, error) {
	switch v = unbox(v); {
	case !v.IsValid():
		return 0, errors.New("cannot index slice/array with nil")
	case classOf(v.Kind()) != integerClass:
		return 0, fmt.Errorf("cannot index slice/array with type %s", v.Type())
	}
	i := int(v.Convert(reflect.TypeFor[int]()).Int())
	if i < 0 || i > limit {
		return 0, fmt.Errorf("index out of range: %d", i)
	}
	return i, nil
}

// container follows pointers to the operand of a built-in function.
func container(v reflect.Value, function string) (reflect.Value, error) {
	v, isNil := follow(unbox(v))
	if !v.IsValid() {
		return v, errors.New(function + " of untyped nil")
	}
	if isNil {
		return v, errors.New(function + " of nil pointer")
	}
	return v, nil
}

func isSequence(v reflect.Value) bool {
	return v.Kind() == reflect.Array || v.Kind() == reflect.Slice || v.Kind() == reflect.String
}

func index(v reflect.Value, keys ...reflect.Value) (_ reflect.Value, err error) {
	for _, key := range keys {
		switch v, err = container(v, "index"); {
		case err != nil:
			return v, err
		case isSequence(v):
			i, err := position(key, v.Len()-1)
			if err != nil {
				return v, err
			}
			v = v.Index(i)
		case v.Kind() == reflect.Map:
			if key, err = fit(key, v.Type().Key()); err != nil {
				return v, err
			}
			zero := reflect.Zero(v.Type().Elem())
			if v = v.MapIndex(key); !v.IsValid() {
				v = zero
			}
		default:
			return v, fmt.Errorf("can't index item of type %s", v.Type())
		}
	}
	return v, nil
}

func slice(v reflect.Value, indexes ...reflect.Value) (_ reflect.Value, err error) {
	switch v, err = container(v, "slice"); {
	case err != nil:
		return v, err
	case len(indexes) > 3:
		return v, fmt.Errorf("too many slice indexes: %d", len(indexes))
	case !isSequence(v):
		return v, fmt.Errorf("can't slice item of type %s", v.Type())
	case v.Kind() == reflect.String && len(indexes) == 3:
		return v, errors.New("cannot 3-index slice a string")
	}
	bounds := [3]int{0, v.Len(), v.Len()}
	if v.Kind() != reflect.String {
		bounds[2] = v.Cap()
	}
	for i, index := range indexes {
		if bounds[i], err = position(index, bounds[2]); err != nil {
			return v, err
		}
	}
	for i := range 2 {
		if bounds[i] > bounds[i+1] {
			return v, fmt.Errorf("invalid slice index: %d > %d", bounds[i], bounds[i+1])
		}
	}
	if len(indexes) == 3 {
		return v.Slice3(bounds[0], bounds[1], bounds[2]), nil
	}
	return v.Slice(bounds[0], bounds[1]), nil
}

func length(v reflect.Value) (int, error) {
	v, err := container(v, "len")
	if err != nil {
		return 0, err
	}
	if !isSequence(v) && v.Kind() != reflect.Map && v.Kind() != reflect.Chan {
		return 0, fmt.Errorf("len of type %s", v.Type())
	}
	return v.Len(), nil
}
