package reflect

import (
	"internal/abi"
	"unsafe"
)

// Value is a Go value or variable of any type. A method that makes sense only for some kinds
// panics for the others. The zero Value stands for no value at all.
type Value struct {
	// Libraries rely on Go's layout. Unless the value is addressable, what ptr points to never changes.
	typ  *abi.Type
	ptr  unsafe.Pointer
	flag abi.ValueFlags
}

// ValueError is the panic of a method that does not apply to its Value's kind.
type ValueError struct {
	Method string
	Kind   Kind
}

// Error returns the message.
func (e *ValueError) Error() string {
	kind := "zero"
	if e.Kind != Invalid {
		kind = e.Kind.String()
	}
	return "reflect: call of " + e.Method + " on " + kind + " Value"
}

// zeros holds the zero value of every small type.
var zeros [128]uint64

// valueAt returns the value of type t that is stored at p.
func valueAt(t *abi.Type, p unsafe.Pointer, flags abi.ValueFlags) Value {
	return Value{t, p, flags | abi.Indirect | abi.ValueFlags(t.Kind)}
}

// fromWord returns the value of an interface that has the type t, which may be nil, and this data word.
func fromWord(t *abi.Type, word unsafe.Pointer, flags abi.ValueFlags) Value {
	switch {
	case t == nil:
		return Value{}
	case t.Direct():
		return Value{t, word, flags | abi.ValueFlags(t.Kind)}
	}
	return valueAt(t, word, flags)
}

// fresh returns a zero value in new memory, for the caller to fill in.
func fresh(t *abi.Type, flags abi.ValueFlags) Value {
	switch { // The commonest shapes are allocated inline.
	case t.Size == 8 && t.Layout == nil:
		return valueAt(t, unsafe.Pointer(new(uint64)), flags)
	case t.Kind == abi.String:
		return valueAt(t, unsafe.Pointer(new(string)), flags)
	case t.Kind == abi.Slice:
		return valueAt(t, unsafe.Pointer(new(abi.SliceValue)), flags)
	}
	return valueAt(t, mgo_alloc(t.Size, t.Layout), flags)
}

// copyOf returns the value of type t that is now stored at p.
func copyOf(t *abi.Type, p unsafe.Pointer, flags abi.ValueFlags) Value {
	if t.Direct() {
		return fromWord(t, *(*unsafe.Pointer)(p), flags)
	}
	v := fresh(t, flags)
	move(t, v.ptr, p)
	return v
}

// move assigns a value of type t, without a call for the commonest types.
func move(t *abi.Type, to, from unsafe.Pointer) {
	switch {
	case t.Size == 8 && t.Layout == nil:
		*(*uint64)(to) = *(*uint64)(from)
	case t.Kind == abi.String:
		*(*string)(to) = *(*string)(from)
	default:
		mgo_move(to, from, t.Size, t.Layout)
	}
}

// detached returns v's present value, which later assignments to v do not change.
func (v Value) detached() Value {
	if v.CanAddr() {
		return copyOf(v.typ, v.ptr, v.flag&abi.ReadOnly)
	}
	return v
}

// word returns a value that is a single pointer.
func (v Value) word() unsafe.Pointer {
	if v.flag&abi.Indirect != 0 {
		return *(*unsafe.Pointer)(v.ptr)
	}
	return v.ptr
}

// address returns where the value, or a copy of it, can be read.
func (v Value) address() unsafe.Pointer {
	if v.flag&abi.Indirect != 0 {
		return v.ptr
	}
	return unsafe.Pointer(new(v.ptr))
}

func (v Value) storeAt(p unsafe.Pointer) {
	if v.typ.Direct() {
		*(*unsafe.Pointer)(p) = v.word()
	} else {
		move(v.typ, p, v.ptr)
	}
}

// boxed returns the words of an interface that holds v.
func (v Value) boxed() (*abi.Type, unsafe.Pointer) {
	switch {
	case v.typ.Direct():
		return v.typ, v.word()
	case v.Kind() == Interface:
		return v.typ.Unbox(v.ptr)
	}
	return v.typ, v.detached().ptr
}

