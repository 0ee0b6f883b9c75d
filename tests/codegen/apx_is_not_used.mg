// Preemption does not save the extra registers of APX, so code for a processor that has them does without.
// RUN: %mgo build --cpu=diamondrapids --emit=asm -o - %s | FileCheck %s --implicit-check-not='{{r(1[6-9]|2[0-9]|3[01])|push2|pushp}}'
package p

// CHECK: p.Mix
func Mix(v *[20]int, n int) int {
	a, b, c, d, e, f, g, h, i, j := v[0], v[1], v[2], v[3], v[4], v[5], v[6], v[7], v[8], v[9]
	for range n {
		a, b, c, d, e, f, g, h, i, j = a*j, b^a, c*b, d^c, e*d, f^e, g*f, h^g, i*h, j^i+n
	}
	return a + b + c + d + e + f + g + h + i + j
}
