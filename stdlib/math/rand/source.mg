package rand

// Source gives uniform numbers of 63 bits.
type Source interface {
	Int63() int64
	Seed(seed int64)
}

// Source64 can also give 64 bits at once.
type Source64 interface {
	Source
	Uint64() uint64
}

const longLag, shortLag = 607, 273

// laggedFibonacci is Mitchell and Reeds's generator: each number is the sum of two earlier ones.
type laggedFibonacci struct {
	oldest, recent int
	history        [longLag]uint64 // A ring, filled backwards.
}

// NewSource returns a Source64 whose sequence is the same as Go's for that seed.
func NewSource(seed int64) Source {
	g := new(laggedFibonacci)
	g.Seed(seed)
	return g
}

func (g *laggedFibonacci) Seed(seed int64) {
	// The seed is spread by Park and Miller's generator.
	const modulus = 1<<31 - 1
	x := uint64(seed%modulus+modulus) % modulus
	if x == 0 {
		x = 89482311
	}
	next := func() uint64 {
		x = x * 48271 % modulus
		return x
	}
	for range 20 {
		next()
	}
	for i := range g.history {
		g.history[i] = next()<<40 ^ next()<<20 ^ next() ^ warmState[i]
	}
	g.oldest, g.recent = longLag-shortLag, 0
}

func before(i int) int {
	if i == 0 {
		i = longLag
	}
	return i - 1
}

func (g *laggedFibonacci) Uint64() uint64 {
	g.oldest, g.recent = before(g.oldest), before(g.recent)
	g.history[g.oldest] += g.history[g.recent]
	return g.history[g.oldest]
}

func (g *laggedFibonacci) Int63() int64 { return int64(g.Uint64() &^ (1 << 63)) }
