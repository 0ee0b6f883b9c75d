// A replay that reads something else from outside says so, and names the call.
// RUN: rm -rf %t && mkdir %t && cd %t && echo one > input
// RUN: not %mgo run -explore=100 %s input 2> found
// RUN: seed=$(grep -o -e '-seed=\w*' found)
// RUN: not %mgo run $seed %s input 2>&1 | not grep diverged
// RUN: echo two > input
// RUN: not %mgo run $seed %s input 2>&1 | FileCheck %s --check-prefix=REPLAY
//
// Nor does a search promise a replay that it could not get itself.
// RUN: not %mgo run -explore=100 %s /proc/self/stat 2>&1 | FileCheck %s --check-prefix=SEARCH
package main

import "os"

func main() {
	// REPLAY: this run diverged {{.*}}: the system call read at divergence.mg:[[# @LINE + 2]] gave another answer
	// SEARCH: It does not replay exactly: the system call read at divergence.mg:[[# @LINE + 1]] gave another answer
	text, _ := os.ReadFile(os.Args[1])
	winner := make(chan int, 2)
	go func() { winner <- 0 }()
	go func() { winner <- len(text) }()
	os.Exit(min(<-winner, 1))
}
