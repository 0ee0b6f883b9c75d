package xml

import (
	"bytes"
	"cmp"
	"encoding"
	"errors"
	"reflect"
	"slices"
	"strconv"
	"strings"
)

const maxDepth = 10000

// Unmarshaler is a type that reads an element by itself, from its start tag to its end tag.
type Unmarshaler interface {
	UnmarshalXML(d *Decoder, start StartElement) error
}

// UnmarshalerAttr is a type that reads an attribute by itself.
type UnmarshalerAttr interface {
	UnmarshalXMLAttr(attr Attr) error
}

// UnmarshalError says that the input is not the element that was expected.
type UnmarshalError string

func (e UnmarshalError) Error() string { return string(e) }

// Unmarshal stores the first element of data in what v points to, as the xml tags of its fields say.
// What has no place there is dropped.
func Unmarshal(data []byte, v any) error { return NewDecoder(bytes.NewReader(data)).Decode(v) }

// Decode is Unmarshal for the next element.
func (d *Decoder) Decode(v any) error { return d.DecodeElement(v, nil) }

// DecodeElement is Decode for an element whose start tag has been read, unless start is nil.
func (d *Decoder) DecodeElement(v any, start *StartElement) error {
	target := reflect.ValueOf(v)
	if target.Kind() != reflect.Pointer {
		return errors.New("non-pointer passed to Unmarshal")
	}
	if target.IsNil() {
		return errors.New("nil pointer passed to Unmarshal")
	}
	for start == nil {
		t, err := d.Token()
		if err != nil {
			return err
		}
		if found, ok := t.(StartElement); ok {
			start = &found
		}
	}
	return d.element(target.Elem(), *start)
}

// reach follows pointers, and fills in those that are nil.
func reach(v reflect.Value) reflect.Value {
	if v.Kind() == reflect.Interface && v.Elem().Kind() == reflect.Pointer && !v.Elem().IsNil() {
		v = v.Elem()
	}
	for ; v.Kind() == reflect.Pointer; v = v.Elem() {
		if v.IsNil() {
			v.Set(reflect.New(v.Type().Elem()))
		}
	}
	return v
}

func (f *field) in(v reflect.Value) reflect.Value {
	for _, i := range f.Index {
		v = reach(v).Field(i)
	}
	return v
}

func appendTo(list reflect.Value, fill func(reflect.Value) error) error {
	item := reflect.New(list.Type().Elem()).Elem()
	err := fill(item)
	if err == nil {
		list.Set(reflect.Append(list, item))
	}
	return err
}

func (d *Decoder) element(v reflect.Value, start StartElement) error {
	if len(d.open) > maxDepth {
		return errors.New("exceeded max depth")
	}
	v = reach(v)
	if custom, ok := as[Unmarshaler](v); ok {
		return d.delegate(custom, start)
	}
	switch _, isText := as[encoding.TextUnmarshaler](v); {
	case isText:
	case v.Kind() == reflect.Interface:
		return d.Skip()
	case v.Kind() == reflect.Slice && isList(v):
		return appendTo(v, func(item reflect.Value) error { return d.element(item, start) })
	case v.Type() == reflect.TypeFor[Name]():
		v.Set(reflect.ValueOf(start.Name))
		return d.Skip()
	case v.Kind() == reflect.Struct:
		return d.record(v, start)
	case v.Kind() == reflect.Map || v.Kind() == reflect.Array:
		return errors.New("unknown type " + v.Type().String())
	}
	c, err := d.content(func(StartElement) error { return d.Skip() })
	if err != nil {
		return err
	}
	return setText(v, c.text)
}

func (d *Decoder) delegate(custom Unmarshaler, start StartElement) error {
	defer func(outer int) { d.floor = outer }(d.floor)
	d.floor = len(d.open)
	err := custom.UnmarshalXML(d, start)
	if err == nil && len(d.open) >= d.floor {
		err = errors.New("xml: (" + reflect.TypeOf(custom).String() + ").UnmarshalXML did not consume entire <" + start.Name.Local + "> element")
	}
	return err
}

// content is what an element holds besides other elements.
type content struct {
	text, comments []byte
	end            int // In Decoder.recorded.
}

// content reads to the end of the current element. child must read each element in it.
func (d *Decoder) content(child func(StartElement) error) (c content, err error) {
	for t := Token(nil); err == nil; {
		c.end = len(d.recorded)
		t, err = d.Token()
		switch t := t.(type) {
		case StartElement:
			err = child(t)
		case EndElement:
			return c, nil
		case CharData:
			c.text = append(c.text, t...)
		case Comment:
			c.comments = append(c.comments, t...)
		}
	}
	return c, err
}

