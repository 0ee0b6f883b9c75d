// Each random program folds all that it computes into one checksum, which main prints.
package main

import (
	"runtime"
	"unsafe"
)

var (
	checksum    uint64
	fuel        int // Every call spends one, so programs end soon.
	collections int
)

type integer interface {
	~int | ~int8 | ~int16 | ~int32 | ~int64 | ~uint | ~uint8 | ~uint16 | ~uint32 | ~uint64 | ~uintptr
}

type hasher interface{ hash() uint64 }

func run(seed int, program func()) {
	checksum, fuel, collections = 0, 60, 2
	try(program)
	println(seed, checksum)
}

func record(x uint64) { checksum = mix(checksum, x) }

func mix(a, b uint64) uint64 {
	a = (a ^ b) * 0x9e3779b97f4a7c15
	return a ^ a>>29 + 1
}

func spend() bool {
	fuel--
	return fuel >= 0
}

// pause makes the runtime walk or move the caller's frames.
func pause() {
	if collections--; collections >= 0 {
		runtime.GC()
	}
	runtime.Gosched()
}

func try(f func()) {
	defer func() { recordPanic(recover()) }()
	f()
}

// elsewhere runs f on another goroutine, and waits for it.
func elsewhere(f func()) {
	done := make(chan struct{})
	go func() {
		try(f)
		close(done)
	}()
	<-done
}

// recordPanic ignores the message: which of two faults in an expression comes first is unspecified.
func recordPanic(value any) {
	switch value := value.(type) {
	case runtime.Error:
		record(1)
	case uint64:
		record(value)
	}
}

func hashBool(b bool) uint64 {
	if b {
		return 1
	}
	return 0
}

func hashFloat(f float64) uint64 {
	if f != f {
		return 1 // A NaN's bits are unspecified.
	}
	return *(*uint64)(unsafe.Pointer(&f))
}

func hashComplex(c complex128) uint64 { return mix(hashFloat(real(c)), hashFloat(imag(c))) }

func hashString(s string) (h uint64) {
	for i := range len(s) {
		h = mix(h, uint64(s[i]))
	}
	return h
}

// small brings a float into the range where every conversion to an integer is specified.
func small(f float64) float64 {
	if f > 0 && f < 127 {
		return f
	}
	return 0.5
}

func short(s string) string { return s[:min(len(s), 24)] }

// clip hides spare capacity, whose amount is unspecified.
func clip[S ~[]E, E any](s S) S { return s[:len(s):len(s)] }

func within[T integer](x T, length int) int { return int(uint64(x) % uint64(max(length, 1))) }

func choose[T any](first bool, a, b T) T {
	if first {
		return a
	}
	return b
}

//go:noinline
func opaque[T any](x T) T { return x }

func pairs[T any](a, b T) func(func(int, T) bool) {
	return func(yield func(int, T) bool) {
		defer record(2)
		_ = yield(0, a) && yield(1, b)
	}
}
