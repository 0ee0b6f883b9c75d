package json

import (
	"bytes"
	"encoding"
	"encoding/base64"
	"errors"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unsafe"
)

// Marshal returns v as JSON that is safe inside HTML. A struct's tags may rename a field, leave it
// out ("-", "omitempty", "omitzero") or put it in a string ("string").
func Marshal(v any) ([]byte, error) {
	e := borrowEncoder(true)
	defer e.release()
	if err := e.dynamic(reflect.ValueOf(v)); err != nil {
		return nil, err
	}
	return bytes.Clone(e.out), nil
}

// MarshalIndent is Marshal followed by Indent.
func MarshalIndent(v any, prefix, indent string) ([]byte, error) {
	compact, err := Marshal(v)
	if err != nil {
		return nil, err
	}
	return appendIndented(make([]byte, 0, 2*len(compact)), compact, prefix, indent), nil
}

type encoder struct {
	out     []byte
	forHTML bool
	depth   int
	open    map[reference]bool // The references being encoded, past a depth that suggests a cycle.
}

type reference struct {
	address unsafe.Pointer
	length  int
	plan    *plan
}

const suspiciousDepth = 1000

var spareEncoders sync.Pool

func borrowEncoder(forHTML bool) *encoder {
	e, _ := spareEncoders.Get().(*encoder)
	if e == nil {
		e = new(encoder)
	}
	*e = encoder{out: e.out[:0], forHTML: forHTML}
	return e
}

func (e *encoder) release() { spareEncoders.Put(e) }

func (e *encoder) write(s string) { e.out = append(e.out, s...) }

// closeList replaces the comma after the last item, if there was one, with the closing bracket.
func (e *encoder) closeList(bracket byte) {
	if last := len(e.out) - 1; e.out[last] == ',' {
		e.out = e.out[:last]
	}
	e.out = append(e.out, bracket)
}

func (e *encoder) dynamic(v reflect.Value) error {
	if !v.IsValid() {
		e.write("null")
		return nil
	}
	return e.value(v, planFor(v.Type()), false)
}

// value encodes v. If quoted is set, a number, a string or a bool goes inside a string.
func (e *encoder) value(v reflect.Value, p *plan, quoted bool) error {
	if p.variableMarshals != noMethod && v.CanAddr() {
		return e.byMethod(v.Addr(), p.t, p.variableMarshals)
	}
	if p.marshals != noMethod {
		return e.byMethod(v, p.t, p.marshals)
	}
	switch p.kind {
	case reflect.Struct:
		return e.structure(v, p)
	case reflect.Array:
		return e.elements(v, p)
	case reflect.Interface:
		return e.dynamic(v.Elem())
	case reflect.Map, reflect.Pointer, reflect.Slice:
		return e.reference(v, p, quoted)
	}
	start := len(e.out)
	err := e.scalar(v, p)
	if quoted && err == nil {
		e.out = appendQuoted(e.out[:start], string(e.out[start:]), false)
	}
	return err
}

func (e *encoder) scalar(v reflect.Value, p *plan) error {
	switch {
	case p.kind == reflect.String && !p.isNumberText():
		e.out = appendQuoted(e.out, v.String(), e.forHTML)
	case v.CanInt():
		e.out = strconv.AppendInt(e.out, v.Int(), 10)
	case v.CanUint():
		e.out = strconv.AppendUint(e.out, v.Uint(), 10)
	case v.CanFloat():
		return e.float(v, p.t.Bits())
	case p.kind == reflect.Bool:
		e.out = strconv.AppendBool(e.out, v.Bool())
	case p.kind != reflect.String:
		return &UnsupportedTypeError{p.t}
	case v.String() == "":
		e.write("0")
	case isNumber(v.String()):
		e.write(v.String())
	default:
		return errors.New("json: invalid number literal " + strconv.Quote(v.String()))
	}
	return nil
}

// float writes a number as JavaScript would.
func (e *encoder) float(v reflect.Value, bits int) error {
	f := v.Float()
	if f-f != 0 {
		return &UnsupportedValueError{v, strconv.FormatFloat(f, 'g', -1, bits)}
	}
	least, limit := 1e-6, 1e21
	if bits == 32 {
		least, limit = float64(float32(least)), float64(float32(limit))
	}
	if size := math.Abs(f); size == 0 || least <= size && size < limit {
		e.out = strconv.AppendFloat(e.out, f, 'f', -1, bits)
		return nil
	}
	e.out = strconv.AppendFloat(e.out, f, 'e', -1, bits)
	if last := len(e.out) - 1; string(e.out[last-3:last]) == "e-0" {
		e.out = append(e.out[:last-1], e.out[last])
	}
	return nil
}

