// Package sorting holds the algorithms behind packages sort and slices. They are generic over the
// sequence, so each use gets a copy with its own comparison and swap inlined.
//
// Whatever Less answers, they finish and pass only indexes in [0, n), so a sequence need not check
// its bounds.
package sorting

import "math/bits"

// Sequence is something to sort.
type Sequence interface {
	Less(i, j int) bool
	Swap(i, j int)
}

const (
	// Up to this length insertion sort is used. Go's limit is the same, so short sequences keep
	// their equal elements in order here as they do there.
	insertionLimit = 12
	blockSize      = 64
)

// Unstable sorts the first n elements of s in O(n log n) time. It is Orson Peters's
// pattern-defeating quicksort, with the branch-free partition of Edelkamp and Weiß's BlockQuicksort.
func Unstable[S Sequence](s S, n int) {
	if n > insertionLimit && s.Less(1, 0) && descends(s, n) {
		for i, j := 0, n-1; i < j; i, j = i+1, j-1 {
			s.Swap(i, j)
		}
		return
	}
	quicksort(s, 0, n, bits.Len(uint(n)))
}

// descends reports whether no element is less than the next.
func descends[S Sequence](s S, n int) bool {
	i := 2
	for i < n && !s.Less(i-1, i) {
		i++
	}
	return i == n
}

// quicksort sorts [lo, hi), given that nothing in it is less than the element at lo-1. After so many
// lopsided partitions as patience says, it gives up for heapsort.
func quicksort[S Sequence](s S, lo, hi, patience int) {
	for hi-lo > insertionLimit {
		if patience == 0 {
			heapsort(s, lo, hi)
			return
		}
		pivot, looksSorted := choosePivot(s, lo, hi)
		if looksSorted && insertionSort(s, lo, hi, 4) {
			return
		}
		s.Swap(lo, pivot)
		if lo > 0 && !s.Less(lo-1, lo) {
			// The pivot is the least value here, so all its equals can be put in place at once.
			rest := gatherEquals(s, lo, hi)
			if rest-lo < (hi-lo)/8 {
				patience--
			}
			lo = rest
			continue
		}
		mid := partition(s, lo, hi)
		if min(mid-lo, hi-mid) < (hi-lo)/8 {
			patience--
			scatter(s, lo, mid)
			scatter(s, mid+1, hi)
		}
		// Recurring on the shorter side keeps the depth logarithmic.
		if mid-lo < hi-mid {
			quicksort(s, lo, mid, patience)
			lo = mid + 1
		} else {
			quicksort(s, mid+1, hi, patience)
			hi = mid
		}
	}
	insertionSort(s, lo, hi, insertionLimit*insertionLimit)
}

// insertionSort stably sorts [lo, hi), unless it has to give up after more than budget swaps.
func insertionSort[S Sequence](s S, lo, hi, budget int) (done bool) {
	for next := lo + 1; next < hi; next++ {
		if budget < 0 {
			return false
		}
		for i := next; i > lo && s.Less(i, i-1); i-- {
			s.Swap(i, i-1)
			budget--
		}
	}
	return true
}

// choosePivot returns a median of three samples, or of nine, and whether the samples were in order.
func choosePivot[S Sequence](s S, lo, hi int) (pivot int, inOrder bool) {
	step := (hi - lo) / 4
	a, b, c := lo+step, lo+2*step, lo+3*step
	if hi-lo < 64 {
		pivot, _ = median(s, a, b, c)
		return pivot, false
	}
	step /= 3
	a, orderA := median(s, a-step, a, a+step)
	b, orderB := median(s, b-step, b, b+step)
	c, orderC := median(s, c-step, c, c+step)
	pivot, inOrder = median(s, a, b, c)
	return pivot, inOrder && orderA && orderB && orderC
}

func median[S Sequence](s S, a, b, c int) (middle int, inOrder bool) {
	first, second := s.Less(b, a), s.Less(c, b)
	switch {
	case first == second:
		return b, !first
	case first == s.Less(c, a):
		return c, false
	}
	return a, false
}

// partition moves the elements less than the pivot, which is at lo, before it, and returns its place.
//
// A comparison's result is as good as random, so a branch on it would be mispredicted half the time.
// Instead each side notes the misplaced elements of a whole block, and then they are swapped in pairs.
func partition[S Sequence](s S, lo, hi int) int {
	var leftNotes, rightNotes [blockSize]uint8 // Distances from leftBase upwards and rightBase downwards.
	var leftBase, leftAt, leftEnd, rightBase, rightAt, rightEnd int
	left, right := lo+1, hi // What lies between is yet to be compared.
	for left < right {
		if leftAt == leftEnd {
			size := right - left
			if rightAt == rightEnd {
				size /= 2
			}
			leftBase, leftAt, leftEnd = left, 0, 0
			for i := range min(size, blockSize) {
				leftNotes[leftEnd&(blockSize-1)] = uint8(i)
				leftEnd += count(!s.Less(left, lo))
				left++
			}
		}
		if rightAt == rightEnd {
			rightBase, rightAt, rightEnd = right-1, 0, 0
			for i := range min(right-left, blockSize) {
				right--
				rightNotes[rightEnd&(blockSize-1)] = uint8(i)
				rightEnd += count(s.Less(right, lo))
			}
		}
		for ; leftAt < leftEnd && rightAt < rightEnd; leftAt, rightAt = leftAt+1, rightAt+1 {
			s.Swap(leftBase+int(leftNotes[leftAt&(blockSize-1)]), rightBase-int(rightNotes[rightAt&(blockSize-1)]))
		}
	}
	// One side may have notes left. Those elements go to its edge, which moves past them.
	for ; leftEnd > leftAt; leftEnd-- {
		left--
		s.Swap(leftBase+int(leftNotes[leftEnd-1]), left)
	}
	for ; rightEnd > rightAt; rightEnd-- {
		s.Swap(rightBase-int(rightNotes[rightEnd-1]), left)
		left++
	}
	s.Swap(lo, left-1)
	return left - 1
}

func count(b bool) int {
	if b {
		return 1
	}
	return 0
}

// gatherEquals brings the equals of the least element, which is at lo, to the front, and returns
// where they end.
func gatherEquals[S Sequence](s S, lo, hi int) int {
	end := lo + 1
	for i := end; i < hi; i++ {
		if !s.Less(lo, i) {
			if i != end {
				s.Swap(i, end)
			}
			end++
		}
	}
	return end
}

// scatter changes what choosePivot will sample, to break up a pattern that gave a bad pivot.
func scatter[S Sequence](s S, lo, hi int) {
	n := hi - lo
	if n <= insertionLimit {
		return
	}
	random := uint64(n)
	for quarter := 1; quarter < 4; quarter++ {
		random = random*0x9E3779B97F4A7C15 + 1
		other, _ := bits.Mul64(random, uint64(n))
		s.Swap(lo+n/4*quarter, lo+int(other))
	}
}

func heapsort[S Sequence](s S, lo, hi int) {
	// The steps from size upwards build the heap, and those below take its greatest element out.
	size := hi - lo
	for step := size + size/2 - 1; step > 0; step-- {
		node, end := step-size, size
		if step < size {
			s.Swap(lo, lo+step)
			node, end = 0, step
		}
		for child := 2*node + 1; child < end; node, child = child, 2*child+1 {
			if child+1 < end && s.Less(lo+child, lo+child+1) {
				child++
			}
			if !s.Less(lo+node, lo+child) {
				break
			}
			s.Swap(lo+node, lo+child)
		}
	}
}
