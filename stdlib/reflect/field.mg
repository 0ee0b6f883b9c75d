package reflect

import (
	"errors"
	"internal/abi"
	"iter"
	"slices"
	"strconv"
	"unsafe"
)

// StructField describes a field.
type StructField struct {
	Name      string
	PkgPath   string // Empty if the name is exported.
	Type      Type
	Tag       StructTag
	Offset    uintptr // From the start of the struct that declares it.
	Index     []int   // The path for FieldByIndex.
	Anonymous bool    // Whether it is embedded.
}

// IsExported reports whether the field's name is exported.
func (f StructField) IsExported() bool { return f.PkgPath == "" }

// StructTag is a field's tag: by convention a list of key:"value" pairs, separated by spaces.
type StructTag string

// Get returns key's value, or "".
func (tag StructTag) Get(key string) string {
	value, _ := tag.Lookup(key)
	return value
}

// Lookup returns key's value, and whether the tag has one.
func (tag StructTag) Lookup(key string) (value string, ok bool) {
	for at := 0; ; at++ {
		for at < len(tag) && tag[at] == ' ' {
			at++
		}
		start := at
		for at < len(tag) && tag[at] > ' ' && tag[at] != ':' && tag[at] != '"' && tag[at] != 0x7f {
			at++
		}
		colon := at
		if colon == start || colon+2 > len(tag) || tag[colon:colon+2] != `:"` {
			return "", false
		}
		for at += 2; at < len(tag) && tag[at] != '"'; at++ {
			if tag[at] == '\\' {
				at++
			}
		}
		if at < len(tag) && string(tag[start:colon]) == key {
			value, err := strconv.Unquote(string(tag[colon+1 : at+1]))
			return value, err == nil
		}
	}
}

func describeField(s *abi.StructType, index []int) StructField {
	f := &s.Fields[index[len(index)-1]]
	field := StructField{f.Name, "", asType(f.Type), StructTag(f.Tag), f.Offset, index, f.Embedded}
	if !f.Exported {
		field.PkgPath = s.PkgPath
	}
	return field
}

// shortPaths holds the Index of each of a struct's first fields, so that Field need not allocate.
var shortPaths = func() (paths [256]int) {
	for i := range paths {
		paths[i] = i
	}
	return paths
}()

func pathTo(i int) []int {
	if i < len(shortPaths) {
		return shortPaths[i : i+1 : i+1]
	}
	return []int{i}
}

func (t *rtype) NumField() int { return len(t.as(Struct, "NumField").Struct().Fields) }

func (t *rtype) Field(i int) StructField {
	s := t.as(Struct, "Field").Struct()
	if uint(i) >= uint(len(s.Fields)) {
		panic("reflect: Field index out of bounds")
	}
	return describeField(s, pathTo(i))
}

func (t *rtype) Fields() iter.Seq[StructField] {
	return each(len(t.as(Struct, "Fields").Struct().Fields), t.Field)
}

// structBehind returns t if it is a struct, or the struct that it points to, or nil.
func structBehind(t *abi.Type) *abi.StructType {
	if t.Kind == abi.Pointer {
		t = t.Element()
	}
	if t.Kind != abi.Struct {
		return nil
	}
	return t.Struct()
}

func (t *rtype) FieldByIndex(index []int) StructField {
	field := StructField{Type: asType(t.as(Struct, "FieldByIndex"))}
	for _, i := range index {
		if s := structBehind(field.Type.descriptor()); s != nil {
			field.Type = asType(&s.Type)
		}
		field = field.Type.Field(i)
	}
	return field
}

func (t *rtype) FieldByName(name string) (StructField, bool) {
	s := t.as(Struct, "FieldByName").Struct()
	for i := range s.Fields {
		if s.Fields[i].Name == name {
			return describeField(s, pathTo(i)), true
		}
	}
	return t.FieldByNameFunc(func(candidate string) bool { return candidate == name })
}

func (t *rtype) FieldByNameFunc(match func(string) bool) (field StructField, found bool) {
	for level := range fieldsByDepth(t.as(Struct, "FieldByNameFunc").Struct()) {
		for _, candidate := range level {
			if !match(candidate.Name) {
				continue
			}
			if found || candidate.ambiguous {
				return StructField{}, false
			}
			field, found = candidate.StructField, true
		}
		if found {
			break
		}
	}
	return field, found
}

type promotedField struct {
	StructField
	ambiguous bool // Its struct is embedded along several paths of the same length.
}

