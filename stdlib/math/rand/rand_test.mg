package rand_test

import (
	"fmt"
	"math/rand"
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

func TestSequencesAreGos(t *testing.T) {
	r := rand.New(rand.NewSource(42))
	expect(t, "3440579354231278675 87 567272164598 0.20881870305465913 [3 1 0 4 2] -0.834259977430416 3.4833834594452235", r.Int63(), r.Intn(100), r.Int63n(1<<40+1), r.Float64(), r.Perm(5), r.NormFloat64(), r.ExpFloat64())
	letters := []byte("abcdefgh")
	r.Shuffle(len(letters), func(i, j int) { letters[i], letters[j] = letters[j], letters[i] })
	var sum float64
	for range 5000 {
		sum += r.NormFloat64() + r.ExpFloat64()
	}
	expect(t, "feghdacb 5132.0425 8", string(letters), float32(sum), rand.NewZipf(r, 1.1, 1, 1000).Uint64())
}
