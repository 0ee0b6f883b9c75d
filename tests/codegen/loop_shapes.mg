// RUN: %mgo build --emit=llvm --stage=final -o - %s | FileCheck %s
package p

// The cases dispatch the next instruction themselves.
// CHECK-LABEL:   define {{.*}}.interpret(
// CHECK-COUNT-5: switch i8
func interpret(code []byte) (x int) {
	for _, op := range code {
		switch op {
		case 0:
			x++
		case 1:
			x *= 3
		case 2:
			x >>= 1
		case 3:
			x ^= 99
		case 4:
			x = -x
		case 5:
			x %= 7
		}
	}
	return x
}
