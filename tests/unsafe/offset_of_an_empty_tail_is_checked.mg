// The offset of a tail from its string is the same number in a bounds check as in the access that follows.
package main

import "unsafe"

func address(s string) uintptr { return uintptr(unsafe.Pointer(unsafe.StringData(s))) }

//go:noinline
func mark(s string, i int, marks []byte) {
	if offset := address(s[i:]) - address(s); offset < uintptr(len(marks)) {
		marks[offset] = 1
	}
}

var four = 4

func main() {
	marks := make([]byte, 8)
	mark("abcd", four, marks[:4:4])
	if marks[4] != 0 {
		panic("wrote past the slice")
	}
}
