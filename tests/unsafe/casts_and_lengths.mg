// A cast promises the optimiser nothing that Go does not, and unsafe.Slice and unsafe.String check their lengths.
package main

import (
	"fmt"
	"unsafe"
)

func asBytes(s string) []byte { return *(*[]byte)(unsafe.Pointer(&s)) }

func asBytesLater(s string) []byte {
	view := (*[]byte)(unsafe.Pointer(&s))
	return *view
}

//go:noinline
func tail(s string) (byte, byte) { return asBytes(s)[1:][0], asBytesLater(s)[2:][0] }

//go:noinline
func misalignment(p *uint64) (uint64, uintptr) { return *p, uintptr(unsafe.Pointer(p)) & 7 }

// The distance between two other pointers does not say which object the sum points into.
//
//go:noinline
func sameOffset(from, to *[4]int) int {
	var target [4]int
	*(*int)(unsafe.Pointer(uintptr(unsafe.Pointer(&to[2])) - uintptr(unsafe.Pointer(from)) + uintptr(unsafe.Pointer(&target)))) = 7
	return target[2]
}

func attempt(name string, length func() int) {
	defer func() {
		if problem := recover(); problem != nil {
			fmt.Println(name, problem.(error).Error())
		}
	}()
	fmt.Println(name, length())
}

func main() {
	fmt.Println(tail("abc"))
	words := [2]uint64{9 << 24}
	fmt.Println(misalignment((*uint64)(unsafe.Add(unsafe.Pointer(&words), 3))))
	array := new([4]int)
	fmt.Println(sameOffset(array, array))

	last := unsafe.Add(nil, -8)
	huge, negative := uint64(1)<<63, -1
	attempt("to the end", func() int { return len(unsafe.Slice((*uint64)(last), 1)) })
	attempt("past the end", func() int { return len(unsafe.Slice((*uint64)(last), 2)) })
	attempt("string past the end", func() int { return len(unsafe.String((*byte)(last), 9)) })
	attempt("size wraps", func() int { return len(unsafe.Slice(&words[0], 1<<61)) })
	attempt("long", func() int { return len(unsafe.Slice(&words[0], 1<<50)) })
	attempt("unsigned", func() int { return len(unsafe.Slice(new(struct{}), huge)) })
	attempt("negative", func() int { return len(unsafe.String(nil, negative)) })
	attempt("nil", func() int { return len(unsafe.Slice((*struct{})(nil), 1)) })
	attempt("nil and empty", func() int { return len(unsafe.Slice((*int)(nil), 0)) })
}
