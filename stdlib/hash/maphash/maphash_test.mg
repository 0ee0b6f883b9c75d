package maphash_test

import (
	"hash/maphash"
	"math"
	"strings"
	"testing"
)

func TestEveryByteAndTheLengthCount(t *testing.T) {
	seed, seen := maphash.MakeSeed(), map[uint64]bool{}
	for length := range 150 {
		for changed := -1; changed < length; changed++ {
			data := make([]byte, length)
			if changed >= 0 {
				data[changed] = 1
			}
			sum := maphash.Bytes(seed, data)
			if seen[sum] {
				t.Fatalf("length %d with byte %d set collides", length, changed)
			}
			seen[sum] = true
		}
	}
}

func TestHowWritesAreSplitDoesNotCount(t *testing.T) {
	text := strings.Repeat("0123456789abcdef", 16)
	var h maphash.Hash
	for split := range len(text) {
		h.Reset()
		h.WriteString(text[:split])
		h.WriteByte(text[split])
		h.Write([]byte(text[split+1:]))
		if h.Sum64() != maphash.String(h.Seed(), text) {
			t.Fatalf("splitting at %d changed the hash", split)
		}
	}
}

func TestEqualValuesHashAlike(t *testing.T) {
	seed := maphash.MakeSeed()
	zero := maphash.Comparable[any](seed, 0.0)
	if zero != maphash.Comparable[any](seed, math.Copysign(0, -1)) || zero == maphash.Comparable[any](seed, 1.0) {
		t.Error("hashes do not follow ==")
	}
}
