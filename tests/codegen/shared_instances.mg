// Instances with the same code are compiled once, and those that differ are not mixed up.
// RUN: %mgo build --emit=llvm --stage=optimized -o - %s | FileCheck %s --implicit-check-not='walk[*{{[^ ]*}}B]'
package p

type (
	A struct{ a int }
	B struct{ b, c int }
)

//go:noinline
func walk[T any](list []T) T {
	if len(list) == 1 {
		return list[0]
	}
	return walk(list[1:])
}

//go:noinline
func box[T any](value T) any { return value }

// CHECK-LABEL: define {{.*}}Use{{"?}}(
// CHECK: call {{.*}}walk[*{{[^ ]*}}A]"(
// CHECK: call {{.*}}box[*{{[^ ]*}}A]"(
// CHECK: call {{.*}}walk[*{{[^ ]*}}A]"(
// CHECK: call {{.*}}box[*{{[^ ]*}}B]"(
func Use(a []*A, b []*B) (any, any) { return box(walk(a)), box(walk(b)) }
