package json

import (
	"encoding"
	"errors"
	"reflect"
	"strconv"
)

// Unmarshal decodes data into what v points to, allocating maps, slices and pointers as it goes.
// It changes nothing if data is not JSON. A value that does not suit its variable is skipped, and
// the first of those is the error.
func Unmarshal(data []byte, v any) error {
	if err := check(data); err != nil {
		return err
	}
	return decode(data, v, options{})
}

type options struct {
	useNumber, refuseUnknown bool
}

type decoder struct {
	cursor
	options
	err     error
	stopped bool                // The error is one that ends the decoding.
	placed  *UnmarshalTypeError // The error that has been given its struct's name.
}

func decode(valid []byte, v any, o options) error {
	pointer := reflect.ValueOf(v)
	if pointer.Kind() != reflect.Pointer || pointer.IsNil() {
		return &InvalidUnmarshalError{reflect.TypeOf(v)}
	}
	d := decoder{cursor: cursor{data: valid}, options: o}
	d.value(pointer, planFor(pointer.Type()))
	return d.err
}

// note keeps the first error that the decoding can go on from.
func (d *decoder) note(err error) {
	if d.err == nil {
		d.err = err
	}
}

func (d *decoder) stopOn(err error) {
	if err != nil {
		d.err, d.stopped = err, true
	}
}

func (d *decoder) noteMismatch(value string, t reflect.Type, offset int) {
	d.note(&UnmarshalTypeError{Value: value, Type: t, Offset: int64(offset)})
}

func (d *decoder) nextItem() bool { return !d.stopped && d.cursor.nextItem() }

// target follows pointers, and interfaces that hold them, to the variable that takes the value.
// For null that is the first pointer that can be set.
func target(v reflect.Value, p *plan, null bool) (reflect.Value, *plan) {
	for {
		switch {
		case p.kind == reflect.Pointer && !(v.CanSet() && null) && (v.CanSet() || !v.IsNil()):
			if v.IsNil() {
				v.Set(reflect.New(p.elem.t))
			}
			v, p = v.Elem(), p.elem
		case p.kind == reflect.Interface && holdsDestination(v, null):
			v, p = v.Elem(), planFor(v.Elem().Type())
		default:
			return v, p
		}
	}
}

func holdsDestination(v reflect.Value, null bool) bool {
	pointer := v.Elem()
	if pointer.Kind() != reflect.Pointer || pointer.IsNil() || null && pointer.Elem().Kind() != reflect.Pointer {
		return false
	}
	return !v.CanAddr() || pointer.UnsafePointer() != v.Addr().UnsafePointer()
}

func (d *decoder) value(v reflect.Value, declared *plan) {
	first := d.peek()
	v, p := target(v, declared, first == 'n')
	switch {
	case first != '[' && first != '{':
		d.literal(d.token(), v, p, declared)
	case p.unmarshals == jsonMethod && v.CanInterface():
		d.stopOn(v.Addr().Interface().(Unmarshaler).UnmarshalJSON(d.skip()))
	case p.unmarshals == textMethod:
		d.skipMismatch(declared.t)
	case p.kind == reflect.Interface && v.NumMethod() == 0:
		v.Set(reflect.ValueOf(d.untyped()))
	case first == '[' && (p.kind == reflect.Slice || p.kind == reflect.Array):
		d.elements(v, p)
	case first == '{' && p.kind == reflect.Struct:
		d.structure(v, p)
	case first == '{' && p.kind == reflect.Map && p.hasKeys(reflect.PointerTo(p.key.t), textUnmarshalerType()):
		d.entries(v, p)
	default:
		d.skipMismatch(p.t)
	}
}

func textUnmarshalerType() reflect.Type { return reflect.TypeFor[encoding.TextUnmarshaler]() }

func (d *decoder) skipMismatch(t reflect.Type) {
	d.noteMismatch(describeToken(d.peek()), t, d.at+1)
	d.skip()
}

