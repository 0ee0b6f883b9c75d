package json

import (
	"reflect"
	"slices"
	"strings"
	"unicode"
)

// A field is a member of the object that a struct stands for.
type field struct {
	name  string
	label [2]string // The name as it is written, with its colon: plain, and for HTML.
	path  string    // For errors: the name, after those of the structs that it is promoted from.
	index []int
	t     reflect.Type
	plan  *plan

	tagged, omitEmpty, omitZero bool
	quoted                      bool // The value is written inside a string.
	ambiguous                   bool // Its struct is embedded along several paths of the same length.
}

// fieldsOf applies Go's rules for promotion, except that a tag breaks a tie.
func fieldsOf(t reflect.Type) (visible []field) {
	entered := map[reflect.Type]bool{}
	taken := map[string]bool{}
	for level := []field{{t: t}}; len(level) > 0; {
		var next []field
		rivals := map[string][]field{}
		for _, outer := range level {
			if entered[outer.t] {
				continue
			}
			entered[outer.t] = true
			outer.ambiguous = countFunc(level, func(f field) bool { return f.t == outer.t }) > 1
			for declared := range outer.t.Fields() {
				if f, promotes := describe(outer, declared); promotes {
					next = append(next, f)
				} else if f.name != "" && !taken[f.name] {
					rivals[f.name] = append(rivals[f.name], f)
				}
			}
		}
		for name, candidates := range rivals {
			taken[name] = true
			if countFunc(candidates, func(f field) bool { return f.tagged }) > 0 {
				candidates = slices.DeleteFunc(candidates, func(f field) bool { return !f.tagged })
			}
			if len(candidates) == 1 && !candidates[0].ambiguous {
				visible = append(visible, candidates[0])
			}
		}
		level = next
	}
	slices.SortFunc(visible, func(a, b field) int { return slices.Compare(a.index, b.index) })
	return visible
}

func countFunc(fields []field, matches func(field) bool) (count int) {
	for _, f := range fields {
		if matches(f) {
			count++
		}
	}
	return count
}

// describe returns a field with no name if JSON leaves it out. If promotes is set, it is a struct
// whose fields take its place.
func describe(outer field, declared reflect.StructField) (f field, promotes bool) {
	behind := declared.Type
	if behind.Kind() == reflect.Pointer && behind.Name() == "" {
		behind = behind.Elem()
	}
	embedsStruct := declared.Anonymous && behind.Kind() == reflect.Struct
	tag := declared.Tag.Get("json")
	if tag == "-" || !declared.IsExported() && !embedsStruct {
		return field{}, false
	}
	options := strings.Split(tag, ",")
	f = field{name: options[0], index: append(slices.Clip(outer.index), declared.Index[0]), t: declared.Type}
	if f.tagged = isValidName(f.name); !f.tagged {
		f.name = declared.Name
	}
	f.path, f.ambiguous = outer.path+f.name, outer.ambiguous
	if embedsStruct && !f.tagged {
		f.t, f.path = behind, f.path+"."
		return f, true
	}
	f.label = [2]string{string(appendQuoted(nil, f.name, false)) + ":", string(appendQuoted(nil, f.name, true)) + ":"}
	f.omitEmpty, f.omitZero = slices.Contains(options[1:], "omitempty"), slices.Contains(options[1:], "omitzero")
	f.quoted = slices.Contains(options[1:], "string") && (behind.Kind() <= reflect.Float64 || behind.Kind() == reflect.String)
	return f, false
}

func isValidName(name string) bool {
	for _, r := range name {
		if !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune(" !#$%&()*+-./:;<=>?@[]^_{|}~", r) {
			return false
		}
	}
	return name != ""
}

// find returns the index of the field with this name, in any case if need be, or -1. Members
// mostly come in the order of the fields, so it first tries the one that is expected.
func (p *plan) find(name string, expected int) int {
	if expected < len(p.fields) && p.fields[expected].name == name {
		return expected
	}
	if i, ok := p.byName[name]; ok {
		return i
	}
	for i := range p.fields {
		if strings.EqualFold(p.fields[i].name, name) {
			return i
		}
	}
	return -1
}

// omits reports whether the field's options leave out the value v.
func (f *field) omits(v reflect.Value) bool {
	return f.omitEmpty && isEmpty(v) || f.omitZero && isZero(v)
}

func isEmpty(v reflect.Value) bool {
	switch v.Kind() {
	case reflect.Array, reflect.Map, reflect.Slice, reflect.String:
		return v.Len() == 0
	case reflect.Interface, reflect.Pointer:
		return v.IsNil()
	}
	return v.Kind() <= reflect.Float64 && v.IsZero()
}

func isZero(v reflect.Value) bool {
	type zeroer interface{ IsZero() bool }
	switch t, wanted := v.Type(), reflect.TypeFor[zeroer](); {
	case t.Implements(wanted):
		if v.Kind() == reflect.Interface {
			v = v.Elem()
		}
		return !v.IsValid() || v.Kind() == reflect.Pointer && v.IsNil() || v.Interface().(zeroer).IsZero()
	case reflect.PointerTo(t).Implements(wanted):
		if !v.CanAddr() {
			variable := reflect.New(t).Elem()
			variable.Set(v)
			v = variable
		}
		return v.Addr().Interface().(zeroer).IsZero()
	}
	return v.IsZero()
}
