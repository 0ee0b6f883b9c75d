package reflect

import (
	"internal/abi"
	"iter"
	"slices"
	"unsafe"
)

// Method describes a method. For a type that is not an interface, Type and Func take the receiver
// as their first parameter. For an interface, Type has no receiver and there is no Func.
type Method struct {
	Name    string
	PkgPath string // Empty if the name is exported.
	Type    Type
	Func    Value
	Index   int
}

// IsExported reports whether the method's name is exported.
func (m Method) IsExported() bool { return m.PkgPath == "" }

func countMethods(t *abi.Type) int {
	if t.Kind == abi.Interface {
		return len(t.Interface().Methods)
	}
	methods := t.MethodSet()
	count := len(methods)
	for count > 0 && methods[count-1].Key.PkgPath != "" {
		count--
	}
	return count
}

func methodKey(t *abi.Type, i int) *abi.MethodKey {
	if uint(i) >= uint(countMethods(t)) {
		panic("reflect: Method index out of range")
	}
	if t.Kind == abi.Interface {
		return t.Interface().Methods[i]
	}
	return t.MethodSet()[i].Key
}

func findMethod(t *abi.Type, name string) (index int, found bool) {
	if t.Kind == abi.Interface {
		index = slices.IndexFunc(t.Interface().Methods, func(key *abi.MethodKey) bool { return key.Name == name })
	} else {
		index = slices.IndexFunc(t.MethodSet()[:countMethods(t)], func(m abi.Method) bool { return m.Key.Name == name })
	}
	return index, index >= 0
}

func (t *rtype) NumMethod() int            { return countMethods(&t.t) }
func (t *rtype) Methods() iter.Seq[Method] { return each(t.NumMethod(), t.Method) }

func (t *rtype) Method(i int) Method {
	key := methodKey(&t.t, i)
	method := Method{Name: key.Name, PkgPath: key.PkgPath, Type: asType(&key.Type.Type), Index: i}
	if t.Kind() == Interface {
		return method
	}
	method.Type = asType(funcOf(append([]*abi.Type{&t.t}, key.Type.In...), key.Type.Out, key.Type.Variadic))
	code := t.t.MethodSet()[i].Code
	if t.t.Direct() { // Then the code takes the receiver itself, and it ignores a closure.
		method.Func = fromWord(method.Type.descriptor(), unsafe.Pointer(&code), 0)
		return method
	}
	f := newDynamicFunc(method.Type.descriptor().Func())
	f.body, f.method = methodIndex(i).call, code
	if entry := t.t.MethodSet()[i].Entry; entry != 0 {
		f.method = entry
	}
	method.Func = f.value(0)
	return method
}

func (t *rtype) MethodByName(name string) (Method, bool) {
	if i, found := findMethod(&t.t, name); found {
		return t.Method(i), true
	}
	return Method{}, false
}

// NumMethod counts the methods that Type.NumMethod does.
func (v Value) NumMethod() int { return countMethods(v.require(v.IsValid(), "NumMethod")) }

// Method returns a function that calls one of v's methods with v as the receiver.
func (v Value) Method(i int) Value {
	key := methodKey(v.require(v.IsValid(), "Method"), i)
	if v.Kind() == Interface && v.IsNil() {
		panic("reflect: Method on nil interface value")
	}
	f := newDynamicFunc(key.Type)
	f.receiver, f.index = v, i
	return f.value(v.restriction())
}

type methodIndex int

// call takes the receiver as its first argument.
//
//mgo:wrapper
func (i methodIndex) call(arguments []Value) []Value {
	return callMethod(arguments[0], int(i), arguments[1:])
}

//mgo:wrapper
func callMethod(receiver Value, index int, arguments []Value) []Value {
	key := methodKey(receiver.typ, index)
	if key.PkgPath != "" {
		panic("reflect: Call of unexported method")
	}
	t, word := receiver.boxed()
	var code uintptr
	switch {
	case t == nil:
		panic("reflect: Call of method on nil interface value")
	case receiver.Kind() == Interface:
		code = unsafe.Slice(&(*abi.Iface)(receiver.ptr).Itab.Code[0], index+1)[index]
	default:
		code = t.MethodSet()[index].Code
	}
	return invoke(key.Type, code, nil, &word, arguments)
}

// MethodByName is like Method, or returns the zero Value if v has no such method.
func (v Value) MethodByName(name string) Value {
	if i, found := findMethod(v.require(v.IsValid(), "MethodByName"), name); found {
		return v.Method(i)
	}
	return Value{}
}

// Methods yields each of v's methods, with the function that Method returns for it.
func (v Value) Methods() iter.Seq2[Method, Value] {
	t := asType(v.require(v.IsValid(), "Methods"))
	return func(yield func(Method, Value) bool) {
		for i := 0; i < t.NumMethod() && yield(t.Method(i), v.Method(i)); i++ {
		}
	}
}