func (d *Decoder) record(v reflect.Value, start StartElement) error {
	p, err := planOf(v.Type())
	if err == nil {
		err = p.setStart(v, start)
	}
	if err != nil {
		return err
	}
	inner, begin := p.find(func(f *field) bool { return f.mode == "innerxml" }), len(d.recorded)
	if inner != nil {
		d.recording++
		defer func() {
			if d.recording--; d.recording == 0 {
				d.recorded = nil
			}
		}()
	}
	c, err := d.content(func(child StartElement) error { return d.child(v, p, nil, child) })
	fill := func(text []byte, modes ...string) {
		if f := p.find(func(f *field) bool { return slices.Contains(modes, f.mode) }); f != nil && err == nil {
			err = setText(f.in(v), text)
		}
	}
	fill(c.text, "chardata", "cdata")
	fill(c.comments, "comment")
	fill(d.recorded[begin:c.end], "innerxml")
	return err
}

func (f *field) accepts(name Name) bool { return f.name.Space == "" || f.name.Space == name.Space }

func (p *plan) setStart(v reflect.Value, start StartElement) error {
	if f := p.xmlName; f != nil {
		if f.name.Local != "" && f.name.Local != start.Name.Local {
			return UnmarshalError("expected element type <" + f.name.Local + "> but have <" + start.Name.Local + ">")
		}
		if !f.accepts(start.Name) {
			return UnmarshalError("expected element <" + f.name.Local + "> in name space " + f.name.Space + " but have " +
				cmp.Or(start.Name.Space, "no name space"))
		}
		if f.Type == reflect.TypeFor[Name]() {
			f.in(v).Set(reflect.ValueOf(start.Name))
		}
	}
	for _, a := range start.Attr {
		f := cmp.Or(
			p.find(func(f *field) bool { return f.mode == "attr" && f.name.Local == a.Name.Local && f.accepts(a.Name) }),
			p.find(func(f *field) bool { return f.mode == "attr" && f.catchAll }))
		if f == nil {
			continue
		}
		if err := setAttribute(f.in(v), a); err != nil {
			return err
		}
	}
	return nil
}

// child reads an element that lies below v's own, inside the given parents.
func (d *Decoder) child(v reflect.Value, p *plan, parents []string, start StartElement) error {
	path := slices.Concat(parents, []string{start.Name.Local})
	f := p.find(func(f *field) bool {
		if f.mode != "" || !f.accepts(start.Name) || len(f.parents) < len(parents) {
			return false
		}
		return slices.Equal(f.path()[:len(path)], path)
	})
	if f != nil && len(f.parents) > len(parents) {
		_, err := d.content(func(child StartElement) error { return d.child(v, p, path, child) })
		return err
	}
	if f == nil && parents == nil {
		f = p.find(func(f *field) bool { return f.mode == "" && f.catchAll })
	}
	if f == nil {
		return d.Skip()
	}
	return d.element(f.in(v), start)
}

func setAttribute(v reflect.Value, a Attr) error {
	v = reach(v)
	if custom, ok := as[UnmarshalerAttr](v); ok {
		return custom.UnmarshalXMLAttr(a)
	}
	switch _, isText := as[encoding.TextUnmarshaler](v); {
	case !isText && v.Kind() == reflect.Slice && isList(v):
		return appendTo(v, func(item reflect.Value) error { return setAttribute(item, a) })
	case v.Type() == reflect.TypeFor[Attr]():
		v.Set(reflect.ValueOf(a))
		return nil
	}
	return setText(v, []byte(a.Value))
}

func store[T any](set func(T)) func(T, error) error {
	return func(value T, err error) error {
		if err == nil {
			set(value)
		}
		return err
	}
}

func setText(v reflect.Value, text []byte) error {
	v = reach(v)
	if custom, ok := as[encoding.TextUnmarshaler](v); ok {
		return custom.UnmarshalText(text)
	}
	number := "0"
	if len(text) > 0 {
		number = strings.TrimSpace(string(text))
	}
	switch {
	case v.Kind() == reflect.String:
		v.SetString(string(text))
	case v.Kind() == reflect.Slice && !isList(v):
		v.SetBytes(append([]byte{}, text...))
	case v.Kind() == reflect.Bool:
		return store(v.SetBool)(strconv.ParseBool(number))
	case v.CanInt():
		return store(v.SetInt)(strconv.ParseInt(number, 10, v.Type().Bits()))
	case v.CanUint():
		return store(v.SetUint)(strconv.ParseUint(number, 10, v.Type().Bits()))
	case v.CanFloat():
		return store(v.SetFloat)(strconv.ParseFloat(number, v.Type().Bits()))
	default:
		return errors.New("cannot unmarshal into " + v.Type().String())
	}
	return nil
}
