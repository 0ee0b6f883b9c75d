// Pointers that the vectoriser would store under a mask get their barriers.
// RUN: %mgo build --cpu=x86-64-v3 --emit=llvm --stage=optimized -o - %s | FileCheck %s --check-prefix=VECTOR
// RUN: %mgo build --cpu=x86-64-v3 --emit=llvm --stage=final -o - %s | FileCheck %s
// RUN: %mgo build --cpu=x86-64-v4 --emit=llvm --stage=final -o - %s | FileCheck %s
package p

// VECTOR:      call void @llvm.masked.store
// CHECK-LABEL: define {{.*}}@p.erase(
// CHECK-NOT:   call void @llvm.masked.s
// CHECK:       mgo_write_barrier
// CHECK-NOT:   call void @llvm.masked.s
func erase(pointers []*int, dead []int) {
	dead = dead[:len(pointers)]
	for i := range pointers {
		if dead[i] != 0 {
			pointers[i] = nil
		}
	}
}
