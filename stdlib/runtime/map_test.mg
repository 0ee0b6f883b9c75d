package runtime_test

import (
	"fmt"
	"maps"
	"math"
	"math/rand"
	"runtime"
	"strings"
	"testing"
)

// checkAgainstArray makes random changes to a map and to an array that stands for it.
func checkAgainstArray[K comparable](t *testing.T, keyOf func(int) K) {
	random := rand.New(rand.NewSource(1))
	for _, keys := range []int{3, 9, 17, 100, 3000} {
		m, model, count := map[K]int{}, make([]int, keys), 0
		for step := 1; step <= 20*keys; step++ {
			i := random.Intn(keys)
			if got, ok := m[keyOf(i)]; got != model[i] || ok != (model[i] != 0) || len(m) != count {
				t.Fatalf("%T, step %d: key %d is %d, %v of %d; want %d of %d", m, step, i, got, ok, len(m), model[i], count)
			}
			if model[i] != 0 {
				count--
			}
			if random.Intn(3) == 0 {
				delete(m, keyOf(i))
				model[i] = 0
			} else {
				m[keyOf(i)] += step
				model[i] += step
				count++
			}
		}
		for range m {
			count--
		}
		if count != 0 {
			t.Fatalf("%T: range missed %d entries", m, count)
		}
	}
}

func TestMapsOfEveryKindOfKey(t *testing.T) {
	type mixed struct {
		small int8
		_     int16
		name  string
		boxed any
	}
	checkAgainstArray(t, func(i int) int { return i << 40 })
	checkAgainstArray(t, func(i int) float64 { return float64(i) / 4 })
	checkAgainstArray(t, func(i int) string { return strings.Repeat("x", i%70) + fmt.Sprint(i) })
	checkAgainstArray(t, func(i int) [3]uint8 { return [3]uint8{1, uint8(i), uint8(i >> 8)} })
	checkAgainstArray(t, func(i int) [20]int { return [20]int{19: i} })
	checkAgainstArray(t, func(i int) string { return fmt.Sprint(i) + strings.Repeat("x", 20) })
	checkAgainstArray(t, func(i int) any { return mixed{small: int8(i), name: fmt.Sprint(i / 7), boxed: [1]any{i}} })
}

func TestSlidingWindowReusesDeletedSlots(t *testing.T) {
	const window = 110
	m := map[int]bool{}
	for i := range 50000 {
		m[i] = true
		delete(m, i-window)
		if !m[max(i-window+1, 0)] || m[i-window] || len(m) != min(i+1, window) {
			t.Fatalf("wrong contents after %d", i)
		}
	}
}

func TestRangeSeesChangesMadeWhileTheMapGrows(t *testing.T) {
	for _, size := range []int{2, 8, 14, 500} {
		m, seen := map[int]int{}, map[int]bool{}
		for i := range size {
			m[i] = 0
		}
		first := -1
		for k, v := range m {
			if seen[k] || first >= 0 && k < size && (k%2 == 1 || v != 1) {
				t.Fatalf("size %d: saw %d=%d, which is repeated, deleted or stale", size, k, v)
			}
			if seen[k] = true; first >= 0 {
				continue
			}
			first = k
			for i := range 10 * size {
				m[i] = 1
			}
			for i := 1; i < size; i += 2 {
				delete(m, i)
			}
		}
		for i := 0; i < size; i += 2 {
			if !seen[i] {
				t.Fatalf("size %d: never saw %d", size, i)
			}
		}
	}
}

func TestNaNKeysSurviveGrowthButNotClear(t *testing.T) {
	for _, clearing := range []bool{false, true} {
		m := map[float64]int{math.NaN(): 1, math.NaN(): 1, math.NaN(): 1}
		sum, want := 0, 3
		for _, v := range m {
			sum += v
			for i := range 100 {
				m[float64(i)] = 0
			}
			if clearing {
				clear(m)
				want = 1
			}
		}
		if sum != want {
			t.Errorf("clearing %v: saw %d NaNs, want %d", clearing, sum, want)
		}
	}
}