// fieldsByDepth yields a struct's own fields, then those of the structs that it embeds, and so on.
// A struct is entered only where it is shallowest, since that hides all its other appearances.
func fieldsByDepth(root *abi.StructType) iter.Seq[[]promotedField] {
	type embedding struct {
		of        *abi.StructType
		path      []int
		ambiguous bool
	}
	return func(yield func([]promotedField) bool) {
		seen := []embedding{{of: root}}
		for start := 0; start < len(seen); {
			var level []promotedField
			end := len(seen)
			for _, e := range seen[start:end] {
				for i, f := range e.of.Fields {
					path := append(slices.Clip(e.path), i)
					level = append(level, promotedField{describeField(e.of, path), e.ambiguous})
					inner := structBehind(f.Type)
					if !f.Embedded || inner == nil {
						continue
					}
					if at := slices.IndexFunc(seen, func(e embedding) bool { return e.of == inner }); at < 0 {
						seen = append(seen, embedding{inner, path, e.ambiguous})
					} else if at >= end {
						seen[at].ambiguous = true
					}
				}
			}
			if start = end; !yield(level) {
				return
			}
		}
	}
}

// VisibleFields returns every field of the struct t that FieldByName can find, in the order of
// the source, with promoted fields after the field that embeds them.
func VisibleFields(t Type) []StructField {
	if t == nil {
		panic("reflect: VisibleFields(nil)")
	}
	if t.Kind() != Struct {
		panic("reflect.VisibleFields of non-struct type")
	}
	visible := []StructField{}
	uses := map[string]int{} // How many fields have each name, at this depth or above.
	for level := range fieldsByDepth(t.descriptor().Struct()) {
		for _, field := range level {
			uses[field.Name]++
		}
		for _, field := range level {
			if uses[field.Name] == 1 && !field.ambiguous {
				visible = append(visible, field.StructField)
			}
		}
	}
	slices.SortFunc(visible, func(a, b StructField) int { return slices.Compare(a.Index, b.Index) })
	return visible
}

// NumField counts the fields of the struct v.
func (v Value) NumField() int { return len(v.as(Struct, "NumField").Struct().Fields) }

// Field returns a field of the struct v.
func (v Value) Field(i int) Value {
	fields := v.as(Struct, "Field").Struct().Fields
	if uint(i) >= uint(len(fields)) {
		panic("reflect: Field index out of range")
	}
	f := &fields[i]
	flags := v.flag & (abi.Unexported | abi.Addressable)
	if !f.Exported && f.Embedded {
		flags |= abi.UnexportedEmbedded
	} else if !f.Exported {
		flags |= abi.Unexported
	}
	return v.part(f.Type, f.Offset, flags)
}

// part returns the field or element of type t at the given offset in v.
func (v Value) part(t *abi.Type, offset uintptr, flags abi.ValueFlags) Value {
	switch {
	case v.flag&abi.Indirect != 0:
		return valueAt(t, unsafe.Add(v.ptr, offset), flags)
	case t.Direct():
		return fromWord(t, v.ptr, flags)
	}
	return valueAt(t, unsafe.Pointer(&zeros), flags) // Beside v's one pointer there is only emptiness.
}

// Fields yields each field of the struct v, with its value.
func (v Value) Fields() iter.Seq2[StructField, Value] {
	t := asType(v.as(Struct, "Fields"))
	return func(yield func(StructField, Value) bool) {
		for i := 0; i < t.NumField() && yield(t.Field(i), v.Field(i)); i++ {
		}
	}
}

// FieldByIndex follows a path of field numbers. It panics at a nil pointer.
func (v Value) FieldByIndex(index []int) Value {
	field, err := v.FieldByIndexErr(index)
	if err != nil {
		panic("reflect: indirection through nil pointer to embedded struct")
	}
	return field
}

// FieldByIndexErr follows a path of field numbers. It returns an error at a nil pointer.
func (v Value) FieldByIndexErr(index []int) (Value, error) {
	v.as(Struct, "FieldByIndex")
	for _, i := range index {
		if v.Kind() == Pointer && structBehind(v.typ) != nil {
			if v.IsNil() {
				const message = "reflect: indirection through nil pointer to embedded struct field "
				return Value{}, errors.New(message + v.Type().Elem().Name())
			}
			v = v.Elem()
		}
		v = v.Field(i)
	}
	return v, nil
}

// FieldByName returns the field that Type.FieldByName finds, or the zero Value.
func (v Value) FieldByName(name string) Value {
	if field, ok := asType(v.as(Struct, "FieldByName")).FieldByName(name); ok {
		return v.FieldByIndex(field.Index)
	}
	return Value{}
}

// FieldByNameFunc returns the field that Type.FieldByNameFunc finds, or the zero Value.
func (v Value) FieldByNameFunc(match func(string) bool) Value {
	if field, ok := asType(v.as(Struct, "FieldByNameFunc")).FieldByNameFunc(match); ok {
		return v.FieldByIndex(field.Index)
	}
	return Value{}
}
