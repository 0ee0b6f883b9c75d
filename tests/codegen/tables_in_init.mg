// A table that a `func init()` gives to a package-level variable is data, unless its statement may run twice or uses a local.
// RUN: %mgo build --emit=llvm -o - %s | FileCheck %s
// RUN: %mgo run %s 2>&1 | FileCheck %s --check-prefix=RAN --match-full-lines
package main

type node struct {
	value int
	next  *node
}

var (
	nodes   map[int]*node
	earlier []*node
	getters map[int]func() int
)

// CHECK-LABEL: define {{.*}}@main.init.0(
// CHECK-NOT:   @mgo_alloc
// CHECK:       {{^}}}
func init() {
	nodes = map[int]*node{1: {1, &node{value: 10}}, 2: {value: 2}, 3: {value: 3}, 4: {value: 4}, 5: {value: 5}}
}

func init() {
	nodes[1].next.value++
	println(nodes[1].next.value) // RAN: 11
again:
	nodes = map[int]*node{1: {}, 2: {}, 3: {}, 4: {}, 5: {}}
	if earlier = append(earlier, nodes[1]); len(earlier) < 2 {
		goto again
	}
}

func init() {
	for range 2 {
		nodes = map[int]*node{1: {}, 2: {}, 3: {}, 4: {}, 5: {}}
		earlier = append(earlier, nodes[1])
	}
	local := len(earlier)
	getters = map[int]func() int{1: func() int { return local }, 2: nil, 3: nil, 4: nil, 5: nil}
}

func main() {
	println(earlier[0] == earlier[1], earlier[2] == earlier[3], getters[1]()) // RAN-NEXT: false false 4
}
