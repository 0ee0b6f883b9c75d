// Standard input may be non-blocking, and a broken pipe on standard output ends the program by SIGPIPE.
// RUN: rm -f %t.status && %mgo build -o %t %s
// RUN: (sleep 0.2; echo late) | (python3 -c 'import os; os.set_blocking(0, False)'; %t || echo "status $?" >%t.status) | head -1 | FileCheck %s
// RUN: grep 'status 141' %t.status
// CHECK: late <nil>
package main

import "fmt"

func main() {
	var word string
	_, err := fmt.Scan(&word)
	for {
		fmt.Println(word, err)
	}
}
