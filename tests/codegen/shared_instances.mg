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

type Pair struct{ a, b *int }

//go:noinline
func set[T any](place *T, value T) { *place = value }

// An interface's first word is stored without a write barrier, which a pair's needs.
// CHECK-LABEL: define {{.*}}Barriers{{"?}}(
// CHECK: call {{.*}}set[interface {}]"(
// CHECK: call {{.*}}set[{{[^ ]*}}Pair]"(
func Barriers(a *any, b *Pair) {
	set(a, *a)
	set(b, *b)
}

type (
	Text   struct{ s string }
	Signed struct {
		p *byte
		n int
	}
)

//go:noinline
func get[T any](place *T) T { return *place }

// A string's length is known not to be negative.
// CHECK-LABEL: define {{.*}}Lengths{{"?}}(
// CHECK: call {{.*}}get[{{[^ ]*}}Text]"(
// CHECK: call {{.*}}get[{{[^ ]*}}Signed]"(
func Lengths(a *Text, b *Signed) (Text, Signed) { return get(a), get(b) }
