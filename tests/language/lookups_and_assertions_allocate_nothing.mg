// What Go does without an allocation, mgo does too.
package main

import (
	"fmt"
	"reflect"
	"strconv"
	"sync"
	"testing"
)

type record struct{ Name string }

func main() {
	var cache sync.Map
	cache.Store("key", 1)
	key := fmt.Sprint("key")
	field := reflect.ValueOf(&record{}).Elem().Field(0)
	buffer := make([]byte, 0, 32)
	for name, work := range map[string]func(){
		"sync.Map.Load":       func() { cache.Load(key) },
		"reflect.TypeAssert":  func() { reflect.TypeAssert[fmt.Stringer](field) },
		"strconv.AppendFloat": func() { strconv.AppendFloat(buffer, 0.3, 'g', -1, 64) },
	} {
		if testing.AllocsPerRun(100, work) != 0 {
			fmt.Println(name, "allocates")
		}
	}

	field.SetString("before")
	copied, _ := reflect.TypeAssert[any](field)
	field.SetString("after")
	fmt.Println(copied)
}
