// A racy read of a word sees one whole write, so no word is read or written in parts.
// RUN: %mgo build --emit=asm -o - %s | FileCheck %s
package p

import "unsafe"

func cast[To, From any](x From) To { return *(*To)(unsafe.Pointer(&x)) }

// CHECK-LABEL: {{^}}p.join:
// CHECK-NOT:   4(%rdi)
// CHECK:       movq %r{{.*}}, (%rdi)
func join(p *uint64, f float32, n uint32) { *p = uint64(cast[uint32](f+1)) | uint64(n)<<32 }

// CHECK-LABEL: {{^}}p.halves:
// CHECK-NOT:   4(%rdi)
// CHECK:       retq
func halves(p *uint64) (float32, float32) {
	word := *p
	return cast[float32](uint32(word)), cast[float32](uint32(word >> 32))
}

// CHECK-LABEL: {{^}}p.setBit:
// CHECK:       orq $256, (%rdi)
func setBit(p *uint64) { *p |= 256 }