// restriction returns the flags that pass from v to what is reached through it.
func (v Value) restriction() abi.ValueFlags {
	if v.flag&abi.ReadOnly != 0 {
		return abi.Unexported
	}
	return 0
}

//mgo:noreturn
func (v Value) wrongKind(method string) { panic(&ValueError{"reflect.Value." + method, v.Kind()}) }

// require returns v's type, or panics if the method does not apply to it.
func (v Value) require(applies bool, method string) *abi.Type {
	if !applies {
		v.wrongKind(method)
	}
	return v.typ
}

func (v Value) as(kind Kind, method string) *abi.Type { return v.require(v.Kind() == kind, method) }

func (v Value) requireExported(method string) {
	if v.flag == 0 || v.flag&abi.ReadOnly != 0 {
		v.refuse(method)
	}
}

func (v Value) requireSettable(method string) {
	if !v.CanSet() {
		v.refuse(method)
	}
}

//mgo:noreturn
func (v Value) refuse(method string) {
	v.require(v.IsValid(), method)
	if v.flag&abi.ReadOnly != 0 {
		panic("reflect: reflect.Value." + method + " using value obtained using unexported field")
	}
	panic("reflect: reflect.Value." + method + " using unaddressable value")
}

// ValueOf returns the dynamic value of i, or the zero Value if i is nil.
func ValueOf(i any) Value { return fromWord(abi.Unpack(i).Type, abi.Unpack(i).Data, 0) }

// Zero returns typ's zero value, which cannot be set.
func Zero(typ Type) Value {
	if typ == nil {
		panic("reflect: Zero(nil)")
	}
	return zeroOf(typ.descriptor())
}

func zeroOf(t *abi.Type) Value {
	if t.Size > unsafe.Sizeof(zeros) {
		return fresh(t, 0)
	}
	return valueAt(t, unsafe.Pointer(&zeros), 0)
}

// New returns a pointer to a new variable of type typ.
func New(typ Type) Value {
	if typ == nil {
		panic("reflect: New(nil)")
	}
	return NewAt(typ, fresh(typ.descriptor(), 0).ptr)
}

// NewAt returns p as a pointer to typ.
func NewAt(typ Type, p unsafe.Pointer) Value { return fromWord(pointerTo(typ.descriptor()), p, 0) }

// Indirect returns what v points to, or v itself if it is not a pointer.
func Indirect(v Value) Value {
	if v.Kind() == Pointer {
		return v.Elem()
	}
	return v
}

// Kind returns the kind of v's type, or Invalid for the zero Value.
func (v Value) Kind() Kind { return Kind(v.flag & abi.KindMask) }

// Type returns v's type.
func (v Value) Type() Type { return asType(v.require(v.IsValid(), "Type")) }

// IsValid reports whether v is not the zero Value.
func (v Value) IsValid() bool { return v.flag != 0 }

// CanAddr reports whether v is a variable, so that Addr works.
func (v Value) CanAddr() bool { return v.flag&abi.Addressable != 0 }

// CanSet reports whether v is a variable that was not reached through an unexported field.
func (v Value) CanSet() bool { return v.flag&(abi.Addressable|abi.ReadOnly) == abi.Addressable }

// CanInterface reports whether v was not reached through an unexported field, so that Interface works.
func (v Value) CanInterface() bool {
	v.require(v.IsValid(), "CanInterface")
	return v.flag&abi.ReadOnly == 0
}

// Interface returns v's value.
func (v Value) Interface() (i any) {
	v.require(v.IsValid(), "Interface")
	if v.flag&abi.ReadOnly != 0 {
		panic("reflect.Value.Interface: cannot return value obtained from unexported field or method")
	}
	return abi.Pack(v.boxed())
}

// TypeAssert is v.Interface().(T), without an allocation where v has the type T or the assertion fails.
func TypeAssert[T any](v Value) (T, bool) {
	if v.typ == abi.TypeFor[T]() && v.Kind() != Interface && v.flag&(abi.ReadOnly|abi.Indirect) == abi.Indirect {
		return *(*T)(v.ptr), true
	}
	uncopied := v // Interface copies a variable, which would be in vain if the assertion fails.
	uncopied.flag &^= abi.Addressable
	result, ok := uncopied.Interface().(T)
	if ok && v.CanAddr() {
		result = v.Interface().(T)
	}
	return result, ok
}

