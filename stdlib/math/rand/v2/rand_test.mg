package rand_test

import (
	"fmt"
	"math/rand/v2"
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
	r := rand.New(rand.NewPCG(1, 2))
	expect(t, "14192431797130687760 61 8 0.92872405 [2 3 4 0 1] -0.11707238034168332 1.2334925132631804", r.Uint64(), r.IntN(100), r.Uint32N(16), r.Float32(), r.Perm(5), r.NormFloat64(), r.ExpFloat64())
	c := rand.NewChaCha8([32]byte{1})
	c.Read(make([]byte, 2001))
	state, _ := c.MarshalBinary()
	var restored rand.ChaCha8
	restored.UnmarshalBinary(state)
	expect(t, "5109195941985918683 5109195941985918683", c.Uint64(), restored.Uint64())
}

func TestSharedSourceVaries(t *testing.T) {
	expect(t, "true 0", rand.Uint64() != rand.Uint64(), rand.N(int8(1)))
}
