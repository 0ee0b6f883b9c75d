// As in Go, objects of size zero that escape are at one address, whoever has made them.
package main

import "reflect"

type empty struct{}

var literal, reflected *empty
var declared = &empty{}

func main() {
	literal, reflected = &empty{}, reflect.New(reflect.TypeFor[empty]()).Interface().(*empty)
	if literal != reflected || literal != declared {
		panic("two addresses")
	}
}
