package xml

import (
	"bytes"
	"cmp"
	"encoding"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"
)

// Marshaler is a type that writes itself as any number of elements.
type Marshaler interface {
	MarshalXML(e *Encoder, start StartElement) error
}

// MarshalerAttr is a type that makes its own attribute. One with no name is left out.
type MarshalerAttr interface {
	MarshalXMLAttr(name Name) (Attr, error)
}

// UnsupportedTypeError says that a type, such as a map, has no form in XML.
type UnsupportedTypeError struct{ Type reflect.Type }

func (e *UnsupportedTypeError) Error() string { return "xml: unsupported type: " + e.Type.String() }

// Marshal returns v as XML, as the xml tags of its fields say.
func Marshal(v any) ([]byte, error) { return MarshalIndent(v, "", "") }

// MarshalIndent is Marshal with the layout of Encoder.Indent.
func MarshalIndent(v any, prefix, indent string) ([]byte, error) {
	var out bytes.Buffer
	enc := NewEncoder(&out)
	enc.Indent(prefix, indent)
	if err := enc.Encode(v); err != nil {
		return nil, err
	}
	return out.Bytes(), nil
}

// Encode writes what Marshal returns, and flushes.
func (enc *Encoder) Encode(v any) error { return enc.EncodeElement(v, StartElement{}) }

// EncodeElement is Encode with the outermost tag given.
func (enc *Encoder) EncodeElement(v any, start StartElement) error {
	if err := enc.value(reflect.ValueOf(v), start, Name{}); err != nil {
		return err
	}
	return enc.Flush()
}

// follow goes through pointers and interfaces. A nil one gives the invalid value.
func follow(v reflect.Value) reflect.Value {
	for v.Kind() == reflect.Pointer || v.Kind() == reflect.Interface {
		v = v.Elem()
	}
	return v
}

// from returns the invalid value for a field that is to be left out.
func (f *field) from(record reflect.Value) reflect.Value {
	v, err := record.FieldByIndexErr(f.Index)
	empty := err != nil || v.Kind() != reflect.Struct && v.Kind() != reflect.Array && v.IsZero()
	if kind := v.Kind(); kind == reflect.Slice || kind == reflect.Map || kind == reflect.Array {
		empty = v.Len() == 0
	}
	if f.omitEmpty && empty {
		return reflect.Value{}
	}
	return follow(v)
}

// value takes the element's name from the first to have one of start, v's XMLName, the field and the type.
func (enc *Encoder) value(v reflect.Value, start StartElement, fieldName Name) error {
	if v = follow(v); !v.IsValid() {
		return nil
	}
	typeName, _, _ := strings.Cut(v.Type().Name(), "[")
	fallback := cmp.Or(fieldName, Name{Local: typeName})
	if custom, ok := as[Marshaler](v); ok {
		return enc.delegate(custom, StartElement{cmp.Or(start.Name, fallback), start.Attr})
	}
	_, isText := as[encoding.TextMarshaler](v)
	if !isText && isList(v) {
		for i := range v.Len() {
			if err := enc.value(v.Index(i), start, fieldName); err != nil {
				return err
			}
		}
		return nil
	}
	if !isText && v.Kind() == reflect.Struct {
		return enc.record(v, start, fallback)
	}
	text, err := textOf(v)
	if start.Name = cmp.Or(start.Name, fallback); err != nil || start.Name.Local == "" {
		return cmp.Or[error](err, &UnsupportedTypeError{v.Type()})
	}
	return cmp.Or(enc.startTag(start), enc.write(escaped(text)), enc.endTag(start.Name))
}

func (enc *Encoder) delegate(custom Marshaler, start StartElement) error {
	depth := len(enc.open)
	err := custom.MarshalXML(enc, start)
	if err == nil && len(enc.open) > depth {
		err = fmt.Errorf("xml: %T.MarshalXML wrote invalid XML: <%s> not closed", custom, enc.open[len(enc.open)-1].name.Local)
	}
	return err
}

func (p *plan) nameOf(record reflect.Value) (name Name) {
	if p.xmlName == nil {
		return name
	}
	if v := p.xmlName.from(record); p.xmlName.name.Local == "" && v.IsValid() {
		name, _ = v.Interface().(Name)
		return name
	}
	return p.xmlName.name
}

