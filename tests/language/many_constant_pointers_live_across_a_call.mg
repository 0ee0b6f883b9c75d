// More constant pointers than there are registers can be live across a call.
package main

import "reflect"

//go:noinline
func hide(v any) reflect.Type { return reflect.TypeOf(v) }

func main() {
	rows := []struct {
		t    reflect.Type
		name string
	}{
		{hide(new(int)).Elem(), "int"},
		{reflect.TypeOf(int(0)), "int"}, {reflect.TypeOf([]int(nil)), "[]int"},
		{reflect.TypeOf(int8(0)), "int8"}, {reflect.TypeOf([]int8(nil)), "[]int8"},
		{reflect.TypeOf(int16(0)), "int16"}, {reflect.TypeOf([]int16(nil)), "[]int16"},
		{reflect.TypeOf(int32(0)), "int32"}, {reflect.TypeOf([]int32(nil)), "[]int32"},
		{reflect.TypeOf(int64(0)), "int64"}, {reflect.TypeOf([]int64(nil)), "[]int64"},
		{reflect.TypeOf(uint(0)), "uint"}, {reflect.TypeOf([]uint(nil)), "[]uint"},
		{reflect.TypeOf(uint8(0)), "uint8"}, {reflect.TypeOf([]uint8(nil)), "[]uint8"},
		{reflect.TypeOf(uint16(0)), "uint16"}, {reflect.TypeOf([]uint16(nil)), "[]uint16"},
		{reflect.TypeOf(uint32(0)), "uint32"}, {reflect.TypeOf([]uint32(nil)), "[]uint32"},
		{reflect.TypeOf(uint64(0)), "uint64"}, {reflect.TypeOf([]uint64(nil)), "[]uint64"},
		{reflect.TypeOf(uintptr(0)), "uintptr"}, {reflect.TypeOf([]uintptr(nil)), "[]uintptr"},
		{reflect.TypeOf(float32(0)), "float32"}, {reflect.TypeOf([]float32(nil)), "[]float32"},
		{reflect.TypeOf(float64(0)), "float64"}, {reflect.TypeOf([]float64(nil)), "[]float64"},
		{reflect.TypeOf(complex64(0)), "complex64"}, {reflect.TypeOf([]complex64(nil)), "[]complex64"},
		{reflect.TypeOf(complex128(0)), "complex128"}, {reflect.TypeOf([]complex128(nil)), "[]complex128"},
		{reflect.TypeOf((*any)(nil)).Elem(), "interface {}"}, {hide((*error)(nil)).Elem(), "error"},
		{reflect.TypeOf(map[string]int{}), "map[string]int"},
	}
	for _, row := range rows {
		if row.t.String() != row.name {
			panic(row.name)
		}
	}
}