func describeToken(first byte) string {
	switch first {
	case '{':
		return "object"
	case '[':
		return "array"
	case '"':
		return "string"
	case 't', 'f':
		return "bool"
	case 'n':
		return "null"
	}
	return "number"
}

// untyped decodes a value for an empty interface.
func (d *decoder) untyped() any {
	switch d.peek() {
	case '[':
		list := []any{}
		for d.cursor.nextItem() {
			list = append(list, d.untyped())
		}
		return list
	case '{':
		members := map[string]any{}
		for d.cursor.nextItem() {
			name := string(unquote(d.key()))
			members[name] = d.untyped()
		}
		return members
	}
	return d.untypedLiteral(d.token())
}

func (d *decoder) elements(v reflect.Value, p *plan) {
	count := 0
	for ; d.nextItem(); count++ {
		if p.kind == reflect.Slice && count == v.Len() {
			v.Grow(1)
			v.SetLen(count + 1)
		}
		if count < v.Len() {
			d.value(v.Index(count), p.elem)
		} else {
			d.skip()
		}
	}
	switch {
	case d.stopped:
	case p.kind == reflect.Array:
		for ; count < v.Len(); count++ {
			v.Index(count).SetZero()
		}
	case count == 0:
		v.Set(reflect.MakeSlice(p.t, 0, 0))
	default:
		v.SetLen(count)
	}
}

func (d *decoder) structure(v reflect.Value, p *plan) {
	for expected := 0; d.nextItem(); {
		name := view(unquote(d.key()))
		i := p.find(name, expected)
		if i < 0 {
			if d.skip(); d.refuseUnknown {
				d.note(errors.New("json: unknown field " + strconv.Quote(name)))
			}
			continue
		}
		f, earlier := &p.fields[i], d.err != nil
		expected = i + 1
		switch member := d.member(v, f); {
		case !member.IsValid():
			d.skip()
		case f.quoted && d.peek() != 'n':
			d.quoted(member, f.plan)
		default:
			d.value(member, f.plan)
		}
		if mismatch, ok := d.err.(*UnmarshalTypeError); ok && (!earlier || d.stopped) {
			if d.placed != mismatch {
				d.placed, mismatch.Struct = mismatch, p.t.Name()
			}
			if mismatch.Field == "" {
				mismatch.Field = f.path
			} else {
				mismatch.Field = f.path + "." + mismatch.Field
			}
		}
	}
}

// member returns the variable for a field, allocating the embedded structs on the way to it.
func (d *decoder) member(v reflect.Value, f *field) reflect.Value {
	for i, step := range f.index {
		if v = v.Field(step); v.Kind() != reflect.Pointer {
			continue
		}
		if v.IsNil() && !v.CanSet() {
			d.note(errors.New("json: cannot set embedded pointer to unexported struct: " + v.Type().Elem().String()))
			return reflect.Value{}
		}
		if i < len(f.index)-1 {
			if v.IsNil() {
				v.Set(reflect.New(v.Type().Elem()))
			}
			v = v.Elem()
		}
	}
	return v
}

func (d *decoder) entries(v reflect.Value, p *plan) {
	if v.IsNil() {
		v.Set(reflect.MakeMap(p.t))
	}
	key, elem := reflect.New(p.key.t).Elem(), reflect.New(p.elem.t).Elem()
	keyIsText := p.key.unmarshals != noMethod && key.Addr().Type().Implements(textUnmarshalerType())
	for d.nextItem() {
		d.peek()
		offset := d.at + 1
		quoted := d.key()
		elem.SetZero()
		d.value(elem, p.elem)
		switch key.SetZero(); {
		case d.stopped:
		case keyIsText:
			d.literal(quoted, key, p.key, p.key)
		case p.key.kind == reflect.String:
			key.SetString(string(unquote(quoted)))
		case !setNumber(key, view(unquote(quoted))):
			d.noteMismatch("number "+string(unquote(quoted)), p.key.t, offset)
			continue
		}
		if !d.stopped {
			v.SetMapIndex(key, elem)
		}
	}
}
