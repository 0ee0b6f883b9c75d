package reflect

import (
	"internal/abi"
	"internal/reflectlite"
	"unsafe"
)

// SliceHeader is the layout of a slice. Its Data does not keep the elements alive.
type SliceHeader struct {
	Data uintptr
	Len  int
	Cap  int
}

// StringHeader is the layout of a string. Its Data does not keep the bytes alive.
type StringHeader struct {
	Data uintptr
	Len  int
}

func (v Value) slice() *abi.SliceValue { return (*abi.SliceValue)(v.ptr) }

func sliceOf(t *abi.Type, s abi.SliceValue, flags abi.ValueFlags) Value {
	return valueAt(t, unsafe.Pointer(&s), flags)
}

// elements returns the memory of an array, a slice or a string, and the type of its elements.
func (v Value) elements(method string) (abi.SliceValue, *abi.Type) {
	switch v.Kind() {
	case Slice:
		return *v.slice(), v.typ.Element()
	case String:
		s := v.String()
		return abi.SliceValue{Data: unsafe.Pointer(unsafe.StringData(s)), Len: len(s), Cap: len(s)}, abi.TypeFor[byte]()
	}
	array := v.as(Array, method).Array()
	return abi.SliceValue{Data: v.address(), Len: int(array.Len), Cap: int(array.Len)}, array.Elem
}

// MakeSlice returns a new slice of type typ.
func MakeSlice(typ Type, len, cap int) Value {
	switch {
	case typ.Kind() != Slice:
		panic("reflect.MakeSlice of non-slice type")
	case len < 0:
		panic("reflect.MakeSlice: negative len")
	case cap < 0:
		panic("reflect.MakeSlice: negative cap")
	case len > cap:
		panic("reflect.MakeSlice: len > cap")
	}
	elem := typ.descriptor().Element()
	if !fitsInMemory(uintptr(cap), elem.Size) {
		panic("reflect.MakeSlice: allocation size out of range")
	}
	data := mgo_alloc(uintptr(cap)*elem.Size, elem.Layout)
	return sliceOf(typ.descriptor(), abi.SliceValue{Data: data, Len: len, Cap: cap}, 0)
}

// SliceAt returns the n values of type typ at p as a slice.
func SliceAt(typ Type, p unsafe.Pointer, n int) Value {
	if n < 0 || p == nil && n > 0 || !fitsInMemory(uintptr(n), typ.Size()) || uintptr(n)*typ.Size() > -uintptr(p) {
		panic("reflect.SliceAt: len out of range")
	}
	return sliceOf(SliceOf(typ).descriptor(), abi.SliceValue{Data: p, Len: n, Cap: n}, 0)
}

// Len returns the length of an array, a pointer to one, a channel, a map, a slice or a string.
func (v Value) Len() int {
	switch v.Kind() {
	case Slice:
		return v.slice().Len
	case String:
		return len(*(*string)(v.ptr))
	case Map:
		return mapLen(v.word())
	case Chan:
		return chanLen(v.word())
	}
	return v.arrayLength("Len")
}

// Cap returns the capacity of an array, a pointer to one, a channel or a slice.
func (v Value) Cap() int {
	switch v.Kind() {
	case Slice:
		return v.slice().Cap
	case Chan:
		return chanCap(v.word())
	}
	return v.arrayLength("Cap")
}

func (v Value) arrayLength(method string) int {
	if v.Kind() != Pointer {
		return int(v.as(Array, method).Array().Len)
	}
	if v.typ.Element().Kind != abi.Array {
		panic("reflect: call of reflect.Value." + method + " on ptr to non-array Value")
	}
	return int(v.typ.Element().Array().Len)
}

// Index returns an element of an array, a slice or a string.
func (v Value) Index(i int) Value {
	kind := v.Kind()
	v.require(kind == Slice || kind == Array || kind == String, "Index")
	if uint(i) >= uint(v.Len()) {
		panic("reflect: " + kind.String() + " index out of range")
	}
	if kind == Array {
		elem := v.typ.Array().Elem
		return v.part(elem, uintptr(i)*elem.Size, v.flag&abi.Addressable|v.restriction())
	}
	flags := v.restriction()
	if kind == Slice {
		flags |= abi.Addressable
	}
	s, elem := v.elements("Index")
	return valueAt(elem, unsafe.Add(s.Data, uintptr(i)*elem.Size), flags)
}

// Slice returns v[i:j] of a slice, a string or an addressable array.
func (v Value) Slice(i, j int) Value {
	if v.Kind() != String {
		s, _ := v.elements("Slice")
		return v.cut(i, j, s.Cap, "Slice")
	}
	if i < 0 || j < i || j > v.Len() {
		panic("reflect.Value.Slice: string slice index out of bounds")
	}
	s := v.String()[i:j]
	return valueAt(v.typ, unsafe.Pointer(&s), v.restriction())
}

// Slice3 returns v[i:j:k] of a slice or an addressable array.
func (v Value) Slice3(i, j, k int) Value {
	v.require(v.Kind() != String, "Slice3")
	return v.cut(i, j, k, "Slice3")
}

