// Serialisers and hash tables read type descriptors, and reach the runtime and reflect by //go:linkname.
package main

import (
	"fmt"
	"reflect"
	"unsafe"
)

type pointer = unsafe.Pointer

type head struct {
	size, pointerBytes             uintptr
	hash                           uint32
	flags, align, fieldAlign, kind uint8
	_                              [3]uintptr
}

type mapType struct {
	head
	key, elem, _ *head
	hasher       func(pointer, uintptr) uintptr
}

type iterator struct{ key, elem, _, _ pointer }

type slice struct {
	data     pointer
	len, cap int
}

func typeOf(v any) *head { return *(**head)(pointer(&v)) }

//go:linkname newArray reflect.unsafe_NewArray
func newArray(t *head, n int) pointer

//go:linkname move reflect.typedmemmove
func move(t *head, to, from pointer)

//go:linkname grow reflect.growslice
func grow(t *head, s slice, n int) slice

//go:linkname makeMap reflect.makemap
func makeMap(t *head, hint int) map[string]int

//go:linkname assign runtime.mapassign_faststr
func assign(t *head, m map[string]int, key string) *int

//go:linkname access reflect.mapaccess
func access(t *head, m map[string]int, key *string) *int

//go:linkname begin reflect.mapiterinit
func begin(t *head, m map[string]int, it *iterator)

//go:linkname next runtime.mapiternext
func next(it *iterator)

//go:linkname toInterface reflect.ifaceE2I
func toInterface(t pointer, from any, to *fmt.Stringer)

//go:linkname typeHash runtime.typehash
func typeHash(t *head, p pointer, seed uintptr) uintptr

//go:linkname name reflect.(*rtype).Name
func name(t *head) string

//go:linkname typeLinks reflect.typelinks
func typeLinks() ([]pointer, [][]int32)

//go:linkname typeAt reflect.resolveTypeOff
func typeAt(section pointer, offset int32) *head

type record struct {
	n    int32
	text string
	tail [2]int
}

func main() {
	t := typeOf(record{})
	fmt.Println(name(t), t.size, t.pointerBytes, t.align, t.fieldAlign, reflect.Kind(t.kind))
	fmt.Println(t.flags&(1<<5) != 0, typeOf(&record{}).flags&(1<<5) != 0)

	s := slice{newArray(t, 1), 1, 1}
	move(t, s.data, pointer(&record{1, "one", [2]int{2, 3}}))
	s = grow(t, s, 3)
	fmt.Println((*(*[]record)(pointer(&s)))[:2], s.cap >= 4)

	of := typeOf(map[string]int{})
	m := makeMap(of, 0)
	for i := range 20 {
		*assign(of, m, fmt.Sprint(i)) = i
	}
	var it iterator
	sum := 0
	for begin(of, m, &it); it.key != nil; next(&it) {
		sum += *(*int)(it.elem) + m[*(*string)(it.key)]
	}
	fmt.Println(sum, *access(of, m, new("7")), access(of, m, new("x")))

	a, b, c := pointer(new("12")), pointer(new(fmt.Sprint(12))), pointer(new("13"))
	whole := (*mapType)(pointer(of))
	fmt.Println(name(whole.key), name(whole.elem), whole.hasher(a, 5) == whole.hasher(b, 5), whole.hasher(a, 5) == whole.hasher(c, 5))
	fmt.Println(typeHash(whole.key, a, 5) == typeHash(whole.key, b, 5), typeHash(whole.key, a, 5) == typeHash(whole.key, c, 5))

	var stringer fmt.Stringer
	toInterface(reflect.ValueOf(reflect.TypeFor[fmt.Stringer]()).UnsafePointer(), reflect.Map, &stringer)
	fmt.Println(stringer.String())

	sections, offsets := typeLinks()
	for _, offset := range offsets[0] {
		if typeAt(sections[0], offset) == of {
			fmt.Println("listed")
		}
	}
}
