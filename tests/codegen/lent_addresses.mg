// The object of uintptr(p) outlasts a system call without moving to the heap.
// RUN: %mgo build --emit=llvm --stage=optimized -o - %s | FileCheck %s
package p

import (
	"syscall"
	"unsafe"
)

// CHECK-LABEL: define {{.*}}@p.now(
// CHECK-NOT:   @mgo_alloc
// CHECK:       call {{.*}}@{{.*}}yscall
// CHECK:       asm sideeffect "", "r,~{memory}"(ptr addrspace(1) {{.*}}%time
// CHECK:       load i64, ptr addrspace(1) %time
func now() int64 {
	var time syscall.Timespec
	syscall.Syscall(syscall.SYS_CLOCK_GETTIME, 0, uintptr(unsafe.Pointer(&time)), 0)
	return time.Sec
}

//go:uintptrescapes
//go:noinline
func keep(address uintptr) { kept = address }

var kept uintptr

// CHECK-LABEL: define {{.*}}@p.escapes(
// CHECK:       @mgo_alloc
func escapes() {
	var n int
	keep(uintptr(unsafe.Pointer(&n)))
}
