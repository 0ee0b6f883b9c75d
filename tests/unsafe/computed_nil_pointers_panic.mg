// A nil pointer panics when it is followed, also if it was computed, and however far off the field is.
package main

import (
	"runtime"
	"unsafe"
)

type large struct {
	padding [1 << 13]byte
	far     int
}

//go:noinline
func moved(p *large, move bool) int {
	if move {
		p = (*large)(unsafe.Add(unsafe.Pointer(p), 64))
	}
	return p.far
}

var (
	numbers []int
	records []large
	nothing unsafe.Pointer
	zero    int
	sink    int
)

func main() {
	for name, follow := range map[string]func(){
		"empty array":   func() { _ = *(*[0]int)(numbers[zero:]) },
		"far field":     func() { sink = unsafe.SliceData(records[zero:]).far },
		"chosen":        func() { sink = moved((*large)(nothing), zero != 0) },
		"many pointers": func() { *(*[40]*int)(unsafe.Add(nothing, zero)) = *new([40]*int) },
		"number":        func() { println(*(*int)(unsafe.Add(nothing, zero))) },
	} {
		func() {
			defer func() {
				if _, ok := recover().(runtime.Error); !ok {
					panic(name + " does not panic")
				}
			}()
			follow()
		}()
	}
}