func (e *encoder) byMethod(v reflect.Value, t reflect.Type, m method) error {
	if (v.Kind() == reflect.Pointer || v.Kind() == reflect.Interface) && v.IsNil() {
		e.write("null")
		return nil
	}
	if m == textMethod {
		text, err := v.Interface().(encoding.TextMarshaler).MarshalText()
		if err != nil {
			return &MarshalerError{t, err, "MarshalText"}
		}
		e.out = appendQuoted(e.out, view(text), e.forHTML)
		return nil
	}
	text, err := v.Interface().(Marshaler).MarshalJSON()
	if err == nil {
		err = check(text)
	}
	if err != nil {
		return &MarshalerError{t, err, "MarshalJSON"}
	}
	e.out = appendCompact(e.out, text, e.forHTML)
	return nil
}

// view returns b as a string, which must not be kept.
func view(b []byte) string { return unsafe.String(unsafe.SliceData(b), len(b)) }

func (e *encoder) structure(v reflect.Value, p *plan) error {
	e.write("{")
	for i := range p.fields {
		f := &p.fields[i]
		member := v.Field(f.index[0])
		for _, step := range f.index[1:] {
			if member = reflect.Indirect(member); member.IsValid() {
				member = member.Field(step)
			}
		}
		if !member.IsValid() || f.omits(member) {
			continue
		}
		if e.forHTML {
			e.write(f.label[1])
		} else {
			e.write(f.label[0])
		}
		if err := e.value(member, f.plan, f.quoted); err != nil {
			return err
		}
		e.write(",")
	}
	e.closeList('}')
	return nil
}

func (e *encoder) reference(v reflect.Value, p *plan, quoted bool) (err error) {
	if p.kind == reflect.Map && !p.hasKeys(p.key.t, reflect.TypeFor[encoding.TextMarshaler]()) {
		return &UnsupportedTypeError{p.t}
	}
	if v.IsNil() {
		e.write("null")
		return nil
	}
	var self reference
	if e.depth++; e.depth > suspiciousDepth {
		if self = (reference{v.UnsafePointer(), 0, p}); p.kind == reflect.Slice {
			self.length = v.Len()
		}
		if e.open[self] {
			return &UnsupportedValueError{v, "encountered a cycle via " + p.t.String()}
		}
		if e.open == nil {
			e.open = map[reference]bool{}
		}
		e.open[self] = true
	}
	switch {
	case p.kind == reflect.Pointer:
		err = e.value(v.Elem(), p.elem, quoted)
	case p.kind == reflect.Map:
		err = e.entries(v, p)
	case p.elem.kind == reflect.Uint8 && p.elem.variableMarshals == noMethod:
		e.out = append(base64.StdEncoding.AppendEncode(append(e.out, '"'), v.Bytes()), '"')
	default:
		err = e.elements(v, p)
	}
	if e.depth--; self.plan != nil {
		delete(e.open, self)
	}
	return err
}

func (e *encoder) elements(v reflect.Value, p *plan) error {
	e.write("[")
	for i := range v.Len() {
		if err := e.value(v.Index(i), p.elem, false); err != nil {
			return err
		}
		e.write(",")
	}
	e.closeList(']')
	return nil
}

func (e *encoder) entries(v reflect.Value, p *plan) error {
	type entry struct {
		name  string
		value reflect.Value
	}
	entries := make([]entry, 0, v.Len())
	key := reflect.New(p.key.t).Elem()
	for it := v.MapRange(); it.Next(); {
		key.SetIterKey(it)
		name, err := keyName(key)
		if err != nil {
			return errors.New("json: encoding error for type " + strconv.Quote(p.t.String()) + ": " + strconv.Quote(err.Error()))
		}
		entries = append(entries, entry{name, it.Value()})
	}
	slices.SortFunc(entries, func(a, b entry) int { return strings.Compare(a.name, b.name) })
	e.write("{")
	for _, entry := range entries {
		e.out = append(appendQuoted(e.out, entry.name, e.forHTML), ':')
		if err := e.value(entry.value, p.elem, false); err != nil {
			return err
		}
		e.write(",")
	}
	e.closeList('}')
	return nil
}

func keyName(key reflect.Value) (string, error) {
	if key.Kind() == reflect.String {
		return key.String(), nil
	}
	switch marshaler, ok := key.Interface().(encoding.TextMarshaler); {
	case ok && (key.Kind() != reflect.Pointer || !key.IsNil()):
		text, err := marshaler.MarshalText()
		return string(text), err
	case key.CanInt():
		return strconv.FormatInt(key.Int(), 10), nil
	case key.CanUint():
		return strconv.FormatUint(key.Uint(), 10), nil
	}
	return "", nil
}