func (enc *Encoder) record(v reflect.Value, start StartElement, fallback Name) error {
	p, err := planOf(v.Type())
	if err != nil {
		return err
	}
	start = StartElement{cmp.Or(start.Name, p.nameOf(v), fallback), slices.Clip(start.Attr)}
	if start.Name.Local == "" {
		return &UnsupportedTypeError{v.Type()}
	}
	for _, f := range p.fields {
		if f.mode == "attr" && err == nil {
			start.Attr, err = appendAttributes(start.Attr, f.name, f.from(v))
		}
	}
	// An XMLName with no name space takes the element out of its parent's.
	if last := len(enc.open) - 1; p.xmlName != nil && start.Name.Space == "" && last >= 0 && enc.open[last].name.Space != "" {
		start.Attr = append(start.Attr, Attr{Name: Name{Local: "xmlns"}})
	}
	if err == nil {
		err = enc.startTag(start)
	}
	depth := len(enc.open)
	for _, f := range p.fields {
		if f.mode != "attr" && err == nil {
			err = enc.field(f, v, depth)
		}
	}
	if err != nil {
		return err
	}
	enc.enterParents(depth, nil, false)
	return enc.endTag(start.Name)
}

// enterParents closes the elements past depth that are not among the parents, and may open the rest.
func (enc *Encoder) enterParents(depth int, parents []string, open bool) {
	for len(parents) > 0 && depth < len(enc.open) && enc.open[depth].name.Local == parents[0] {
		depth, parents = depth+1, parents[1:]
	}
	for len(enc.open) > depth {
		enc.endTag(enc.open[len(enc.open)-1].name)
	}
	for i := 0; open && i < len(parents); i++ {
		enc.startTag(StartElement{Name: Name{Local: parents[i]}})
	}
}

func (enc *Encoder) field(f *field, record reflect.Value, depth int) error {
	v := f.from(record)
	whole, _ := record.FieldByIndexErr(f.Index)
	enc.enterParents(depth, f.parents, follow(whole).IsValid())
	if f.mode == "" || !v.IsValid() {
		return enc.value(v, StartElement{}, f.name)
	}
	text, err := textOf(v)
	switch {
	case err != nil || text == "":
		return err
	case f.mode == "chardata":
		return enc.write(escaped(text))
	case f.mode == "cdata":
		return enc.write("<![CDATA[", strings.ReplaceAll(text, "]]>", "]]]]><![CDATA[>"), "]]>")
	case f.mode == "innerxml":
		return enc.write(text)
	case strings.Contains(text, "--"):
		return errors.New(`xml: comments must not contain "--"`)
	case strings.HasSuffix(text, "-"):
		text += " "
	}
	enc.newLine()
	return enc.write("<!--", text, "-->")
}

func appendAttributes(list []Attr, name Name, v reflect.Value) (_ []Attr, err error) {
	if !v.IsValid() {
		return list, nil
	}
	if custom, ok := as[MarshalerAttr](v); ok {
		a, err := custom.MarshalXMLAttr(name)
		return append(list, a), err
	}
	if _, isText := as[encoding.TextMarshaler](v); !isText && isList(v) {
		for i := 0; i < v.Len() && err == nil; i++ {
			list, err = appendAttributes(list, name, follow(v.Index(i)))
		}
		return list, err
	}
	if a, ok := v.Interface().(Attr); ok {
		return append(list, a), nil
	}
	text, err := textOf(v)
	return append(list, Attr{name, text}), err
}

func textOf(v reflect.Value) (string, error) {
	if custom, ok := as[encoding.TextMarshaler](v); ok {
		text, err := custom.MarshalText()
		return string(text), err
	}
	switch {
	case v.Kind() == reflect.String:
		return v.String(), nil
	case v.Kind() == reflect.Bool:
		return strconv.FormatBool(v.Bool()), nil
	case v.CanInt():
		return strconv.FormatInt(v.Int(), 10), nil
	case v.CanUint():
		return strconv.FormatUint(v.Uint(), 10), nil
	case v.CanFloat():
		return strconv.FormatFloat(v.Float(), 'g', -1, v.Type().Bits()), nil
	case (v.Kind() == reflect.Slice || v.Kind() == reflect.Array) && !isList(v):
		text := make([]byte, v.Len())
		for i := range text {
			text[i] = byte(v.Index(i).Uint())
		}
		return string(text), nil
	}
	return "", &UnsupportedTypeError{v.Type()}
}
