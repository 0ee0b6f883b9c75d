// Storing a pointer takes the write barrier, unless the collector can lose nothing by it.
// RUN: %mgo build --emit=llvm --stage=final -o - %s | FileCheck %s --implicit-check-not=mgo_write_barrier
package p

type pair struct {
	left, right *int
	count       int
}

var global *int

// CHECK-LABEL: define {{.*}}@p.pointer(
// CHECK:       mgo_write_barrier
func pointer(p *pair, n *int) { p.left = n }

// The pointer that is overwritten must be shaded too.
// CHECK-LABEL: define {{.*}}@p.erase(
// CHECK:       mgo_write_barrier
func erase(p *pair) { p.left = nil }

// CHECK-LABEL: define {{.*}}@p.toGlobal(
// CHECK:       mgo_write_barrier
func toGlobal(n *int) { global = n }

// CHECK-LABEL: define {{.*}}@p.whole(
// CHECK-COUNT-2: mgo_write_barrier
func whole(to, from *pair) { *to = *from }

// CHECK-LABEL: define {{.*}}@p.bulk(
// CHECK:       call void @mgo_move(
func bulk(to, from []*int) { copy(to, from) }

// CHECK-LABEL: define {{.*}}@p.scalar(
// CHECK:       store i64
func scalar(p *pair) { p.count = 1 }

// CHECK-LABEL: define {{.*}}@p.fresh(
// CHECK:       store ptr {{.*}} !mgo.no_barrier
func fresh(n *int) *pair { return &pair{left: n} }

// CHECK-LABEL: define {{.*}}@p.noLongerFresh(
// CHECK:       mgo_write_barrier
func noLongerFresh(n *int, publish func(*pair)) {
	p := new(pair)
	publish(p)
	p.left = n
}
