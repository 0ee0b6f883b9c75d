// A slice that does not escape starts with 32 bytes on the stack, once in each call. One that escapes doubles from 1.
// also: O0 stress
package main

import (
	"fmt"
	"runtime"
)

func staysLocal() {
	var s []int
	for i := range 9 {
		s = append(s, i)
		fmt.Print(cap(s), " ")
	}
	fmt.Println()
}

func escapes() {
	var s []int
	for i := range 9 {
		s = append(s, i)
		fmt.Print(cap(s), " ")
	}
	fmt.Println(s)
}

func bufferIsNotHandedOutTwice() {
	var first []int
	for i := range 3 {
		var s []int
		s = append(s, i+10)
		if i == 0 {
			first = s
		}
		fmt.Print(first[0], " ", s[0], " ", cap(s), "; ")
	}
	fmt.Println()
}

func bufferKeepsItsPointersAlive() {
	var s []*[64]int
	for i := range 4 {
		s = append(s, &[64]int{i + 1})
		runtime.GC()
	}
	fmt.Println(s[0][0], s[1][0], s[2][0], s[3][0])
}

func spareCapacityIsZero(n byte) {
	var s []byte
	s = append(s, n)
	s = s[:cap(s)]
	fmt.Println(len(s), s[0], s[31])
	s[31] = n
}

func main() {
	staysLocal()
	escapes()
	bufferIsNotHandedOutTwice()
	bufferKeepsItsPointersAlive()
	spareCapacityIsZero(1)
	spareCapacityIsZero(2)
	fmt.Println(cap([]byte("abc")))
}
