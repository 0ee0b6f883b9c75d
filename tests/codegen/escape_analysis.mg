// An object is on the heap only if it may outlive its frame, with or without optimisation.
// RUN: %mgo build --emit=llvm --stage=optimized -o - %s | FileCheck %s --implicit-check-not='call {{.*}}@mgo_alloc'
// RUN: %mgo build -O0 --emit=llvm --stage=optimized -o - %s | FileCheck %s --implicit-check-not='call {{.*}}@mgo_alloc'
package p

type node struct{ next *node }

var kept *node

//go:noinline
func read(n *node) bool { return n.next == nil }

//go:noinline
func keep(n *node) { kept = n }

// CHECK-LABEL: define {{.*}}@p.lent(
func lent() bool { return read(&node{}) }

type reader struct{ rest, last []byte }

//go:noinline
func (r *reader) skip(n int) { r.rest = r.rest[n:] }

//go:noinline
func (r *reader) mark(n int) { r.last = r.rest[n:] }

// CHECK-LABEL: define {{.*}}@p.resliced(
func resliced() { (&reader{rest: make([]byte, 32)}).skip(1) }

// CHECK-LABEL: define {{.*}}@p.moved(
// CHECK:       call {{.*}}@mgo_alloc(
func moved() { (&reader{rest: make([]byte, 32)}).mark(1) }

// CHECK-LABEL: define {{.*}}@p.given(
// CHECK:       call {{.*}}@mgo_alloc({{.*}} !mgo.escape ![[GIVEN:[0-9]+]]
func given() { keep(&node{}) }

// CHECK-LABEL: define {{.*}}@p.returned(
// CHECK:       call {{.*}}@mgo_alloc({{.*}} !mgo.escape ![[RETURNED:[0-9]+]]
func returned() *node { return &node{} }

// CHECK-LABEL: define {{.*}}@p.chained(
// CHECK:       call {{.*}}@mgo_alloc(
func chained(n int) bool {
	var list *node
	for n > 0 {
		list = &node{list}
		n /= 3
	}
	return read(list)
}

// CHECK-LABEL: define {{.*}}@p.captured(
func captured() int {
	count := 0
	add := func() { count++ }
	add()
	return count
}

// Nothing on the heap points to the stack, even if it does not escape itself.
// CHECK-LABEL: define {{.*}}@p.listed(
// CHECK:       call {{.*}}@mgo_alloc(
// CHECK:       call {{.*}}@mgo_alloc({{.*}} !mgo.escape ![[LISTED:[0-9]+]]
func listed(n int) bool {
	list := make([]*node, n)
	list[0] = &node{}
	return read(list[n/2])
}

// CHECK-DAG: ![[LISTED]] = !{!"is stored in an object on the heap",
// CHECK-DAG: ![[GIVEN]] = !{!"is passed to p.keep",
// CHECK-DAG: ![[RETURNED]] = !{!"is returned",
