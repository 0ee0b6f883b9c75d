// Standard input may be non-blocking, and a broken pipe on standard output ends the program by SIGPIPE.
// RUN: rm -f %t.status && %mgo build -o %t %s
// RUN: (sleep 0.2; echo late) | (%t || echo "status $?" >%t.status) | head -1 | FileCheck %s
// RUN: grep 'status 141' %t.status
// CHECK: late <nil>
package main

import (
	"fmt"
	"syscall"
)

func main() {
	syscall.SetNonblock(0, true)
	var word string
	_, err := fmt.Scan(&word)
	for {
		fmt.Println(word, err)
	}
}
