// Values that cannot be compared, set or sliced say so as Go's do.
package main

import (
	"reflect"
	"unsafe"
)

func refusal(f func()) (reason any) {
	defer func() { reason = recover() }()
	f()
	return nil
}

func main() {
	if (reflect.Value{}).Comparable() || !reflect.ValueOf(new(any)).Elem().Comparable() {
		panic("the zero Value is not comparable, and a nil interface is")
	}
	it := reflect.ValueOf(map[int]int{1: 2}).MapRange()
	it.Next()
	if refusal(func() { reflect.ValueOf(0).SetIterKey(it) }) != "reflect: reflect.Value.SetIterKey using unaddressable value" {
		panic("SetIterKey must refuse in its own name")
	}
	if refusal(func() { reflect.SliceAt(reflect.TypeOf(0), unsafe.Pointer(^uintptr(0)), 2) }) == nil {
		panic("a slice must not wrap around the address space")
	}
}
