package abi

import "unsafe"

// The compiler expands each function in this file in place; see codegen/lower/values/intrinsics.cpp.

// TypeFor returns T's descriptor.
func TypeFor[T any]() *Type

// LayoutFor returns T's layout, without drawing its descriptor into the program.
func LayoutFor[T any]() *Layout

// SlotsFor returns the slots of map[K]V, as a constant that the optimiser can see through.
func SlotsFor[K comparable, V any]() *MapSlots

// Types returns the program's descriptors of types that have no name.
func Types() []*Type

// NoEscape returns p, hiding from escape analysis where the result goes. The caller must keep p
// alive for as long as the result is in use.
func NoEscape(p unsafe.Pointer) unsafe.Pointer

// KeepAlive counts as a use of p.
func KeepAlive(p unsafe.Pointer)

// CopyBytes is memmove, for memory without pointers.
func CopyBytes(to, from unsafe.Pointer, size uintptr)

// CompareBytes is memcmp.
func CompareBytes(a, b unsafe.Pointer, size uintptr) int

// MatchBytes returns a mask with bit i set if byte i of the 16 at p equals b.
func MatchBytes(p unsafe.Pointer, b byte) uint32

// MatchBlock is MatchBytes for 64 bytes. It is meant for functions that are marked mgo:wide, which are compiled
// for the processor's wide vectors. Their callers must know that it has them.
func MatchBlock(p unsafe.Pointer, b byte) uint64

// HighBits returns a mask with bit i set if byte i of the 16 at p is 128 or more.
func HighBits(p unsafe.Pointer) uint32

// Prefetch asks for the cache line at p.
func Prefetch(p unsafe.Pointer)

// Pause tells the processor that it is in a spin loop.
func Pause()

// Goroutine returns the running goroutine's GoroutineState; see runtime/abi/thread.h.
func Goroutine() unsafe.Pointer

// CallRaw calls code with the given closure and arguments, and overwrites them with its results.
func CallRaw(code uintptr, closure unsafe.Pointer, registers *Registers)

// RawEntry returns the code of a RawClosure.
func RawEntry() uintptr

// Sqrt returns the square root of x.
func Sqrt(x float64) float64

// Floor rounds x down.
func Floor(x float64) float64

// Ceil rounds x up.
func Ceil(x float64) float64

// Trunc rounds x towards zero.
func Trunc(x float64) float64

// RoundToEven rounds x to the nearest integer, and a tie to the even one.
func RoundToEven(x float64) float64

// Abs clears the sign of x.
func Abs(x float64) float64

// BitCast returns the number of the same size that has x's bits.
func BitCast[To, From any](x From) To

// OnesCount counts the set bits of an integer.
func OnesCount[T any](x T) int

// LeadingZeros counts the clear bits above an integer's highest set bit.
func LeadingZeros[T any](x T) int

// TrailingZeros counts the clear bits below an integer's lowest set bit.
func TrailingZeros[T any](x T) int

// ReverseBytes reverses the bytes of an integer of at least 16 bits.
func ReverseBytes[T any](x T) T

// Mul64 returns the 128-bit product of x and y.
func Mul64(x, y uint64) (hi, lo uint64)

// Div64 divides a 128-bit number by y, which must be greater than hi.
func Div64(hi, lo, y uint64) (quo, rem uint64)

// AtomicLoad loads an integer or a pointer. Like those below, it is sequentially consistent, and
// panics if p is nil.
func AtomicLoad[T any](p *T) T

// StoreRelease stores a word after all earlier writes. It is cheaper than an atomic store, since
// later reads may overtake it.
func StoreRelease(p *uint32, value uint32)

// AtomicSwap stores an integer or a pointer, and returns the old value.
func AtomicSwap[T any](p *T, value T) T

// AtomicCompareAndSwap stores an integer or a pointer if *p equals old.
func AtomicCompareAndSwap[T any](p *T, old, value T) bool

// AtomicAdd adds to an integer, and returns the old value.
func AtomicAdd[T any](p *T, delta T) T

// AtomicAnd clears bits of an integer, and returns the old value.
func AtomicAnd[T any](p *T, mask T) T

// AtomicOr sets bits of an integer, and returns the old value.
func AtomicOr[T any](p *T, mask T) T

// FusedMultiplyAdd returns x*y + z, rounded once. The caller must know that the processor has it.
func FusedMultiplyAdd(x, y, z float64) float64
