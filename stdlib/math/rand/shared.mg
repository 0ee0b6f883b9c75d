package rand

import "internal/random"

// shared is behind the package's functions. Goroutines may call them at once, and each run of a program
// gets a different sequence.
var shared = New(random.Runtime{})

// Int63 is Rand.Int63 with a shared source.
func Int63() int64 { return shared.Int63() }

// Int31 is Rand.Int31 with a shared source.
func Int31() int32 { return shared.Int31() }

// Int is Rand.Int with a shared source.
func Int() int { return shared.Int() }

// Uint32 is Rand.Uint32 with a shared source.
func Uint32() uint32 { return shared.Uint32() }

// Uint64 is Rand.Uint64 with a shared source.
func Uint64() uint64 { return shared.Uint64() }

// Int63n is Rand.Int63n with a shared source.
func Int63n(n int64) int64 { return shared.Int63n(n) }

// Int31n is Rand.Int31n with a shared source.
func Int31n(n int32) int32 { return shared.Int31n(n) }

// Intn is Rand.Intn with a shared source.
func Intn(n int) int { return shared.Intn(n) }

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

// Seed does nothing.
//
// Deprecated: for a repeatable sequence use New(NewSource(seed)).
func Seed(seed int64) {}

// Read fills p with random bytes.
//
// Deprecated: crypto/rand is nearly always the better choice.
func Read(p []byte) (n int, err error) { return New(random.Runtime{}).Read(p) }
