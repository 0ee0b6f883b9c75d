// The object stack aligns a variable only to a word, so no access to one may count on more, masked or not.
// RUN: %mgo build --cpu=x86-64-v3 --emit=llvm --stage=final -o - %s \
// RUN:   | FileCheck %s --implicit-check-not='{{(call|load|store) .*align (16|32|64)}}'
package p

//go:noinline
func use(p []int32) int32 { p[0]++; return p[len(p)-1] }

// CHECK: call void @llvm.masked.store
func filter(src *[68]int32, k int32) int32 {
	var a [68]int32
	a[0], a[1], a[2], a[3] = src[0]+k, src[1]+k, src[2]+k, src[3]+k
	use(a[:])
	for i := range a {
		if src[i] > k {
			a[i] = src[i] + k
		}
	}
	return use(a[:])
}
