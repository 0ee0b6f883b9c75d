package slices_test

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
	"testing"
)

// expect compares the printed form of some results.
func expect(t *testing.T, want string, got ...any) {
	t.Helper()
	if text := strings.TrimSuffix(fmt.Sprintln(got...), "\n"); text != want {
		t.Errorf("got %s, want %s", text, want)
	}
}

func TestEditing(t *testing.T) {
	s := append(make([]int, 0, 9), 0, 1, 2, 3)
	expect(t, "[0 2 3 1 2 3]", slices.Insert(s, 1, s[2:]...))
	expect(t, "[0 9 1] [0 9 1 0]", slices.Replace(s, 1, 3, 9), s)
	expect(t, "[0 1 0] [0 1 0 0]", slices.Delete(s, 1, 2), s)
	expect(t, "[0 1 0] [1 1 1] true", slices.Compact([]int{0, 0, 1, 1, 0}), slices.Repeat([]int{1}, 3), slices.Concat[[]int]() == nil)
	expect(t, "[[1 2] [3]] -1 3", slices.Collect(slices.Chunk([]int{1, 2, 3}, 2)), slices.Compare([]int{1}, []int{1, 0}), slices.Max([]int{1, 3, 2}))
}

func TestOrder(t *testing.T) {
	floats := []float64{2, math.NaN(), math.Inf(-1)}
	slices.Sort(floats)
	expect(t, "[NaN -Inf 2] -1 b", floats, cmp.Compare(math.NaN(), 0), cmp.Or("", "b", "c"))
	evens := []int{0, 2, 2, 2, 4, 6, 8}
	for n := range len(evens) + 1 {
		for target := -1; target < 10; target++ {
			want := slices.IndexFunc(append(evens[:n:n], 99), func(e int) bool { return e >= target })
			if at, found := slices.BinarySearch(evens[:n], target); at != want || found != slices.Contains(evens[:n], target) {
				t.Errorf("%d in %v: %d, %v", target, evens[:n], at, found)
			}
		}
	}
}

func TestMaps(t *testing.T) {
	m := maps.Collect(slices.All([]string{"a", "b", "c"}))
	clone := maps.Clone(m)
	maps.DeleteFunc(clone, func(key int, _ string) bool { return key == 1 })
	expect(t, "[0 2] [a b c] false", slices.Sorted(maps.Keys(clone)), slices.Sorted(maps.Values(m)), maps.Equal(m, clone))
}
