// A call lists the pointers that are needed after it, and no others.
// RUN: %mgo build --emit=llvm --stage=final -o - %s | FileCheck %s
// RUN: %mgo build -O0 --emit=llvm --stage=final -o - %s | FileCheck %s
package p

var sink int

//go:noinline
func pause() { sink++ }

//go:noinline
func use(n *int) { sink = *n }

// CHECK-LABEL: define {{.*}}@p.dying(
// CHECK:       @p.pause() {{.*}}[ "deopt"(ptr addrspace(1) %first, ptr addrspace(1) %second) ]
// CHECK:       @p.use({{.*}} %first) {{.*}}[ "deopt"(ptr addrspace(1) %second) ]
// CHECK:       @p.use({{.*}} %second) {{.*}}[ "deopt"() ]
func dying(first, second, unused *int) {
	pause()
	use(first)
	use(second)
}

// Only a string's pointer is listed, not its length.
// CHECK-LABEL: define {{.*}}@p.text(
// CHECK:       @p.pause() {{.*}}[ "deopt"(ptr addrspace(1) %s.ptr) ]
func text(s string, n int) (string, int) {
	pause()
	return s, n
}

// Of two pointers, only the one that was chosen is listed.
// CHECK-LABEL: define {{.*}}@p.chosen(
// CHECK:       @p.pause() {{.*}}[ "deopt"(ptr addrspace(1) %{{[^,]*}}) ]
func chosen(first, second *int, flag bool) *int {
	if flag {
		first = second
	}
	pause()
	return first
}

// A pointer into an array is stood for by the array.
// CHECK-LABEL: define {{.*}}@p.interior(
// CHECK:       @p.pause() {{.*}}[ "deopt"(ptr addrspace(1) %array) ]
func interior(array *[8]int, i int) *int {
	element := &array[i&7]
	pause()
	return element
}
