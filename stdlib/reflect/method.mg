package reflect

import (
	"internal/abi"
	"iter"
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
	for i := range countMethods(t) {
		if methodKey(t, i).Name == name {
			return i, true
		}
	}
	return 0, false
}

func (t *rtype) NumMethod() int            { return countMethods(&t.t) }
func (t *rtype) Methods() iter.Seq[Method] { return each(t.NumMethod(), t.Method) }

func (t *rtype) Method(i int) Method {
	key := methodKey(&t.t, i)
	method := Method{Name: key.Name, PkgPath: key.PkgPath, Type: asType(&key.Type.Type), Index: i}
	if t.Kind() == Interface {
		return method
	}
	code := t.t.MethodSet()[i].Code
	method.Type = asType(funcOf(append([]*abi.Type{&t.t}, key.Type.In...), key.Type.Out, key.Type.Variadic))
	method.Func = MakeFunc(method.Type, func(arguments []Value) []Value {
		_, receiver := arguments[0].boxed()
		return invoke(key.Type, code, nil, &receiver, arguments[1:])
	})
	(*dynamicFunc)(method.Func.ptr).method = code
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
	bound := MakeFunc(asType(&key.Type.Type), func(arguments []Value) []Value {
		if key.PkgPath != "" {
			panic("reflect: Call of unexported method")
		}
		code, receiver := v.resolveMethod(i)
		return invoke(key.Type, code, nil, &receiver, arguments)
	})
	bound.flag |= v.restriction()
	return bound
}

func (v Value) resolveMethod(i int) (code uintptr, receiver unsafe.Pointer) {
	t, receiver := v.boxed()
	if v.Kind() == Interface {
		return unsafe.Slice(&(*abi.Iface)(v.ptr).Itab.Code[0], i+1)[i], receiver
	}
	return t.MethodSet()[i].Code, receiver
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
