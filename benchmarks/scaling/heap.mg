// Keeps a heap of small trees alive, and replaces each of them several times over. The argument is
// the size of that heap in megabytes.
package main

import (
	"fmt"
	"os"
	"strconv"
)

var megabytes = 30

const (
	treeDepth = 3
	treeBytes = 15 * 64
	rounds    = 6
)

type node struct {
	left, right *node
	payload     [6]int
}

func newTree(depth, value int) *node {
	n := &node{payload: [6]int{value}}
	if depth > 0 {
		n.left, n.right = newTree(depth-1, value+1), newTree(depth-1, value+2)
	}
	return n
}

func main() {
	if len(os.Args) > 1 {
		var err error
		if megabytes, err = strconv.Atoi(os.Args[1]); err != nil {
			panic(err)
		}
	}
	table := make([]*node, megabytes*1_000_000/treeBytes)
	for round := range rounds {
		for i := range table {
			const prime = 1_000_000_007 // So each round visits every place, out of order.
			table[i*prime%len(table)] = newTree(treeDepth, round+i)
		}
	}
	sum := 0
	for _, tree := range table {
		sum += tree.left.right.payload[0]
	}
	fmt.Println(sum)
}
