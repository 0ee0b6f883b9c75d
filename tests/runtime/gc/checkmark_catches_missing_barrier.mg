// Pointers moved as integers get no write barrier, so sooner or later the marker misses one.
// The check must notice.

// env: GODEBUG=gcstress=1,gccheckmark=1
// exit: 2
// stderr: the object of 48 bytes at 0x[0-9a-f]+ is reachable from the object of \d+ bytes
// stderr: fatal error: checkmark found an unmarked object
package main

import "unsafe"

var table []*[6]int

func main() {
	table = make([]*[6]int, 1<<18)
	for i := range table {
		table[i] = new([6]int)
	}
	words := unsafe.Slice((*uintptr)(unsafe.Pointer(&table[0])), len(table))
	for {
		for i, j := 0, len(words)-1; i < j; i, j = i+1, j-1 {
			words[i], words[j] = words[j], words[i]
		}
	}
}
