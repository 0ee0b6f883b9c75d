// A struct from reflect.StructOf has its first field's methods, and a map from reflect.MapOf can be
// converted to a defined type whose underlying type the program never mentions.
package main

import (
	"fmt"
	"reflect"
)

type key struct {
	small int8
	name  string
	pair  [3]int64
}

type index map[key][200]byte

type Count int

func (c Count) String() string { return fmt.Sprint(int(c), " times") }
func (c Count) Twice() int     { return 2 * int(c) }

func embedding(t reflect.Type, more ...reflect.StructField) reflect.Value {
	fields := append([]reflect.StructField{{Name: "First", Type: t, Anonymous: true}}, more...)
	return reflect.New(reflect.StructOf(fields)).Elem()
}

func main() {
	byValue := embedding(reflect.TypeFor[Count](), reflect.StructField{Name: "N", Type: reflect.TypeFor[int]()})
	byValue.Field(0).SetInt(60)
	fmt.Println(byValue.Interface().(fmt.Stringer).String(), byValue.MethodByName("Twice").Call(nil)[0])
	byPointer := embedding(reflect.TypeFor[*Count]())
	byPointer.Field(0).Set(reflect.ValueOf(new(Count(5))))
	fmt.Println(byPointer.Interface())

	made := reflect.MakeMap(reflect.MapOf(reflect.TypeFor[key](), reflect.TypeFor[[200]byte]()))
	for i := range 100 {
		made.SetMapIndex(reflect.ValueOf(key{int8(i), "k", [3]int64{1}}), reflect.ValueOf([200]byte{199: byte(i)}))
	}
	sum := 0
	for i := range 100 {
		sum += int(made.Convert(reflect.TypeFor[index]()).Interface().(index)[key{int8(i), "k", [3]int64{1}}][199])
	}
	fmt.Println(sum)
}
