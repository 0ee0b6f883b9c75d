package slices

import (
	"cmp"
	"internal/sorting"
	"unsafe"
)

// array is a slice without bounds checks, which package sorting makes needless.
type array[E any] struct{ first *E }

func (a array[E]) at(i int) *E {
	return (*E)(unsafe.Add(unsafe.Pointer(a.first), uintptr(i)*unsafe.Sizeof(*a.first)))
}

//mgo:inline
func (a array[E]) Swap(i, j int) { *a.at(i), *a.at(j) = *a.at(j), *a.at(i) }

type byValue[E cmp.Ordered] struct{ array[E] }

func (s byValue[E]) Less(i, j int) bool { return cmp.Less(*s.at(i), *s.at(j)) }

type byFunc[E any] struct {
	array[E]
	compare func(a, b E) int
}

//mgo:inline
func (s byFunc[E]) Less(i, j int) bool { return s.compare(*s.at(i), *s.at(j)) < 0 }

// Sort sorts x in ascending order, with NaNs first.
func Sort[S ~[]E, E cmp.Ordered](x S) {
	sorting.Unstable(byValue[E]{array[E]{unsafe.SliceData([]E(x))}}, len(x))
}

// SortFunc sorts x by cmp, which returns a negative number if a comes before b. Equal elements
// may change places.
func SortFunc[S ~[]E, E any](x S, cmp func(a, b E) int) {
	sorting.Unstable(byFunc[E]{array[E]{unsafe.SliceData([]E(x))}, cmp}, len(x))
}

// SortStableFunc is SortFunc that keeps equal elements in order.
func SortStableFunc[S ~[]E, E any](x S, cmp func(a, b E) int) {
	sorting.Stable(byFunc[E]{array[E]{unsafe.SliceData([]E(x))}, cmp}, len(x))
}

// IsSorted reports whether x is in ascending order.
func IsSorted[S ~[]E, E cmp.Ordered](x S) bool { return IsSortedFunc(x, cmp.Compare[E]) }

// IsSortedFunc reports whether x is in the order of cmp.
func IsSortedFunc[S ~[]E, E any](x S, cmp func(a, b E) int) bool {
	for i := 1; i < len(x); i++ {
		if cmp(x[i], x[i-1]) < 0 {
			return false
		}
	}
	return true
}

func needElements(n int, function string) {
	if n == 0 {
		panic("slices." + function + ": empty list")
	}
}

// Min returns the least element, or NaN if there is one. It panics if x is empty.
func Min[S ~[]E, E cmp.Ordered](x S) E {
	needElements(len(x), "Min")
	least := x[0]
	for _, e := range x[1:] {
		least = min(least, e)
	}
	return least
}

// Max returns the greatest element, or NaN if there is one. It panics if x is empty.
func Max[S ~[]E, E cmp.Ordered](x S) E {
	needElements(len(x), "Max")
	greatest := x[0]
	for _, e := range x[1:] {
		greatest = max(greatest, e)
	}
	return greatest
}

// MinFunc returns the first of the least elements by cmp. It panics if x is empty.
func MinFunc[S ~[]E, E any](x S, cmp func(a, b E) int) E {
	needElements(len(x), "MinFunc")
	least := x[0]
	for _, e := range x[1:] {
		if cmp(e, least) < 0 {
			least = e
		}
	}
	return least
}

// MaxFunc returns the first of the greatest elements by cmp. It panics if x is empty.
func MaxFunc[S ~[]E, E any](x S, cmp func(a, b E) int) E {
	needElements(len(x), "MaxFunc")
	greatest := x[0]
	for _, e := range x[1:] {
		if cmp(e, greatest) > 0 {
			greatest = e
		}
	}
	return greatest
}

// BinarySearch returns the first place in sorted x where target is or could go, and whether it is there.
func BinarySearch[S ~[]E, E cmp.Ordered](x S, target E) (int, bool) {
	if len(x) == 0 {
		return 0, false
	}
	// The answer is in [at, at+span]. The trip count is fixed, so the choice becomes a conditional move.
	elements, at := array[E]{unsafe.SliceData([]E(x))}, 0
	for span := len(x); span > 1; span -= span >> 1 {
		if probe := at + span>>1; cmp.Less(*elements.at(probe), target) {
			at = probe
		}
	}
	if cmp.Less(x[at], target) {
		at++
	}
	return at, at < len(x) && !cmp.Less(target, x[at])
}

// BinarySearchFunc is BinarySearch in the order of cmp, which is given an element and the target.
func BinarySearchFunc[S ~[]E, E, T any](x S, target T, cmp func(E, T) int) (int, bool) {
	lo, hi := 0, len(x)
	for lo < hi {
		if mid := lo + (hi-lo)>>1; cmp(x[mid], target) < 0 {
			lo = mid + 1
		} else {
			hi = mid
		}
	}
	return lo, lo < len(x) && cmp(x[lo], target) == 0
}
