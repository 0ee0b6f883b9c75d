// More constant pointers than there are registers can be live across a call.
package main

import "reflect"

func main() {
	types := []reflect.Type{
		reflect.TypeOf(int(0)), reflect.TypeOf([]int(nil)),
		reflect.TypeOf(int8(0)), reflect.TypeOf([]int8(nil)),
		reflect.TypeOf(int16(0)), reflect.TypeOf([]int16(nil)),
		reflect.TypeOf(int32(0)), reflect.TypeOf([]int32(nil)),
		reflect.TypeOf(int64(0)), reflect.TypeOf([]int64(nil)),
		reflect.TypeOf(uint(0)), reflect.TypeOf([]uint(nil)),
		reflect.TypeOf(uint8(0)), reflect.TypeOf([]uint8(nil)),
		reflect.TypeOf(uint16(0)), reflect.TypeOf([]uint16(nil)),
		reflect.TypeOf(uint32(0)), reflect.TypeOf([]uint32(nil)),
		reflect.TypeOf(uint64(0)), reflect.TypeOf([]uint64(nil)),
		reflect.TypeOf(uintptr(0)), reflect.TypeOf([]uintptr(nil)),
		reflect.TypeOf(float32(0)), reflect.TypeOf([]float32(nil)),
		reflect.TypeOf(float64(0)), reflect.TypeOf([]float64(nil)),
		reflect.TypeOf(complex64(0)), reflect.TypeOf([]complex64(nil)),
		reflect.TypeOf(complex128(0)), reflect.TypeOf([]complex128(nil)),
		reflect.TypeOf((*any)(nil)).Elem(), reflect.TypeOf((*error)(nil)).Elem(),
	}
	size := uintptr(0)
	for _, t := range types {
		size += t.Size()
	}
	if size != 482 {
		panic(size)
	}
}
