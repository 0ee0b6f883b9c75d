// Package sort sorts and searches slices and other collections.
package sort

import (
	"cmp"
	"internal/sorting"
	"slices"
)

// Interface is a collection that can be sorted.
type Interface interface {
	// Len returns the number of elements.
	Len() int
	// Less reports whether element i must come before element j.
	Less(i, j int) bool
	// Swap exchanges two elements.
	Swap(i, j int)
}

// Sort sorts data. Equal elements may change places.
func Sort(data Interface) { sorting.Unstable(data, data.Len()) }

// Stable sorts data, and keeps equal elements in order.
func Stable(data Interface) { sorting.Stable(data, data.Len()) }

// IsSorted reports whether data is sorted.
func IsSorted(data Interface) bool { return inOrder(data.Len(), data.Less) }

func inOrder(n int, less func(i, j int) bool) bool {
	for i := 1; i < n; i++ {
		if less(i, i-1) {
			return false
		}
	}
	return true
}

type reverse struct{ Interface }

func (r reverse) Less(i, j int) bool { return r.Interface.Less(j, i) }

// Reverse returns data with the opposite order.
func Reverse(data Interface) Interface { return &reverse{data} }

// Search returns the least index in [0, n) that satisfies f, or n. Once f is true it must stay true.
//
//mgo:inline
func Search(n int, f func(int) bool) int {
	lo, hi := 0, n
	for lo < hi {
		if mid := lo + (hi-lo)>>1; f(mid) {
			hi = mid
		} else {
			lo = mid + 1
		}
	}
	return lo
}

// Find returns the least index in [0, n) at which cmp is not positive, or n, and whether it is zero there.
func Find(n int, cmp func(int) int) (i int, found bool) {
	i = Search(n, func(i int) bool { return cmp(i) <= 0 })
	return i, i < n && cmp(i) == 0
}

// Ints sorts x in ascending order.
func Ints(x []int) { slices.Sort(x) }

// IntsAreSorted reports whether x is in ascending order.
func IntsAreSorted(x []int) bool { return slices.IsSorted(x) }

// SearchInts returns the first place in sorted a where x is or could go.
func SearchInts(a []int, x int) int {
	return Search(len(a), func(i int) bool { return a[i] >= x })
}

// IntSlice implements Interface, in ascending order.
type IntSlice []int

func (x IntSlice) Len() int           { return len(x) }
func (x IntSlice) Less(i, j int) bool { return cmp.Less(x[i], x[j]) }
func (x IntSlice) Swap(i, j int)      { x[i], x[j] = x[j], x[i] }

// Sort calls Ints.
func (x IntSlice) Sort() { Ints(x) }

// Search calls SearchInts.
func (x IntSlice) Search(target int) int { return SearchInts(x, target) }

// Float64s sorts x in ascending order.
func Float64s(x []float64) { slices.Sort(x) }

// Float64sAreSorted reports whether x is in ascending order.
func Float64sAreSorted(x []float64) bool { return slices.IsSorted(x) }

// SearchFloat64s returns the first place in sorted a where x is or could go.
func SearchFloat64s(a []float64, x float64) int {
	return Search(len(a), func(i int) bool { return a[i] >= x })
}

// Float64Slice implements Interface, in ascending order.
type Float64Slice []float64

func (x Float64Slice) Len() int           { return len(x) }
func (x Float64Slice) Less(i, j int) bool { return cmp.Less(x[i], x[j]) }
func (x Float64Slice) Swap(i, j int)      { x[i], x[j] = x[j], x[i] }

// Sort calls Float64s.
func (x Float64Slice) Sort() { Float64s(x) }

// Search calls SearchFloat64s.
func (x Float64Slice) Search(target float64) int { return SearchFloat64s(x, target) }

// Strings sorts x in ascending order.
func Strings(x []string) { slices.Sort(x) }

// StringsAreSorted reports whether x is in ascending order.
func StringsAreSorted(x []string) bool { return slices.IsSorted(x) }

// SearchStrings returns the first place in sorted a where x is or could go.
func SearchStrings(a []string, x string) int {
	return Search(len(a), func(i int) bool { return a[i] >= x })
}

// StringSlice implements Interface, in ascending order.
type StringSlice []string

func (x StringSlice) Len() int           { return len(x) }
func (x StringSlice) Less(i, j int) bool { return cmp.Less(x[i], x[j]) }
func (x StringSlice) Swap(i, j int)      { x[i], x[j] = x[j], x[i] }

// Sort calls Strings.
func (x StringSlice) Sort() { Strings(x) }

// Search calls SearchStrings.
func (x StringSlice) Search(target string) int { return SearchStrings(x, target) }
