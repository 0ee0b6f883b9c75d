// Package rand gives pseudo-random numbers, in the same sequences as Go's. They are not fit for secrets.
package rand

import "internal/random"

// Rand draws numbers from a Source. It is for one goroutine at a time.
type Rand struct {
	source Source
	wide   Source64 // The same, if it is one.
	spare  uint64   // Bytes left over from Read, below a leading 1.
}

// New returns a Rand that draws from src.
func New(src Source) *Rand {
	wide, _ := src.(Source64)
	return &Rand{source: src, wide: wide}
}

// Seed restarts the source.
func (r *Rand) Seed(seed int64) {
	r.source.Seed(seed)
	r.spare = 0
}

// Int63 returns 63 random bits.
func (r *Rand) Int63() int64 {
	if usual, ok := r.source.(*laggedFibonacci); ok {
		return usual.Int63()
	}
	return r.source.Int63()
}

// Int31 returns 31 random bits.
func (r *Rand) Int31() int32 { return int32(r.Int63() >> 32) }

// Int returns an int that is not negative.
func (r *Rand) Int() int { return int(r.Int63()) }

// Uint32 returns 32 random bits.
func (r *Rand) Uint32() uint32 { return uint32(r.Int63() >> 31) }

// Uint64 returns 64 random bits.
func (r *Rand) Uint64() uint64 {
	if r.wide != nil {
		return r.wide.Uint64()
	}
	return uint64(r.Uint32()) | uint64(r.Uint32())<<32
}

// Int63n returns a number in [0, n). It panics unless n is positive.
func (r *Rand) Int63n(n int64) int64 {
	needPositive(n > 0, "Int63n")
	for {
		// The last run of n values is incomplete, and would favour small results.
		draw := uint64(r.Int63())
		if rest := draw % uint64(n); draw-rest+uint64(n) <= 1<<63 {
			return int64(rest)
		}
	}
}

// Int31n returns a number in [0, n). It panics unless n is positive.
func (r *Rand) Int31n(n int32) int32 {
	needPositive(n > 0, "Int31n")
	for {
		draw := uint32(r.Int31())
		if rest := draw % uint32(n); draw-rest+uint32(n) <= 1<<31 {
			return int32(rest)
		}
	}
}

// Intn returns a number in [0, n). It panics unless n is positive.
func (r *Rand) Intn(n int) int {
	if needPositive(n > 0, "Intn"); n < 1<<31 {
		return int(r.Int31n(int32(n)))
	}
	return int(r.Int63n(int64(n)))
}

// Float64 returns a number in [0, 1).
func (r *Rand) Float64() float64 {
	for {
		if f := float64(r.Int63()) * 0x1p-63; f < 1 {
			return f
		}
	}
}

// Float32 returns a number in [0, 1).
func (r *Rand) Float32() float32 {
	for {
		if f := float32(r.Float64()); f < 1 {
			return f
		}
	}
}

// NormFloat64 returns a normally distributed number, with mean 0 and deviation 1.
func (r *Rand) NormFloat64() float64 {
	for {
		draw := r.Uint32()
		if x, ok := random.Normal(int32(draw), uint8(draw), r); ok {
			return x
		}
	}
}

// ExpFloat64 returns an exponentially distributed number, with mean 1.
func (r *Rand) ExpFloat64() float64 {
	for {
		draw := r.Uint32()
		if x, ok := random.Exponential(draw, uint8(draw), r); ok {
			return x
		}
	}
}

// Perm returns the numbers in [0, n) in a random order.
func (r *Rand) Perm(n int) []int {
	order := make([]int, n)
	for i := range order {
		j := r.Intn(i + 1)
		order[i], order[j] = order[j], i
	}
	return order
}

// Shuffle puts n elements in a random order.
func (r *Rand) Shuffle(n int, swap func(i, j int)) {
	for needPositive(n >= 0, "Shuffle"); n >= 1<<31; n-- {
		swap(n-1, r.Intn(n))
	}
	for n > 1 {
		// Lemire's method: multiply in place of dividing.
		product := uint64(r.Uint32()) * uint64(n)
		if low, count := uint32(product), uint32(n); low >= count || low >= -count%count {
			n--
			swap(n, int(product>>32))
		}
	}
}

// Read fills p with random bytes. It never fails.
func (r *Rand) Read(p []byte) (n int, err error) {
	for i := range p {
		if r.spare <= 1 {
			r.spare = uint64(r.Int63())%(1<<56) | 1<<56
		}
		p[i], r.spare = byte(r.spare), r.spare>>8
	}
	return len(p), nil
}

// Zipf draws numbers that follow Zipf's law.
type Zipf struct{ law random.Zipf }

// NewZipf returns a Zipf that gives k in [0, imax] with a probability in proportion to (v + k)^-s. It
// returns nil unless s > 1 and v >= 1.
func NewZipf(r *Rand, s float64, v float64, imax uint64) *Zipf {
	if s <= 1 || v < 1 {
		return nil
	}
	return &Zipf{random.MakeZipf(r, s, v, imax)}
}

// Uint64 draws a number.
func (z *Zipf) Uint64() uint64 {
	if z == nil {
		panic("rand: nil Zipf")
	}
	return z.law.Uint64()
}

func needPositive(positive bool, function string) {
	if !positive {
		panic("invalid argument to " + function)
	}
}
