// Package rand gives random numbers that are fit for secrets. They come from the kernel.
package rand

import (
	"errors"
	"io"
	"math/big"
	"syscall"
	"unsafe"
)

// Reader is an endless source of random bytes. Goroutines may share it.
var Reader io.Reader = kernel{}

type kernel struct{}

func (kernel) Read(b []byte) (n int, err error) {
	const getrandom = 318
	for n < len(b) {
		got, _, errno := syscall.Syscall(getrandom, uintptr(unsafe.Pointer(&b[n])), uintptr(len(b)-n), 0)
		if errno == 0 {
			n += int(got)
		} else if errno != syscall.EINTR {
			return n, errno
		}
	}
	return n, nil
}

// Read fills b from Reader. It never returns an error: if Reader fails, it panics.
func Read(b []byte) (n int, err error) {
	if _, err := io.ReadFull(Reader, b); err != nil {
		panic("crypto/rand: failed to read random data: " + err.Error())
	}
	return len(b), nil
}

// Text returns a string of base32 with at least 128 random bits.
func Text() string {
	text := make([]byte, 26)
	Read(text)
	for i, c := range text {
		text[i] = "ABCDEFGHIJKLMNOPQRSTUVWXYZ234567"[c%32]
	}
	return string(text)
}

// readBits returns a number of up to count bits.
func readBits(rand io.Reader, count int) (*big.Int, error) {
	b := make([]byte, (count+7)/8)
	if _, err := io.ReadFull(rand, b); err != nil {
		return nil, err
	}
	if count%8 != 0 {
		b[0] &= 1<<(count%8) - 1
	}
	return new(big.Int).SetBytes(b), nil
}

// Int returns a uniform number in [0, max). It panics unless max is positive.
func Int(rand io.Reader, max *big.Int) (n *big.Int, err error) {
	if max.Sign() <= 0 {
		panic("crypto/rand: argument to Int is <= 0")
	}
	count := new(big.Int).Sub(max, big.NewInt(1)).BitLen()
	for {
		if n, err = readBits(rand, count); err != nil || n.Cmp(max) < 0 {
			return n, err
		}
	}
}

// Prime returns a number of the given length that is almost surely prime. As in Go, it ignores r.
func Prime(r io.Reader, bits int) (*big.Int, error) {
	if bits < 2 {
		return nil, errors.New("crypto/rand: prime size must be at least 2-bit")
	}
	for {
		n, err := readBits(kernel{}, bits)
		// With the two top bits set, the product of two such primes has twice the length.
		if err != nil || n.SetBit(n, bits-1, 1).SetBit(n, bits-2, 1).SetBit(n, 0, 1).ProbablyPrime(20) {
			return n, err
		}
	}
}
