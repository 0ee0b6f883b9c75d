// Package rand gives pseudo-random numbers, in the same sequences as Go's. They are not fit for secrets.
package rand

import (
	"internal/random"
	"math/bits"
)

// Source gives uniform numbers of 64 bits.
type Source interface{ Uint64() uint64 }

// Rand draws numbers from a Source. It is for one goroutine at a time.
type Rand struct{ source Source }

// New returns a Rand that draws from src.
func New(src Source) *Rand { return &Rand{src} }

// Uint64 returns 64 random bits.
func (r *Rand) Uint64() uint64 {
	if usual, ok := r.source.(*PCG); ok {
		return usual.Uint64()
	}
	return r.source.Uint64()
}

// Uint returns a random uint.
func (r *Rand) Uint() uint { return uint(r.Uint64()) }

// Uint32 returns 32 random bits.
func (r *Rand) Uint32() uint32 { return uint32(r.Uint64() >> 32) }

// Int64 returns 63 random bits.
func (r *Rand) Int64() int64 { return int64(r.Uint64() &^ (1 << 63)) }

// Int32 returns 31 random bits.
func (r *Rand) Int32() int32 { return int32(r.Uint64() >> 33) }

// Int returns an int that is not negative.
func (r *Rand) Int() int { return int(r.Int64()) }

type integer interface {
	~int | ~int8 | ~int16 | ~int32 | ~int64 | ~uint | ~uint8 | ~uint16 | ~uint32 | ~uint64 | ~uintptr
}

func below[T integer](r *Rand, n T, function string) T {
	needPositive(n > 0, function)
	return T(r.below(uint64(n)))
}

// below uses Lemire's method: it multiplies, and divides only to see if a rare draw must be made again.
func (r *Rand) below(n uint64) uint64 {
	if n&(n-1) == 0 {
		return r.Uint64() & (n - 1)
	}
	for {
		if result, low := bits.Mul64(r.Uint64(), n); low >= n || low >= -n%n {
			return result
		}
	}
}

// IntN returns a number in [0, n). It panics unless n is positive.
func (r *Rand) IntN(n int) int { return below(r, n, "IntN") }

// Int32N returns a number in [0, n). It panics unless n is positive.
func (r *Rand) Int32N(n int32) int32 { return below(r, n, "Int32N") }

// Int64N returns a number in [0, n). It panics unless n is positive.
func (r *Rand) Int64N(n int64) int64 { return below(r, n, "Int64N") }

// UintN returns a number in [0, n). It panics unless n is positive.
func (r *Rand) UintN(n uint) uint { return below(r, n, "UintN") }

// Uint32N returns a number in [0, n). It panics unless n is positive.
func (r *Rand) Uint32N(n uint32) uint32 { return below(r, n, "Uint32N") }

// Uint64N returns a number in [0, n). It panics unless n is positive.
func (r *Rand) Uint64N(n uint64) uint64 { return below(r, n, "Uint64N") }

// Float64 returns a number in [0, 1).
func (r *Rand) Float64() float64 { return float64(r.Uint64()%(1<<53)) * 0x1p-53 }

// Float32 returns a number in [0, 1).
func (r *Rand) Float32() float32 { return float32(r.Uint32()%(1<<24)) * 0x1p-24 }

// NormFloat64 returns a normally distributed number, with mean 0 and deviation 1.
func (r *Rand) NormFloat64() float64 {
	for {
		draw := r.Uint64()
		if x, ok := random.Normal(int32(draw), uint8(draw>>32), r); ok {
			return x
		}
	}
}

// ExpFloat64 returns an exponentially distributed number, with mean 1.
func (r *Rand) ExpFloat64() float64 {
	for {
		draw := r.Uint64()
		if x, ok := random.Exponential(uint32(draw), uint8(draw>>32), r); ok {
			return x
		}
	}
}

// Perm returns the numbers in [0, n) in a random order.
func (r *Rand) Perm(n int) []int {
	order := make([]int, n)
	for i := range order {
		order[i] = i
	}
	r.Shuffle(n, func(i, j int) { order[i], order[j] = order[j], order[i] })
	return order
}

// Shuffle puts n elements in a random order.
func (r *Rand) Shuffle(n int, swap func(i, j int)) {
	for needPositive(n >= 0, "Shuffle"); n > 1; n-- {
		swap(n-1, int(r.below(uint64(n))))
	}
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
