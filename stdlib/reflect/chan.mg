package reflect

import (
	"internal/abi"
	"unsafe"
)

// MakeChan returns a new channel of type typ.
func MakeChan(typ Type, buffer int) Value {
	switch {
	case typ.Kind() != Chan:
		panic("reflect.MakeChan of non-chan type")
	case buffer < 0:
		panic("reflect.MakeChan: negative buffer size")
	case typ.ChanDir() != BothDir:
		panic("reflect.MakeChan: unidirectional channel type")
	}
	t := typ.descriptor()
	return fromWord(t, chanMake(t.Element().Size, t.Element().Layout, buffer), 0)
}

// channelElement returns the element type of the channel v, which must allow the direction.
func (v Value) channelElement(direction ChanDir, method, complaint string) *abi.Type {
	t := v.as(Chan, method).Chan()
	v.requireExported(method)
	if ChanDir(t.Dir)&direction == 0 {
		panic(complaint)
	}
	return t.Elem
}

// Close closes the channel v.
func (v Value) Close() {
	v.channelElement(SendDir, "Close", "reflect: close of receive-only channel")
	chanClose(v.word())
}

// Send sends x on the channel v.
func (v Value) Send(x Value) { v.send(x, "Send", true) }

// TrySend sends x on the channel v if that needs no wait, and reports whether it did.
func (v Value) TrySend(x Value) bool { return v.send(x, "TrySend", false) }

func (v Value) send(x Value, method string, block bool) bool {
	elem := v.channelElement(SendDir, method, "reflect: send on recv-only channel")
	x.requireExported(method)
	chosen, _, _ := communicate([]operation{{v.word(), x.assignedTo(elem, "reflect.Value.Send"), true}}, block)
	return chosen == 0
}

// Recv receives from the channel v. If that is closed and drained, it returns a zero value and false.
func (v Value) Recv() (x Value, ok bool) { return v.receive("Recv", true) }

// TryRecv is like Recv, but returns the zero Value where Recv would wait.
func (v Value) TryRecv() (x Value, ok bool) { return v.receive("TryRecv", false) }

func (v Value) receive(method string, block bool) (x Value, ok bool) {
	elem := v.channelElement(RecvDir, method, "reflect: recv on send-only channel")
	_, x, ok = communicate([]operation{{v.word(), fresh(elem, 0), false}}, block)
	return x, ok
}

// SelectDir says what a SelectCase does.
type SelectDir int

// The sorts of case.
const (
	SelectSend SelectDir = iota + 1
	SelectRecv
	SelectDefault
)

// SelectCase is one case of a Select. A case whose Chan is the zero Value is never chosen.
type SelectCase struct {
	Dir  SelectDir
	Chan Value
	Send Value
}

// Select runs a select statement, and returns the index of the chosen case and what it received.
func Select(cases []SelectCase) (chosen int, recv Value, recvOK bool) {
	if len(cases) > 65536 {
		panic("reflect.Select: too many cases (max 65536)")
	}
	operations := make([]operation, len(cases))
	fallback := -1
	for i, c := range cases {
		if c.Dir != SelectDefault {
			operations[i] = c.operation()
			continue
		}
		switch {
		case fallback >= 0:
			panic("reflect.Select: multiple default cases")
		case c.Chan.IsValid():
			panic("reflect.Select: default case has Chan value")
		case c.Send.IsValid():
			panic("reflect.Select: default case has Send value")
		}
		fallback = i
	}
	if chosen, recv, recvOK = communicate(operations, fallback < 0); chosen < 0 {
		chosen = fallback
	}
	return chosen, recv, recvOK
}

func (c SelectCase) operation() operation {
	switch {
	case c.Dir != SelectSend && c.Dir != SelectRecv:
		panic("reflect.Select: invalid Dir")
	case c.Dir == SelectRecv && c.Send.IsValid():
		panic("reflect.Select: RecvDir case has Send value")
	case !c.Chan.IsValid():
		return operation{}
	case c.Dir == SelectRecv:
		elem := c.Chan.channelElement(RecvDir, "Select", "reflect.Select: RecvDir case using send-only channel")
		return operation{c.Chan.word(), fresh(elem, 0), false}
	}
	elem := c.Chan.channelElement(SendDir, "Select", "reflect.Select: SendDir case using recv-only channel")
	if !c.Send.IsValid() {
		panic("reflect.Select: SendDir case missing Send value")
	}
	c.Send.requireExported("Select")
	return operation{c.Chan.word(), c.Send.assignedTo(elem, "reflect.Select"), true}
}

// An operation sends value on a channel, or receives into it.
type operation struct {
	channel unsafe.Pointer
	value   Value
	send    bool
}

// communicate performs one of the operations. It returns -1 if it may not block and none is ready.
func communicate(operations []operation, block bool) (chosen int, received Value, ok bool) {
	chosen, ok = selectAny(len(operations), func(i int) (channel, value unsafe.Pointer, send bool) {
		return operations[i].channel, operations[i].value.address(), operations[i].send
	}, block)
	if chosen < 0 || operations[chosen].send {
		return chosen, Value{}, false
	}
	return chosen, operations[chosen].value, ok
}