func TestRangeOrderVaries(t *testing.T) {
	m, firsts := map[int]bool{1: true, 2: true, 3: true}, map[int]bool{}
	for range 1000 {
		for k := range m {
			firsts[k] = true
			break
		}
	}
	if len(firsts) != 3 {
		t.Errorf("only %v ever came first", firsts)
	}
}

// A map of this many entries has split into several tables.
const manyEntries = 60000

func TestRangeSeesEachEntryOnceWhileTablesSplitAndShrink(t *testing.T) {
	for _, shrinking := range []bool{false, true} {
		m, seen := map[int]int{}, make([]int, manyEntries)
		for i := range manyEntries {
			m[i] = 0
		}
		visited := 0
		for k, v := range m {
			if k < manyEntries {
				seen[k]++
				if visited > 100 && (v != 1 || shrinking && k%500 != 0) {
					t.Fatalf("saw %d=%d, which is stale or deleted", k, v)
				}
			}
			if visited++; visited != 100 {
				continue
			}
			for i := range 4 * manyEntries {
				m[i] = 1
			}
			for i := 0; shrinking && i < 4*manyEntries; i++ {
				if i%500 != 0 {
					delete(m, i)
				}
			}
		}
		for k, count := range seen {
			if count > 1 || count == 0 && m[k] == 1 {
				t.Fatalf("shrinking %v: saw %d %d times", shrinking, k, count)
			}
		}
	}
}

func TestClonesAreIndependent(t *testing.T) {
	type large [40]int
	for _, size := range []int{0, 5, 100, manyEntries} {
		m := map[large]large{}
		for i := range size {
			m[large{39: i}] = large{i}
		}
		clone := maps.Clone(m)
		for i := range size + 20 {
			m[large{39: i}] = large{-1}
			if got := clone[large{39: i}]; i < size && got != (large{i}) || len(clone) != max(size, i) {
				t.Fatalf("size %d: entry %d of %d is %d", size, i, len(clone), got[0])
			}
			clone[large{39: i}] = large{}
		}
	}
}

// heapGrowth returns how many more bytes are live after f.
func heapGrowth(f func()) int {
	var before, after runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&before)
	f()
	runtime.GC()
	runtime.ReadMemStats(&after)
	return int(after.HeapAlloc - before.HeapAlloc)
}

func TestMemoryFollowsWhatAMapHolds(t *testing.T) {
	var small [100]map[int][4096]byte
	if grown := heapGrowth(func() {
		for i := range small {
			small[i] = map[int][4096]byte{i: {1}}
		}
	}); grown > 2*len(small)*4096 || small[7][7][0] != 1 {
		t.Errorf("maps of one large value take %d bytes", grown)
	}
	for name, empty := range map[string]func(map[int]int){
		"delete": func(m map[int]int) { maps.DeleteFunc(m, func(int, int) bool { return true }) },
		"clear":  func(m map[int]int) { clear(m); m[0] = 1; clear(m) },
	} {
		m := map[int]int{}
		if grown := heapGrowth(func() {
			for i := range manyEntries {
				m[i] = i
			}
			empty(m)
		}); grown > manyEntries*2 || len(m) != 0 {
			t.Errorf("after %s, %d entries take %d bytes", name, len(m), grown)
		}
	}
}

func TestNoInsertionRebuildsALargeMap(t *testing.T) {
	m := map[int]int{}
	var last, now runtime.MemStats
	runtime.ReadMemStats(&last)
	for i := range 500000 {
		if m[i] = i; i%128 == 0 {
			runtime.ReadMemStats(&now)
			if step := now.TotalAlloc - last.TotalAlloc; step > 5<<20 {
				t.Fatalf("128 insertions near %d allocated %d bytes", i, step)
			}
			last = now
		}
	}
}
