// Bounds checks go where they can be proved, leave a loop where they can be hoisted, and otherwise stay.
// RUN: %mgo build --emit=llvm --stage=optimized -o - %s | FileCheck %s
package p

// CHECK-LABEL: define {{.*}}@p.proved(
// CHECK-NOT:   panicBounds
func proved(a []int) {
	for i := range a {
		a[i] += i
	}
}

// Only a loop without checks can be vectorised. Its copy, which has them, panics at the right element.
// CHECK-LABEL: define {{.*}}@p.hoisted(
// CHECK-DAG:   store <2 x i64>
// CHECK-DAG:   {{^[a-z.0-9]+}}.checked:
// CHECK-DAG:   call {{.*}}@runtime.panicBounds(
func hoisted(to, from []int, n int) {
	for i := 0; i < n; i++ {
		to[i] = from[i] + 1
	}
}

// CHECK-LABEL: define {{.*}}@p.kept(
// CHECK-NOT:   .checked
// CHECK:       call {{.*}}@runtime.panicBounds(
func kept(counts []int, keys []int) {
	for _, key := range keys {
		counts[key]++
	}
}
