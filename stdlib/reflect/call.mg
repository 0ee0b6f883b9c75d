package reflect

import (
	"internal/abi"
	"unsafe"
)

// Call calls the function v and returns its results. It gathers the arguments of a variadic
// parameter into a slice.
func (v Value) Call(in []Value) []Value { return v.call("Call", in) }

// CallSlice calls the variadic function v, whose last argument is a slice already.
func (v Value) CallSlice(in []Value) []Value { return v.call("CallSlice", in) }

func (v Value) call(method string, in []Value) []Value {
	t := v.as(Func, method).Func()
	v.requireExported(method)
	closure := v.word()
	if closure == nil {
		panic("reflect.Value.Call: call of nil function")
	}
	if !fitExactly(t, in) || t.Variadic != (method == "CallSlice") {
		in = checkArguments(t, method, in)
	}
	code := *(*uintptr)(closure)
	if f := (*dynamicFunc)(closure); code == abi.RawEntry() && f.receiver.IsValid() {
		return callMethod(f.receiver, f.index, in)
	}
	return invoke(t, code, closure, nil, in)
}

// fitExactly reports whether the arguments have the very types of t's parameters, and may be used.
func fitExactly(t *abi.FuncType, in []Value) bool {
	if len(in) != len(t.In) {
		return false
	}
	for i := range in {
		if in[i].typ != t.In[i] || in[i].flag&abi.ReadOnly != 0 {
			return false
		}
	}
	return true
}

// checkArguments returns one argument for each of t's parameters, with that parameter's type.
func checkArguments(t *abi.FuncType, method string, in []Value) []Value {
	fixed, gather := len(t.In), t.Variadic && method == "Call"
	if gather {
		fixed--
	}
	switch {
	case method == "CallSlice" && !t.Variadic:
		panic("reflect: CallSlice of non-variadic function")
	case len(in) < fixed:
		panic("reflect: " + method + " with too few input arguments")
	case len(in) > fixed && !gather:
		panic("reflect: " + method + " with too many input arguments")
	}
	arguments := make([]Value, len(t.In))
	if gather {
		arguments[fixed] = MakeSlice(asType(t.In[fixed]), len(in)-fixed, len(in)-fixed)
	}
	for i, x := range in {
		if !x.IsValid() {
			panic("reflect: " + method + " using zero Value argument")
		}
		x.requireExported(method)
		if i >= fixed {
			element := arguments[fixed].Index(i - fixed)
			if !x.Type().AssignableTo(element.Type()) {
				panic("reflect: cannot use " + x.typ.String + " as type " + element.typ.String + " in Call")
			}
			element.Set(x)
		} else if x.Type().AssignableTo(asType(t.In[i])) {
			arguments[i] = x.assignedTo(t.In[i], "reflect.Value.Call")
		} else {
			panic("reflect: " + method + " using " + x.typ.String + " as type " + t.In[i].String)
		}
	}
	return arguments
}

// invoke calls code that has the type t. If it is a method's, receiver points to an interface's data word.
//
//mgo:wrapper
func invoke(t *abi.FuncType, code uintptr, closure unsafe.Pointer, receiver *unsafe.Pointer, arguments []Value) []Value {
	// The collector sees the pointers in this variable only if it stays on the object stack.
	var storage abi.Registers
	registers := (*abi.Registers)(abi.NoEscape(unsafe.Pointer(&storage)))

	shape := t.Shape(receiver != nil)
	in := argumentTransfer(registers, true)
	var memory Value
	if shape.ResultsInMemory {
		memory = fresh(recordOf(t.Out), 0)
		in.pointer(&memory.ptr)
	}
	if receiver != nil {
		in.pointer(receiver)
	}
	for _, argument := range arguments[:shape.Unpacked] {
		in.put(argument)
	}
	if shape.Unpacked < len(arguments) {
		packed := fresh(recordOf(t.In[shape.Unpacked:]), 0)
		storeFields(packed, arguments[shape.Unpacked:])
		in.pointer(&packed.ptr)
	}
	abi.CallRaw(code, closure, registers)

	var results []Value
	if len(t.Out) > 0 {
		results = make([]Value, len(t.Out))
	}
	if shape.ResultsInMemory {
		loadFields(memory, results)
	} else {
		out := resultTransfer(registers, false)
		for i, result := range t.Out {
			results[i] = out.take(result)
		}
	}
	abi.KeepAlive(unsafe.Pointer(&storage))
	return results
}
