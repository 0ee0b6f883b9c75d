package template

import (
	"fmt"
	"reflect"
)

// arguments are what a command gives its function: its other operands, then any piped value.
type arguments struct {
	dot      reflect.Value
	operands []*operand
	piped    []reflect.Value
	command  span
}

func (a arguments) count() int { return len(a.operands) + len(a.piped) }

// follow goes through pointers and interfaces, as far as the first that is nil.
func follow(v reflect.Value) (end reflect.Value, isNil bool) {
	for ; v.Kind() == reflect.Pointer || v.Kind() == reflect.Interface; v = v.Elem() {
		if v.IsNil() {
			return v, true
		}
	}
	return v, false
}

func unbox(v reflect.Value) reflect.Value {
	if v.Kind() == reflect.Interface {
		return v.Elem()
	}
	return v
}

func (r *run) pipeline(dot reflect.Value, pipe *pipeline) (value reflect.Value) {
	var piped []reflect.Value
	for _, c := range pipe.commands {
		if r.at = c.span; c.operands[0].kind == nilOperand {
			r.fail("nil is not a command")
		}
		value = r.operand(c.operands[0], arguments{dot, c.operands[1:], piped, c.span})
		if value.Kind() == reflect.Interface && value.NumMethod() == 0 {
			value = value.Elem()
		}
		piped = []reflect.Value{value}
	}
	for _, name := range pipe.variables {
		if pipe.assigns {
			r.variable(name).value = value
		} else {
			r.variables = append(r.variables, variable{name, value})
		}
	}
	return value
}

// operand evaluates o, whose last step takes the arguments.
func (r *run) operand(o *operand, args arguments) (value reflect.Value) {
	argumentsOf := func(step int) arguments {
		if step < len(o.fields) {
			return arguments{command: o.span}
		}
		return args
	}
	switch r.at = o.span; {
	case o.kind == functionOperand:
		value = r.function(o.name, argumentsOf(0))
	case argumentsOf(0).count() > 0:
		r.fail("can't give argument to non-function %s", r.spelling(o.span))
	case o.kind == dotOperand:
		value = args.dot
	case o.kind == variableOperand:
		value = r.variable(o.name).value
	case o.kind == pipelineOperand:
		value = r.pipeline(args.dot, o.inner)
	default:
		value = o.constant
	}
	for i, name := range o.fields {
		r.at = o.span
		value = r.field(value, name, argumentsOf(i+1))
	}
	return value
}

// field evaluates receiver.name, which may be a method, a field or a map's key.
func (r *run) field(receiver reflect.Value, name string, args arguments) reflect.Value {
	if !receiver.IsValid() {
		if r.template.set.missingKey == "error" {
			r.fail("nil data; no entry for key %q", name)
		}
		return receiver
	}
	v, isNil := follow(receiver)
	withMethods := v
	if v.CanAddr() && !isNil {
		withMethods = v.Addr()
	}
	if v.Kind() != reflect.Interface {
		if method := withMethods.MethodByName(name); method.IsValid() {
			return r.call(method, name, args)
		}
	}
	switch {
	case isNil:
		r.fail("nil pointer evaluating %s.%s", receiver.Type(), name)
	case v.Kind() == reflect.Struct:
		if declared, ok := v.Type().FieldByName(name); ok {
			return r.structField(v, declared, receiver.Type(), args)
		}
	case v.Kind() == reflect.Map && reflect.TypeFor[string]().AssignableTo(v.Type().Key()):
		return r.mapEntry(v, name, args)
	}
	r.fail("can't evaluate field %s in type %s", name, receiver.Type())
	return reflect.Value{}
}

func (r *run) structField(v reflect.Value, declared reflect.StructField, t reflect.Type, args arguments) reflect.Value {
	value, err := v.FieldByIndexErr(declared.Index)
	switch {
	case !declared.IsExported():
		r.fail("%s is an unexported field of struct type %s", declared.Name, t)
	case err != nil:
		r.fail("%v", err)
	case args.count() > 0:
		r.fail("%s has arguments but cannot be invoked as function", declared.Name)
	}
	return value
}

func (r *run) mapEntry(m reflect.Value, key string, args arguments) reflect.Value {
	if args.count() > 0 {
		r.fail("%s is not a method but has arguments", key)
	}
	value := m.MapIndex(reflect.ValueOf(key))
	switch missing := r.template.set.missingKey; {
	case !value.IsValid() && missing == "zero":
		return reflect.Zero(m.Type().Elem())
	case !value.IsValid() && missing == "error":
		r.fail("map has no entry for key %q", key)
	}
	return value
}

