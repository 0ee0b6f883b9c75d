// One tree stays alive while many more become garbage. The collector marks while the program runs.
package main

import (
	"fmt"
	"runtime"
)

type tree struct{ left, right *tree }

func grow(depth int) *tree {
	if depth == 0 {
		return nil
	}
	return &tree{grow(depth - 1), grow(depth - 1)}
}

func (t *tree) size() int {
	if t == nil {
		return 0
	}
	return 1 + t.left.size() + t.right.size()
}

func main() {
	runtime.GOMAXPROCS(2)
	kept := grow(19)
	nodes := 0
	for range 200 {
		nodes += grow(14).size()
	}
	fmt.Println(kept.size(), "nodes kept,", nodes, "dropped")
}
