package reflect

import (
	"internal/abi"
	"unsafe"
)

// A dynamicFunc is the closure of a function that was made at run time.
type dynamicFunc struct {
	abi.RawClosure
	t        *abi.FuncType
	body     func([]Value) []Value
	receiver Value   // If this is valid there is no body, and the function is a method value.
	index    int     // Of that method.
	method   uintptr // The code of the method that a Method.Func stands for.
}

func newDynamicFunc(t *abi.FuncType) *dynamicFunc {
	return &dynamicFunc{RawClosure: abi.RawClosure{Code: abi.RawEntry(), Handle: receiveCall, StackWords: t.Shape(false).StackWords}, t: t}
}

func (f *dynamicFunc) value(flags abi.ValueFlags) Value {
	return fromWord(&f.t.Type, unsafe.Pointer(f), flags)
}

// codeOf returns the address that identifies a closure's function to runtime.FuncForPC.
func codeOf(closure unsafe.Pointer) uintptr {
	if closure == nil {
		return 0
	}
	code := *(*uintptr)(closure)
	if f := (*dynamicFunc)(closure); code == abi.RawEntry() && f.method != 0 {
		return f.method
	}
	return code
}

// MakeFunc returns a function of type typ that passes its arguments to fn and returns fn's results.
func MakeFunc(typ Type, fn func(args []Value) (results []Value)) Value {
	if typ.Kind() != Func {
		panic("reflect: call of MakeFunc with non-Func type")
	}
	f := newDynamicFunc(typ.descriptor().Func())
	f.body = fn
	return f.value(0)
}

// receiveCall is a wrapper, like all that lies between the caller and the program's own function,
// so that recover works there.
//
//mgo:wrapper
func receiveCall(closure unsafe.Pointer, registers *abi.Registers) {
	f := (*dynamicFunc)(closure)
	t, shape := f.t, f.t.Shape(false)
	in := argumentTransfer(registers, false)
	var memory, packed unsafe.Pointer
	if shape.ResultsInMemory {
		in.pointer(&memory)
	}
	arguments := make([]Value, len(t.In))
	for i, parameter := range t.In[:shape.Unpacked] {
		arguments[i] = in.take(parameter)
	}
	if shape.Unpacked < len(arguments) {
		in.pointer(&packed)
		loadFields(valueAt(recordOf(t.In[shape.Unpacked:]), packed, 0), arguments[shape.Unpacked:])
	}
	if f.receiver.IsValid() {
		returnResults(t, callMethod(f.receiver, f.index, arguments), registers, memory)
	} else {
		returnResults(t, f.body(arguments), registers, memory)
	}
}

func returnResults(t *abi.FuncType, results []Value, registers *abi.Registers, memory unsafe.Pointer) {
	if len(results) != len(t.Out) {
		panic("reflect: wrong return count from function created by MakeFunc")
	}
	out := resultTransfer(registers, true)
	for i, result := range results {
		if !result.IsValid() {
			panic("reflect: function created by MakeFunc returned zero Value")
		}
		if !result.CanInterface() {
			panic("reflect: function created by MakeFunc returned value obtained from unexported field")
		}
		if result = result.assignedTo(t.Out[i], "reflect.MakeFunc"); memory != nil {
			result.storeAt(unsafe.Add(memory, recordOf(t.Out).Struct().Fields[i].Offset))
		} else {
			out.put(result)
		}
	}
}
