package rand

import "internal/random"

// shared is behind the package's functions. Goroutines may call them at once, and each run of a program
// gets a different sequence.
var shared = New(random.Runtime{})

// Uint64 is Rand.Uint64 with a shared source.
func Uint64() uint64 { return shared.Uint64() }

// Uint is Rand.Uint with a shared source.
func Uint() uint { return shared.Uint() }

// Uint32 is Rand.Uint32 with a shared source.
func Uint32() uint32 { return shared.Uint32() }

// Int64 is Rand.Int64 with a shared source.
func Int64() int64 { return shared.Int64() }

// Int32 is Rand.Int32 with a shared source.
func Int32() int32 { return shared.Int32() }

// Int is Rand.Int with a shared source.
func Int() int { return shared.Int() }

// IntN is Rand.IntN with a shared source.
func IntN(n int) int { return shared.IntN(n) }

// Int32N is Rand.Int32N with a shared source.
func Int32N(n int32) int32 { return shared.Int32N(n) }

// Int64N is Rand.Int64N with a shared source.
func Int64N(n int64) int64 { return shared.Int64N(n) }

// UintN is Rand.UintN with a shared source.
func UintN(n uint) uint { return shared.UintN(n) }

// Uint32N is Rand.Uint32N with a shared source.
func Uint32N(n uint32) uint32 { return shared.Uint32N(n) }

// Uint64N is Rand.Uint64N with a shared source.
func Uint64N(n uint64) uint64 { return shared.Uint64N(n) }

// Float64 is Rand.Float64 with a shared source.
func Float64() float64 { return shared.Float64() }

// Float32 is Rand.Float32 with a shared source.
func Float32() float32 { return shared.Float32() }

// NormFloat64 is Rand.NormFloat64 with a shared source.
func NormFloat64() float64 { return shared.NormFloat64() }

// ExpFloat64 is Rand.ExpFloat64 with a shared source.
func ExpFloat64() float64 { return shared.ExpFloat64() }

// Perm is Rand.Perm with a shared source.
func Perm(n int) []int { return shared.Perm(n) }

// Shuffle is Rand.Shuffle with a shared source.
func Shuffle(n int, swap func(i, j int)) { shared.Shuffle(n, swap) }

// N is IntN for any integer type.
func N[Int integer](n Int) Int { return below(shared, n, "N") }
