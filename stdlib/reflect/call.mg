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
	return invoke(t, *(*uintptr)(closure), closure, nil, checkArguments(t, method, in))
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

	in := argumentTransfer(registers, true)
	var memory Value
	if resultsInMemory(t) {
		memory = fresh(&resultStruct(t).Type, 0)
		in.pointer(&memory.ptr)
	}
	if receiver != nil {
		in.pointer(receiver)
	}
	for _, argument := range arguments {
		in.put(argument)
	}
	abi.CallRaw(code, closure, registers)

	results := make([]Value, len(t.Out))
	out := resultTransfer(registers, false)
	for i, result := range t.Out {
		if memory.IsValid() {
			results[i] = copyOf(result, memory.Field(i).ptr, 0)
		} else {
			results[i] = out.take(result)
		}
	}
	abi.KeepAlive(unsafe.Pointer(&storage))
	return results
}

// A dynamicFunc is the closure of a function that was made at run time.
type dynamicFunc struct {
	code   uintptr // Always abi.RawEntry().
	handle func(*abi.Registers)
	t      *abi.FuncType
	body   func([]Value) []Value
	method uintptr // The code of the method that it stands for, if any.
}

// codeOf returns the address that identifies a closure's function to runtime.FuncForPC.
func codeOf(closure unsafe.Pointer) uintptr {
	if closure == nil {
		return 0
	}
	f := (*dynamicFunc)(closure)
	if f.code == abi.RawEntry() && f.method != 0 {
		return f.method
	}
	return f.code
}

// MakeFunc returns a function of type typ that passes its arguments to fn and returns fn's results.
func MakeFunc(typ Type, fn func(args []Value) (results []Value)) Value {
	if typ.Kind() != Func {
		panic("reflect: call of MakeFunc with non-Func type")
	}
	f := &dynamicFunc{code: abi.RawEntry(), t: typ.descriptor().Func(), body: fn}
	f.handle = f.receiveCall
	return fromWord(&f.t.Type, unsafe.Pointer(f), 0)
}

// receiveCall is a wrapper, like all that lies between the caller and the program's own function,
// so that recover works there.
//
//mgo:wrapper
func (f *dynamicFunc) receiveCall(registers *abi.Registers) {
	in := argumentTransfer(registers, false)
	var memory unsafe.Pointer
	if resultsInMemory(f.t) {
		in.pointer(&memory)
	}
	arguments := make([]Value, len(f.t.In))
	for i, parameter := range f.t.In {
		arguments[i] = in.take(parameter)
	}
	returnResults(f.t, f.body(arguments), registers, memory)
}

func returnResults(t *abi.FuncType, results []Value, registers *abi.Registers, memory unsafe.Pointer) {
	if len(results) != len(t.Out) {
		panic("reflect: wrong return count from function created by MakeFunc")
	}
	out := resultTransfer(registers, true)
	var fields []abi.StructField
	if memory != nil {
		fields = resultStruct(t).Fields
	}
	for i, result := range results {
		if !result.IsValid() {
			panic("reflect: function created by MakeFunc returned zero Value")
		}
		if !result.CanInterface() {
			panic("reflect: function created by MakeFunc returned value obtained from unexported field")
		}
		if result = result.assignedTo(t.Out[i], "reflect.MakeFunc"); memory != nil {
			result.storeAt(unsafe.Add(memory, fields[i].Offset))
		} else {
			out.put(result)
		}
	}
}