// InterfaceData returns the two words of the interface v.
func (v Value) InterfaceData() [2]uintptr {
	v.as(Interface, "InterfaceData")
	return *(*[2]uintptr)(v.ptr)
}

// Addr returns a pointer to the variable v.
func (v Value) Addr() Value {
	if !v.CanAddr() {
		panic("reflect.Value.Addr of unaddressable value")
	}
	return fromWord(pointerTo(v.typ), v.ptr, v.flag&abi.ReadOnly)
}

// UnsafeAddr returns the address of the variable v.
func (v Value) UnsafeAddr() uintptr {
	v.require(v.IsValid(), "UnsafeAddr")
	if !v.CanAddr() {
		panic("reflect.Value.UnsafeAddr of unaddressable value")
	}
	return uintptr(v.ptr)
}

// Elem returns what the pointer v points to or the interface v holds, or the zero Value for nil.
func (v Value) Elem() Value {
	if v.Kind() == Interface {
		t, word := v.typ.Unbox(v.ptr)
		return fromWord(t, word, v.restriction())
	}
	t := v.as(Pointer, "Elem")
	if v.word() == nil {
		return Value{}
	}
	return valueAt(t.Element(), v.word(), v.flag&abi.ReadOnly|abi.Addressable)
}

// IsNil reports whether a channel, function, interface, map, pointer or slice is nil.
func (v Value) IsNil() bool {
	kind := v.Kind()
	v.require(Chan <= kind && kind <= Slice || kind == UnsafePointer, "IsNil")
	return v.word() == nil // The first word tells for all of them.
}

// Pointer is like UnsafePointer, but returns a number.
func (v Value) Pointer() uintptr { return uintptr(v.pointer("Pointer")) }

// UnsafePointer returns a channel, map or pointer as an address. For a slice or a string it returns
// that of the first element, and for a function that of its code.
func (v Value) UnsafePointer() unsafe.Pointer { return v.pointer("UnsafePointer") }

func (v Value) pointer(method string) unsafe.Pointer {
	switch v.Kind() {
	case Func:
		return unsafe.Pointer(codeOf(v.word()))
	case Chan, Map, Pointer, Slice, String, UnsafePointer:
	default:
		v.wrongKind(method)
	}
	return v.word()
}

// IsZero reports whether v is its type's zero value.
func (v Value) IsZero() bool {
	switch t := v.require(v.IsValid(), "IsZero"); {
	case t.Direct():
		return v.word() == nil
	case t.PlainMemory() && t.Size <= unsafe.Sizeof(zeros):
		return abi.CompareBytes(v.ptr, unsafe.Pointer(&zeros), t.Size) == 0
	case t.Kind == abi.Array:
		for i := range v.Len() {
			if !v.Index(i).IsZero() {
				return false
			}
		}
		return true
	case t.Kind == abi.Struct:
		for i := range v.NumField() {
			if t.Struct().Fields[i].Name != "_" && !v.Field(i).IsZero() {
				return false
			}
		}
		return true
	case t.Kind == abi.Slice || t.Kind == abi.Interface:
		return v.IsNil()
	default:
		return equalValues(t, v.ptr, unsafe.Pointer(&zeros))
	}
}

// Set assigns x to the variable v.
func (v Value) Set(x Value) {
	v.requireSettable("Set")
	x.requireExported("Set")
	if v.Kind() == Interface && implements(x.typ, v.typ) {
		storeInterface(v.ptr, v.typ, x)
	} else {
		x.assignedTo(v.typ, "reflect.Set").storeAt(v.ptr)
	}
}

// SetZero assigns the zero value to the variable v.
func (v Value) SetZero() {
	v.requireSettable("SetZero")
	mgo_clear(v.ptr, v.typ.Size, v.typ.Layout)
}
