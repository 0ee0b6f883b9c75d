// Lowering leaves plain variables, the optimiser removes them, and only the final IR knows of the collector.
// RUN: %mgo build --emit=llvm -o - %s | FileCheck %s --check-prefixes=CHECK,LOWERED --implicit-check-not=deopt
// RUN: %mgo build --emit=llvm --stage=optimized -o - %s | FileCheck %s --check-prefixes=CHECK,OPTIMIZED --implicit-check-not=deopt --implicit-check-not=' alloca '
// RUN: %mgo build --emit=llvm --stage=final -o - %s | FileCheck %s --check-prefixes=CHECK,FINAL
// RUN: %mgo build --emit=asm -o - %s | FileCheck %s --check-prefix=ASM
package p

// CHECK-LABEL: define {{.*}}@p.keep(
// LOWERED:     %slot.var = alloca
// OPTIMIZED:   store ptr addrspace(1) %value, ptr addrspace(1) %slot
// FINAL:       "deopt"(
// FINAL:       mgo_write_barrier
// ASM-LABEL:   p.keep:
// ASM:         cmpb $0, mgo_marking(%rip)
func keep(slot **int, value *int, before func()) {
	before()
	*slot = value
}