func (v Value) cut(i, j, k int, method string) Value {
	s, elem := v.elements(method)
	t := v.typ
	if v.Kind() == Array {
		if !v.CanAddr() {
			panic("reflect.Value." + method + ": slice of unaddressable array")
		}
		t = SliceOf(asType(elem)).descriptor()
	}
	if i < 0 || j < i || k < j || k > s.Cap {
		panic("reflect.Value." + method + ": slice index out of bounds")
	}
	if k > i { // Otherwise the pointer might leave the array.
		s.Data = unsafe.Add(s.Data, uintptr(i)*elem.Size)
	}
	s.Len, s.Cap = j-i, k-i
	return sliceOf(t, s, v.restriction())
}

// Bytes returns the contents of a slice or an addressable array of bytes.
func (v Value) Bytes() []byte {
	v.require(v.Kind() != String, "Bytes")
	s, elem := v.elements("Bytes")
	if elem.Kind != abi.Uint8 {
		panic("reflect.Value.Bytes of non-byte " + v.Kind().String())
	}
	if v.Kind() == Array && !v.CanAddr() {
		panic("reflect.Value.Bytes of unaddressable byte array")
	}
	return *(*[]byte)(unsafe.Pointer(&s))
}

// SetBytes assigns x to a slice of bytes.
func (v Value) SetBytes(x []byte) {
	p := v.variable(Slice, "SetBytes")
	if v.typ.Element().Kind != abi.Uint8 {
		panic("reflect.Value.SetBytes of non-byte slice")
	}
	*(*[]byte)(p) = x
}

// SetLen changes the length of the slice variable v.
func (v Value) SetLen(n int) {
	s := (*abi.SliceValue)(v.variable(Slice, "SetLen"))
	if n < 0 || n > s.Cap {
		panic("reflect: slice length out of range in SetLen")
	}
	s.Len = n
}

// SetCap lowers the capacity of the slice variable v.
func (v Value) SetCap(n int) {
	s := (*abi.SliceValue)(v.variable(Slice, "SetCap"))
	if n < s.Len || n > s.Cap {
		panic("reflect: slice capacity out of range in SetCap")
	}
	s.Cap = n
}

// Grow makes room in the slice variable v for n more elements.
func (v Value) Grow(n int) {
	v.variable(Slice, "Grow")
	v.reserve(n)
}

func (v Value) reserve(n int) {
	s, elem := v.slice(), v.typ.Element()
	switch needed := s.Len + n; {
	case n < 0:
		panic("reflect.Value.Grow: negative len")
	case needed < 0:
		panic("reflect.Value.Grow: slice overflow")
	case needed > s.Cap:
		*s = growslice(elem, *s, n)
	}
}

// extended returns the slice v with n more elements.
func (v Value) extended(n int) Value {
	v.requireExported("Append")
	longer := sliceOf(v.as(Slice, "Append"), *v.slice(), 0)
	longer.reserve(n)
	longer.slice().Len += n
	return longer
}

// Append returns append(s, x...).
func Append(s Value, x ...Value) Value {
	longer := s.extended(len(x))
	for i, value := range x {
		longer.Index(s.Len() + i).Set(value)
	}
	return longer
}

// AppendSlice returns append(s, t...). The slices must have the same element type.
func AppendSlice(s, t Value) Value {
	requireSameElements("reflect.AppendSlice", s.as(Slice, "AppendSlice").Element(), t.as(Slice, "AppendSlice").Element())
	longer := s.extended(t.Len())
	Copy(longer.Slice(s.Len(), longer.Len()), t)
	return longer
}

func requireSameElements(context string, a, b *abi.Type) {
	if a != b {
		panic(context + ": " + a.String + " != " + b.String)
	}
}

// Copy is copy(dst, src) for slices and arrays, or from a string to bytes.
func Copy(dst, src Value) int {
	dst.require(dst.Kind() != String, "Copy")
	to, elem := dst.elements("Copy")
	from, fromElem := src.elements("Copy")
	if dst.Kind() == Array {
		dst.requireSettable("Copy")
	}
	dst.requireExported("Copy")
	src.requireExported("Copy")
	if src.Kind() != String || elem.Kind != abi.Uint8 {
		requireSameElements("reflect.Copy", elem, fromElem)
	}
	return typedslicecopy(elem, to, from)
}

// Clear empties a map, or zeroes the elements of a slice.
func (v Value) Clear() {
	if v.Kind() == Map {
		clearMap(v.word(), v.typ.Map().Slots)
		return
	}
	elem := v.as(Slice, "Clear").Element()
	mgo_clear(v.slice().Data, uintptr(v.Len())*elem.Size, elem.Layout)
}

// Swapper returns a function that swaps two elements of slice.
func Swapper(slice any) func(i, j int) {
	v := ValueOf(slice)
	if v.Kind() != Slice {
		panic(&ValueError{"Swapper", v.Kind()})
	}
	return reflectlite.Swapper(slice)
}
