package reflect

import (
	"cmp"
	"internal/abi"
	"slices"
	"strconv"
	"sync"
	"unicode"
	"unsafe"
)

// StructOf returns the type of a struct with these fields, whose Offset and Index it ignores.
// As in Go, only the first field can have its methods promoted, and not an interface's.
func StructOf(fields []StructField) Type {
	list := make([]abi.StructField, len(fields))
	names := map[string]bool{}
	spelling, pkgPath := "struct {", ""
	for i, f := range fields {
		checkField(i, f)
		if names[f.Name] && f.Name != "_" {
			panic("reflect.StructOf: duplicate field " + f.Name)
		}
		names[f.Name] = true
		if !f.IsExported() {
			if pkgPath != "" && pkgPath != f.PkgPath {
				panic("reflect.Struct: fields with different PkgPath " + pkgPath + " and " + f.PkgPath)
			}
			pkgPath = f.PkgPath
		}
		list[i] = abi.StructField{
			Name: f.Name, Tag: string(f.Tag), Type: f.Type.descriptor(), Embedded: f.Anonymous, Exported: f.IsExported(),
		}
		spelling += spellField(f) + ";"
	}
	if len(fields) > 0 {
		spelling = spelling[:len(spelling)-1] + " "
	}
	t := layOutStruct(list)
	t.Spelling, t.PkgPath = &abi.Spelling{String: spelling + "}"}, pkgPath
	if methods := promotedMethods(t); methods != nil {
		t.Extra = &abi.Extra{Methods: methods}
	}
	return asType(intern(&t.Type))
}

// promotedMethods can make no code. But a method takes an interface's data word, so the code of a
// field's method serves the struct too where the two have the same data word.
func promotedMethods(t *abi.StructType) (methods []abi.Method) {
	for i, f := range t.Fields {
		if !f.Embedded {
			continue
		}
		switch own := f.Type.MethodSet(); {
		case f.Type.Kind == abi.Pointer && (f.Type.Element().Kind == abi.Pointer || f.Type.Element().Kind == abi.Interface):
			panic("reflect.StructOf: illegal embedded field type " + f.Type.String)
		case f.Type.Kind == abi.Interface:
			for _, key := range f.Type.Interface().Methods {
				methods = append(methods, abi.Method{Key: key, Code: abi.FuncPCABIInternal(refuseEmbeddedInterface)})
			}
		case len(own) == 0:
		case i > 0:
			panic("reflect: embedded type with methods not implemented if type is not first field")
		case f.Type.Kind == abi.Pointer && len(t.Fields) > 1:
			panic("reflect: embedded type with methods not implemented if there is more than one field")
		case f.Type.Direct() != t.Direct():
			panic("reflect: embedded type with methods not implemented for non-pointer type")
		default:
			methods = append(methods, own...)
		}
	}
	slices.SortStableFunc(methods, func(a, b abi.Method) int { // Exported names come first.
		return cmp.Or(min(len(a.Key.PkgPath), 1)-min(len(b.Key.PkgPath), 1), cmp.Compare(a.Key.Name, b.Key.Name))
	})
	return methods
}

func refuseEmbeddedInterface() {
	panic("reflect.StructOf does not support methods of embedded interfaces")
}

func checkField(i int, f StructField) {
	numbered := "reflect.StructOf: field " + strconv.Itoa(i)
	if f.Name == "" {
		panic(numbered + " has no name")
	}
	for at, r := range f.Name {
		if !unicode.IsLetter(r) && r != '_' && (at == 0 || !unicode.IsDigit(r)) {
			panic(numbered + " has invalid name")
		}
	}
	switch first := f.Name[0]; {
	case f.Type == nil:
		panic(numbered + " has no type")
	case f.Anonymous && !f.IsExported():
		panic(`reflect.StructOf: field "` + f.Name + `" is anonymous but has PkgPath set`)
	case f.IsExported() && (first == '_' || 'a' <= first && first <= 'z'):
		panic(`reflect.StructOf: field "` + f.Name + `" is unexported but missing PkgPath`)
	}
}

func spellField(f StructField) string {
	spelling := " " + f.Type.String()
	if !f.Anonymous {
		spelling = " " + f.Name + spelling
	}
	if f.Tag != "" {
		spelling += " " + strconv.Quote(string(f.Tag))
	}
	return spelling
}

func roundUp(n uintptr, alignment uint8) uintptr {
	return (n + uintptr(alignment) - 1) &^ (uintptr(alignment) - 1)
}

// layOutStruct gives the fields their offsets, and returns a descriptor that lacks only its spelling.
func layOutStruct(fields []abi.StructField) *abi.StructType {
	t := &abi.StructType{Fields: fields, Type: abi.Type{Kind: abi.Struct, Align: 1, Flags: abi.Comparable}}
	const tooLarge = "reflect.StructOf: struct size would exceed virtual address space"
	var compared uintptr // The number of bytes that == looks at.
	for i := range fields {
		f := &fields[i]
		f.Offset = roundUp(t.Size, f.Type.Align)
		if f.Offset < t.Size || f.Offset+f.Type.Size < f.Offset {
			panic(tooLarge)
		}
		t.Size, t.Align = f.Offset+f.Type.Size, max(t.Align, f.Type.Align)
		t.Flags &= f.Type.Flags
		if f.Type.Layout != nil {
			t.PointerBytes = f.Offset + f.Type.PointerBytes
		}
		if f.Type.PlainMemory() && f.Name != "_" {
			compared += f.Type.Size
		}
	}
	unpadded := t.Size
	if t.Size > 0 && fields[len(fields)-1].Type.Size == 0 {
		t.Size++ // Or the last field's address would be that of the next object.
	}
	if t.Size = roundUp(t.Size, t.Align); t.Size < unpadded {
		panic(tooLarge)
	}
	t.FieldAlign, t.Layout = t.Align, layoutOf(t)
	if t.Comparable() && compared == t.Size {
		t.Flags |= abi.PlainMemory
	}
	if t.Layout != nil && t.Size == unsafe.Sizeof(uintptr(0)) {
		t.Flags |= abi.Direct
	}
	return t
}

func maskOf(layout *abi.Layout) []byte {
	return unsafe.Slice((*byte)(unsafe.Add(unsafe.Pointer(layout), unsafe.Sizeof(*layout))), (layout.PointerWords+7)/8)
}

// layouts holds the layouts made so far. They are never freed, so equal ones are shared.
var layouts sync.Map

type layoutKey struct {
	size uintptr
	mask string
}

func layoutOf(t *abi.StructType) *abi.Layout {
	var mask []byte
	var words uintptr
	for _, f := range t.Fields {
		part := f.Type.Layout
		for start := uintptr(0); part != nil && start < f.Type.Size; start += part.Size {
			for i := range part.PointerWords {
				if maskOf(part)[i/8]>>(i%8)&1 != 0 {
					word := (f.Offset+start)/8 + i
					for uintptr(len(mask)) <= word/8 {
						mask = append(mask, 0)
					}
					mask[word/8] |= 1 << (word % 8)
					words = word + 1
				}
			}
		}
	}
	if mask == nil {
		return nil
	}
	key := layoutKey{t.Size, string(mask)}
	if known, ok := layouts.Load(key); ok {
		return known.(*abi.Layout)
	}
	layout := (*abi.Layout)(mgo_alloc_forever(unsafe.Sizeof(abi.Layout{}) + roundUp(uintptr(len(mask)), 8)))
	layout.Size, layout.PointerWords = t.Size, words
	copy(maskOf(layout), mask)
	layouts.Store(key, layout)
	return layout
}
