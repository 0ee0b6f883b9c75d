package sort_test

import (
	"cmp"
	"math/rand"
	"slices"
	"sort"
	"strconv"
	"testing"
)

type record struct {
	key, place int
	name       string
}

func TestEverySortOnEveryPattern(t *testing.T) {
	random := rand.New(rand.NewSource(1))
	byKey := func(a, b record) int { return a.key - b.key }
	byBoth := func(a, b record) int { return cmp.Or(a.key-b.key, a.place-b.place) }
	for _, n := range []int{0, 1, 12, 13, 21, 65, 130, 3000} {
		for p, pattern := range []func(i int) int{
			func(int) int { return random.Intn(n) }, func(int) int { return random.Intn(3) }, func(i int) int { return i },
			func(i int) int { return -i / 2 }, func(i int) int { return min(i, n-i) }, func(i int) int { return (i + 1) % n },
		} {
			input, keys := make([]record, n), make([]int16, n)
			for i := range input {
				input[i] = record{pattern(i), i, strconv.Itoa(i)}
				keys[i] = int16(input[i].key)
			}
			want := slices.SortedFunc(slices.Values(input), byBoth)
			a, b, c := slices.Clone(input), slices.Clone(input), slices.Clone(input)
			slices.SortStableFunc(a, byKey)
			sort.SliceStable(b, func(i, j int) bool { return b[i].key < b[j].key })
			sort.Slice(c, func(i, j int) bool { return byBoth(c[i], c[j]) < 0 })
			sort.Slice(keys, func(i, j int) bool { return keys[i] < keys[j] })
			if !slices.IsSortedFunc(want, byBoth) || !slices.Equal(a, want) || !slices.Equal(b, want) || !slices.Equal(c, want) ||
				!slices.EqualFunc(keys, want, func(k int16, r record) bool { return int(k) == r.key }) {
				t.Errorf("pattern %d of length %d", p, n)
			}
		}
	}
}

// McIlroy's adversary decides each value as late as it can, so as to make every pivot a bad one.
func TestAdversary(t *testing.T) {
	const n, undecided = 5000, 5000
	values, order := slices.Repeat([]int{undecided}, n), rand.New(rand.NewSource(2)).Perm(n)
	decided, candidate, comparisons := 0, 0, 0
	slices.SortFunc(order, func(a, b int) int {
		if comparisons++; values[a] == undecided && values[b] == undecided {
			if a == candidate {
				values[a] = decided
			} else {
				values[b] = decided
			}
			decided++
		}
		if values[a] == undecided {
			candidate = a
		} else if values[b] == undecided {
			candidate = b
		}
		return values[a] - values[b]
	})
	if comparisons > 4*n*13 || !slices.IsSortedFunc(order, func(a, b int) int { return values[a] - values[b] }) {
		t.Error("not sorted, or with too many comparisons:", comparisons)
	}
}

func TestInconsistentOrderLosesNothing(t *testing.T) {
	random := rand.New(rand.NewSource(3))
	for odds := range 11 {
		s := random.Perm(500)
		sort.Slice(s[1:499], func(int, int) bool { return random.Intn(10) < odds })
		sort.Sort(sort.Reverse(sort.IntSlice(s)))
		if s[0] != 499 || s[499] != 0 || len(slices.Compact(s)) != 500 {
			t.Error("elements changed with odds", odds)
		}
	}
}
