// Maps of one shape share their code, and reflect, which goes by their own types, finds the same entries.
// RUN: %mgo build --emit=llvm -o - %s | grep '^define.*mapAssign' | FileCheck %s --implicit-check-not=mapAssign
// RUN: %mgo run %s
package main

import "reflect"

type (
	name  string
	level int16
)

func agree(m any) {
	value := reflect.ValueOf(m)
	for _, key := range value.MapKeys() {
		if !value.MapIndex(key).IsValid() {
			panic("a key is lost")
		}
	}
}

// CHECK-DAG: mapAssign[unsafe.Pointer,unsafe.Pointer]
// CHECK-DAG: mapAssign[string,[]unsafe.Pointer]
// CHECK-DAG: mapAssign[int16,string]
func main() {
	a, b := map[*int]func(){}, map[chan int]*name{}
	c, d := map[name][]byte{}, map[string][]name{}
	e := map[level]name{}
	for i := range 100 {
		a[new(int)], b[make(chan int)] = nil, nil
		c[name(rune(i))], d[string(rune(i))] = nil, nil
		e[level(i)] = ""
	}
	for _, m := range []any{a, b, c, d, e} {
		agree(m)
	}
}
