// In lowered IR each concurrent operation is one plainly named call, in text and in bitcode alike.
// RUN: %mgo build --emit=llvm -o - %s | FileCheck %s
// RUN: %mgo build --emit=bc -o - %s | llvm-dis | FileCheck %s
package p

// CHECK-LABEL: define {{.*}}@p.start(
// CHECK:       call void @mgo_go(
func start(f func()) { go f() }

// CHECK-LABEL: define {{.*}}@p.send(
// CHECK:       call {{.*}}@runtime.chanSend(
func send(c chan int) { c <- 1 }

// CHECK-LABEL: define {{.*}}@p.receive(
// CHECK:       call {{.*}}@runtime.chanReceive(
func receive(c chan int) int { return <-c }

// CHECK-LABEL: define {{.*}}@p.either(
// CHECK:       call {{.*}}@runtime.chanSelect({{.*}}, i64 2, i64 2, i1 true)
func either(a, b chan int) {
	select {
	case <-a:
	case b <- 1:
	}
}

// CHECK-LABEL: define {{.*}}@p.allocate(
// CHECK:       call {{.*}}@mgo_alloc(i64 24,
func allocate() *[3]int { return new([3]int) }

// CHECK-LABEL: define {{.*}}@p.later(
// CHECK:       call void @mgo_push_defer(
// CHECK:       call void @mgo_pop_defer(
// CHECK:       call {{.*}}@p.later.deferwrap1(
func later(c chan int) { defer close(c) }

// CHECK-LABEL: define {{.*}}@p.often(
// CHECK:       call {{.*}}@runtime.deferDynamic(
// CHECK:       call {{.*}}@runtime.runDeferred(
func often(c chan int, n int) {
	for range n {
		defer close(c)
	}
}
