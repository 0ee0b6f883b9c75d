// Checks that never fail do not stand in the optimiser's way.
// RUN: %mgo build --emit=llvm --stage=final -o - %s | FileCheck %s
package p

import "unsafe"

func word(s []byte) uint64 {
	return uint64(s[0]) | uint64(s[1])<<8 | uint64(s[2])<<16 | uint64(s[3])<<24 |
		uint64(s[4])<<32 | uint64(s[5])<<40 | uint64(s[6])<<48 | uint64(s[7])<<56
}

// CHECK-LABEL: define {{.*}}@p.sum(
// CHECK-NOT:   call {{.*}}@p.word(
// CHECK:       {{^}}}
func sum(s []byte) uint64 { return word(s) + word(s[8:]) }

// CHECK-LABEL: define {{.*}}@p.computed(
// CHECK-NOT:   panicNil
// CHECK:       {{^}}}
func computed(p unsafe.Pointer, i int) int { return *(*int)(unsafe.Add(p, i)) }

// CHECK-LABEL: define {{.*}}@p.failing(
// CHECK:       br i1 {{.*}}, !prof
// CHECK:       {{^}}}
func failing(try func() error, report func(error)) {
	if err := try(); err != nil {
		report(err)
	}
}
