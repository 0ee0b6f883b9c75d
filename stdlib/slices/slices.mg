// Package slices has functions on slices of any type. Those that shorten a slice zero the elements
// that they drop, so that the array keeps nothing alive.
package slices

import (
	"cmp"
	"internal/abi"
	"math/bits"
	"unsafe"
)

// Equal reports whether two slices have equal elements.
func Equal[S ~[]E, E comparable](s1, s2 S) bool {
	return EqualFunc(s1, s2, func(a, b E) bool { return a == b })
}

// EqualFunc is Equal with eq to compare the elements.
func EqualFunc[S1 ~[]E1, S2 ~[]E2, E1, E2 any](s1 S1, s2 S2, eq func(E1, E2) bool) bool {
	if len(s1) != len(s2) {
		return false
	}
	i := 0
	for i < len(s1) && eq(s1[i], s2[i]) {
		i++
	}
	return i == len(s1)
}

// Compare returns -1, 0 or +1 for the order of two slices in a dictionary.
func Compare[S ~[]E, E cmp.Ordered](s1, s2 S) int { return CompareFunc(s1, s2, cmp.Compare[E]) }

// CompareFunc returns the first result of compare that is not zero, or else compares the lengths.
func CompareFunc[S1 ~[]E1, S2 ~[]E2, E1, E2 any](s1 S1, s2 S2, compare func(E1, E2) int) int {
	for i := range min(len(s1), len(s2)) {
		if order := compare(s1[i], s2[i]); order != 0 {
			return order
		}
	}
	return cmp.Compare(len(s1), len(s2))
}

// Index returns the index of the first v in s, or -1.
func Index[S ~[]E, E comparable](s S, v E) int {
	for i := range s {
		if s[i] == v {
			return i
		}
	}
	return -1
}

// IndexFunc returns the index of the first element that satisfies f, or -1.
func IndexFunc[S ~[]E, E any](s S, f func(E) bool) int {
	for i := range s {
		if f(s[i]) {
			return i
		}
	}
	return -1
}

// Contains reports whether v is in s.
func Contains[S ~[]E, E comparable](s S, v E) bool { return Index(s, v) >= 0 }

// ContainsFunc reports whether an element satisfies f.
func ContainsFunc[S ~[]E, E any](s S, f func(E) bool) bool { return IndexFunc(s, f) >= 0 }

// Insert puts v before s[i].
func Insert[S ~[]E, E any](s S, i int, v ...E) S {
	_ = s[i:]
	return Replace(s, i, i, v...)
}

// Replace puts v in place of s[i:j].
func Replace[S ~[]E, E any](s S, i, j int, v ...E) S {
	_ = s[i:j]
	tail := s[j:]
	length := i + len(v) + len(tail)
	if length <= len(s) {
		copy(s[i:], v)
		copy(s[i+len(v):], tail)
		return shorten(s, length)
	}
	var result S
	if length > cap(s) {
		result = append(s[:i], make(S, length-i)...)
	} else if result = s[:length]; overlap(v, result[j:]) {
		v = Clone(v) // Moving the tail would change it.
	}
	copy(result[i+len(v):], tail)
	copy(result[i:], v)
	return result
}

// overlap reports whether two slices that are not empty share memory.
func overlap[E any](a, b []E) bool {
	size := unsafe.Sizeof(a[0])
	startA := uintptr(abi.NoEscape(unsafe.Pointer(&a[0])))
	startB := uintptr(abi.NoEscape(unsafe.Pointer(&b[0])))
	return startA < startB+uintptr(len(b))*size && startB < startA+uintptr(len(a))*size
}

func shorten[S ~[]E, E any](s S, length int) S {
	clear(s[length:])
	return s[:length]
}

// Delete removes s[i:j].
func Delete[S ~[]E, E any](s S, i, j int) S {
	_ = s[i:j:len(s)]
	return shorten(s, i+copy(s[i:], s[j:]))
}

// DeleteFunc removes the elements that satisfy del.
func DeleteFunc[S ~[]E, E any](s S, del func(E) bool) S {
	kept := 0
	for i := range s {
		if !del(s[i]) {
			if kept != i {
				s[kept] = s[i]
			}
			kept++
		}
	}
	return shorten(s, kept)
}

// Compact keeps only the first of each run of equal elements.
func Compact[S ~[]E, E comparable](s S) S {
	return CompactFunc(s, func(a, b E) bool { return a == b })
}

// CompactFunc is Compact with eq to compare each element with the one before it.
func CompactFunc[S ~[]E, E any](s S, eq func(E, E) bool) S {
	kept := min(len(s), 1)
	for i := 1; i < len(s); i++ {
		if !eq(s[i], s[i-1]) {
			if kept != i {
				s[kept] = s[i]
			}
			kept++
		}
	}
	return shorten(s, kept)
}

// Clone returns a shallow copy of s, which is nil if s is.
func Clone[S ~[]E, E any](s S) S {
	if s == nil {
		return nil
	}
	return append(S{}, s...)
}

// Grow makes room to append n elements without allocating. It panics if n is negative.
func Grow[S ~[]E, E any](s S, n int) S {
	if n < 0 {
		panic("cannot be negative")
	}
	if spare := cap(s) - len(s); n > spare {
		return append(s[:cap(s)], make(S, n-spare)...)[:len(s)]
	}
	return s
}

// Clip drops the spare capacity of s.
func Clip[S ~[]E, E any](s S) S { return s[:len(s):len(s)] }

// Reverse reverses s in place.
func Reverse[S ~[]E, E any](s S) {
	for i := range len(s) / 2 {
		s[i], s[len(s)-1-i] = s[len(s)-1-i], s[i]
	}
}

// Concat returns a new slice of all the elements, or nil if there are none.
func Concat[S ~[]E, E any](slices ...S) S {
	total := 0
	for _, s := range slices {
		if total += len(s); total < 0 {
			panic("len out of range")
		}
	}
	all := Grow(S(nil), total)
	for _, s := range slices {
		all = append(all, s...)
	}
	return all
}

// Repeat returns a new slice of count copies of x. It panics if count is negative.
func Repeat[S ~[]E, E any](x S, count int) S {
	if count < 0 {
		panic("cannot be negative")
	}
	hi, total := bits.Mul(uint(len(x)), uint(count))
	if hi != 0 || int(total) < 0 {
		panic("the result of (len(x) * count) overflows")
	}
	result := make(S, total)
	for filled := copy(result, x); filled < len(result); {
		filled += copy(result[filled:], result[:filled])
	}
	return result
}
