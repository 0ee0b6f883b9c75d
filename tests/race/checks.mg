// Only accesses that can race are checked, and only with -race.
// RUN: %mgo build -race --emit=llvm --stage=final -o - %s | FileCheck %s
// RUN: %mgo build --emit=llvm --stage=final -o - %s | FileCheck %s --check-prefix=PLAIN --implicit-check-not=mgo_race
// PLAIN: define {{.*}}@p.Repeated(
package p

// CHECK-LABEL: define {{.*}}@p.Local(
// CHECK-NOT:   race check
// CHECK:       ret
func Local(text string, i int) byte {
	p := new([4]byte)
	p[i] = text[0]
	return p[1]
}

// CHECK-LABEL: define {{.*}}@p.Repeated(
// CHECK:       mgo_race_write_3
// CHECK-NOT:   race check
// CHECK:       call swiftcc void %
// CHECK:       mgo_race_read_3
// CHECK-NOT:   race check
// CHECK:       ret
func Repeated(p *int, f func()) int {
	*p = 1
	*p += *p
	f()
	return *p
}

// CHECK-LABEL: define {{.*}}@p.Exempt(
// CHECK-NOT:   race check
// CHECK:       ret
//
//go:norace
func Exempt(p *int) { *p = 1 }
