package xml

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"sync"
)

// A field is one of a struct, or of a struct that it embeds, with what its tag says.
type field struct {
	reflect.StructField
	name      Name
	parents   []string
	mode      string // "" for an element, or the option: attr, chardata, cdata, innerxml or comment.
	catchAll  bool
	omitEmpty bool
}

// A plan is how a struct type appears in XML.
type plan struct {
	xmlName *field
	fields  []*field
}

// TagPathError says that the tags of two fields claim the same place.
type TagPathError struct {
	Struct       reflect.Type
	Field1, Tag1 string
	Field2, Tag2 string
}

func (e *TagPathError) Error() string {
	return fmt.Sprintf("%s field %q with tag %q conflicts with field %q with tag %q", e.Struct, e.Field1, e.Tag1, e.Field2, e.Tag2)
}

var plans sync.Map

func planOf(t reflect.Type) (*plan, error) {
	if known, ok := plans.Load(t); ok {
		return known.(*plan), nil
	}
	p := new(plan)
	if t.Kind() == reflect.Struct && t != reflect.TypeFor[Name]() {
		if err := p.gather([]reflect.Type{t}, nil); err != nil {
			return nil, err
		}
	}
	plans.Store(t, p)
	return p, nil
}

func pointee(t reflect.Type) reflect.Type {
	for t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	return t
}

// gather adds the fields of the last struct in the chain, each of which embeds the next.
func (p *plan) gather(chain []reflect.Type, index []int) error {
	t := chain[len(chain)-1]
	for member := range t.Fields() {
		member.Index = slices.Concat(index, member.Index)
		inner := pointee(member.Type)
		var err error
		switch {
		case member.Tag.Get("xml") == "-":
		case member.Anonymous && inner.Kind() == reflect.Struct:
			if !slices.Contains(chain, inner) {
				err = p.gather(append(chain, inner), member.Index)
			}
		case member.IsExported():
			var f *field
			if f, err = parseField(t, member); err == nil {
				err = p.add(chain[0], f)
			}
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func splitTag(member reflect.StructField) (name Name, options []string) {
	tag := member.Tag.Get("xml")
	if space, rest, found := strings.Cut(tag, " "); found {
		name.Space, tag = space, rest
	}
	parts := strings.Split(tag, ",")
	name.Local = parts[0]
	return name, parts[1:]
}

// declaredName returns what the tag of t's XMLName field says.
func declaredName(t reflect.Type) (name Name) {
	if t = pointee(t); t.Kind() == reflect.Struct {
		if member, found := t.FieldByName("XMLName"); found && len(member.Index) == 1 {
			name, _ = splitTag(member)
		}
	}
	return name
}

func parseField(owner reflect.Type, member reflect.StructField) (*field, error) {
	name, options := splitTag(member)
	f := &field{StructField: member, name: name, catchAll: slices.Contains(options, "any"), omitEmpty: slices.Contains(options, "omitempty")}
	valid := true
	for _, option := range options {
		if slices.Contains([]string{"attr", "chardata", "cdata", "innerxml", "comment"}, option) {
			valid = valid && f.mode == "" && (option == "attr" || name.Local == "" && !f.omitEmpty && !f.catchAll)
			f.mode = option
		}
	}
	path := strings.Split(name.Local, ">")
	declared := declaredName(member.Type)
	if path[0] == "" && member.Name != "XMLName" {
		path[0] = member.Name
	}
	f.parents, f.name.Local = path[:len(path)-1], path[len(path)-1]
	switch {
	case !valid || len(path) > 1 && (f.mode != "" || f.name.Local == ""):
		return nil, fmt.Errorf("xml: invalid tag in field %s of type %s: %q", member.Name, owner, member.Tag.Get("xml"))
	case declared.Local == "" || f.mode != "":
	case name.Local == "":
		f.name = declared
	case f.name.Local != declared.Local:
		return nil, fmt.Errorf("xml: name %q in tag of %s.%s conflicts with name %q in %s.XMLName",
			f.name.Local, owner, member.Name, declared.Local, member.Type)
	}
	return f, nil
}

func (f *field) path() []string { return slices.Concat(f.parents, []string{f.name.Local}) }

func (f *field) clashesWith(other *field) bool {
	a, b := f.path(), other.path()
	shared := min(len(a), len(b))
	return f.mode == other.mode && f.catchAll == other.catchAll && f.name.Space == other.name.Space && slices.Equal(a[:shared], b[:shared])
}

// add lets a field hide those in its place that are embedded more deeply.
func (p *plan) add(outermost reflect.Type, f *field) error {
	if f.Name == "XMLName" {
		if p.xmlName == nil || len(f.Index) < len(p.xmlName.Index) {
			p.xmlName = f
		}
		return nil
	}
	for _, old := range p.fields {
		if old.clashesWith(f) && len(old.Index) < len(f.Index) {
			return nil
		}
		if old.clashesWith(f) && len(old.Index) == len(f.Index) {
			return &TagPathError{outermost, old.Name, old.Tag.Get("xml"), f.Name, f.Tag.Get("xml")}
		}
	}
	p.fields = append(slices.DeleteFunc(p.fields, f.clashesWith), f)
	return nil
}

// find returns the first field that matches, or nil.
func (p *plan) find(matches func(*field) bool) *field {
	if i := slices.IndexFunc(p.fields, matches); i >= 0 {
		return p.fields[i]
	}
	return nil
}

// as returns v as a T, by its address if need be.
func as[T any](v reflect.Value) (result T, ok bool) {
	if v.CanAddr() && v.Kind() != reflect.Pointer && v.Kind() != reflect.Interface {
		v = v.Addr()
	}
	if v.CanInterface() && v.Type().Implements(reflect.TypeFor[T]()) {
		result, ok = v.Interface().(T)
	}
	return result, ok
}

func isList(v reflect.Value) bool {
	return (v.Kind() == reflect.Slice || v.Kind() == reflect.Array) && v.Type().Elem().Kind() != reflect.Uint8
}
