package sorting

// Stable sorts the first n elements of s, and keeps equal ones in order. A Sequence can only swap,
// and merging in place costs a further factor of log n, so it merges indexes and then moves each
// element once.
func Stable[S Sequence](s S, n int) {
	const shortLimit = 20
	if n <= shortLimit {
		insertionSort(s, 0, n, n*n)
		return
	}
	if insertionSort(s, 0, n, 0) {
		return
	}
	indexes := make([]int, n+n/2)
	order := indexes[:n]
	for i := range order {
		order[i] = i
	}
	mergesort(s, order, indexes[n:])
	for start := range order {
		at := start
		for order[at] != start {
			from := order[at]
			s.Swap(at, from)
			order[at], at = at, from
		}
		order[at] = at
	}
}

// mergesort sorts the indexes in order by their elements, with a spare of half that length.
func mergesort[S Sequence](s S, order, spare []int) {
	if len(order) <= 6 {
		for next := 1; next < len(order); next++ {
			for i := next; i > 0 && s.Less(order[i], order[i-1]); i-- {
				order[i], order[i-1] = order[i-1], order[i]
			}
		}
		return
	}
	half := len(order) / 2
	mergesort(s, order[:half], spare)
	mergesort(s, order[half:], spare)
	if !s.Less(order[half], order[half-1]) {
		return
	}
	left := spare[:copy(spare, order[:half])]
	l, r, out := 0, half, 0
	for ; l < len(left) && r < len(order); out++ {
		a, b := left[l], order[r]
		takeRight := count(s.Less(b, a))
		order[out] = a + (b-a)*takeRight
		l += 1 - takeRight
		r += takeRight
	}
	copy(order[out:], left[l:])
}