func (r *run) function(name string, args arguments) (value reflect.Value) {
	function, builtin := r.template.set.function(name)
	if !builtin || name != "and" && name != "or" || args.count() == 0 {
		return r.call(function, name, args)
	}
	// These two stop at the first argument that decides the result.
	for i := range args.count() {
		if value = r.argument(args, i); truth(value) == (name == "or") {
			break
		}
	}
	return value
}

func (r *run) argument(args arguments, i int) reflect.Value {
	if i == len(args.operands) {
		return args.piped[0]
	}
	return r.operand(args.operands[i], arguments{dot: args.dot, command: args.operands[i].span})
}

func checkResults(name string, t reflect.Type) error {
	switch {
	case t.NumOut() == 2 && t.Out(1) != reflect.TypeFor[error]():
		return fmt.Errorf("invalid function signature for %s: second return value should be error; is %s", name, t.Out(1))
	case t.NumOut() != 1 && t.NumOut() != 2:
		return fmt.Errorf("function %s has %d return values; should be 1 or 2", name, t.NumOut())
	}
	return nil
}

// parameter returns the type that argument i must have.
func parameter(t reflect.Type, i int) reflect.Type {
	if last := t.NumIn() - 1; t.IsVariadic() && i >= last {
		return t.In(last).Elem()
	}
	return t.In(i)
}

func (r *run) call(function reflect.Value, name string, args arguments) reflect.Value {
	t := function.Type()
	if t.IsVariadic() && args.count() < t.NumIn()-1 {
		r.fail("wrong number of args for %s: want at least %d got %d", name, t.NumIn()-1, args.count())
	} else if !t.IsVariadic() && args.count() != t.NumIn() {
		r.fail("wrong number of args for %s: want %d got %d", name, t.NumIn(), args.count())
	}
	if err := checkResults(name, t); err != nil {
		r.fail("%v", err)
	}
	in := make([]reflect.Value, args.count())
	for i := range in {
		in[i] = r.argument(args, i)
		if i < len(args.operands) && args.operands[i].kind == constantOperand {
			in[i] = r.adaptConstant(in[i], parameter(t, i))
		}
		in[i] = r.adapt(in[i], parameter(t, i))
	}
	result, err := callSafely(function, in)
	if r.at = args.command; err != nil {
		r.fail("error calling %s: %w", name, err)
	}
	return result
}

// callSafely turns a panic into an error.
func callSafely(function reflect.Value, in []reflect.Value) (result reflect.Value, err error) {
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case error:
			err = cause
		default:
			err = fmt.Errorf("%v", cause)
		}
	}()
	out := function.Call(in)
	if len(out) == 2 && !out[1].IsNil() {
		return out[0], out[1].Interface().(error)
	}
	if out[0].Type() == reflect.TypeFor[reflect.Value]() {
		return out[0].Interface().(reflect.Value), nil
	}
	return out[0], nil
}

// adaptConstant gives a constant the type t if it can have it, as an untyped one would in Go.
func (r *run) adaptConstant(v reflect.Value, t reflect.Type) reflect.Value {
	from, to := classOf(v.Kind()), classOf(t.Kind())
	switch {
	case to == otherClass:
		return v
	case from == to && (to != integerClass || reflect.Zero(t).CanInt() || !v.CanInt() || v.Int() >= 0),
		from == integerClass && to == floatClass,
		from == floatClass && to == integerClass && v.Convert(t).Convert(v.Type()).Equal(v):
		return v.Convert(t)
	}
	r.fail("expected %s; found %s", classNames[to], r.spelling(r.at))
	return v
}

// adapt makes v fit a parameter of type t, by taking or following an address if need be.
func (r *run) adapt(v reflect.Value, t reflect.Type) reflect.Value {
	if t == reflect.TypeFor[reflect.Value]() && (!v.IsValid() || v.Type() != t) {
		return reflect.ValueOf(v)
	}
	if !v.IsValid() {
		if !canBeNil(t.Kind()) {
			r.fail("invalid value; expected %s", t)
		}
		return reflect.Zero(t)
	}
	if v.Kind() == reflect.Interface && !v.IsNil() {
		v = v.Elem()
	}
	switch {
	case v.Type().AssignableTo(t):
	case v.Kind() == reflect.Pointer && v.Type().Elem().AssignableTo(t):
		if v = v.Elem(); !v.IsValid() {
			r.fail("dereference of nil pointer of type %s", t)
		}
	case v.CanAddr() && reflect.PointerTo(v.Type()).AssignableTo(t):
		v = v.Addr()
	default:
		r.fail("wrong type for value; expected %s; got %s", t, v.Type())
	}
	return v
}

func canBeNil(k reflect.Kind) bool { return reflect.Chan <= k && k <= reflect.Slice }
