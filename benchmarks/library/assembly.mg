// The parts of Go's library that are written in assembly, or call it often. Each prints the processor time of one
// operation, in the best of several tries.
package main

import (
	"crypto"
	"crypto/aes"
	"crypto/cipher"
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/rsa"
	"crypto/sha256"
	"crypto/tls"
	"crypto/x509"
	"fmt"
	"hash/crc32"
	"math"
	"math/big"
	"net"
	"runtime"
	"syscall"
	"time"
	"unsafe"
)

const tries = 7

func processorTime() time.Duration {
	const processClock = 2
	var now syscall.Timespec
	syscall.RawSyscall(syscall.SYS_CLOCK_GETTIME, processClock, uintptr(unsafe.Pointer(&now)), 0)
	return time.Duration(now.Nano())
}

func measure(name string, count int, work func(count int)) {
	best := time.Hour
	for range tries {
		start := processorTime()
		work(count)
		best = min(best, processorTime()-start)
	}
	fmt.Printf("%s: %.2f ns\n", name, float64(best)/float64(count))
}

func repeat(name string, count int, operation func()) {
	measure(name, count, func(count int) {
		for range count {
			operation()
		}
	})
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func handshakes(key *ecdsa.PrivateKey) {
	template := &x509.Certificate{SerialNumber: big.NewInt(1), DNSNames: []string{"a.test"}, NotAfter: time.Now().Add(time.Hour)}
	certificate := must(x509.CreateCertificate(rand.Reader, template, template, key.Public(), key))
	server := &tls.Config{
		Certificates:           []tls.Certificate{{Certificate: [][]byte{certificate}, PrivateKey: key}},
		SessionTicketsDisabled: true,
	}
	client := &tls.Config{ServerName: "a.test", RootCAs: x509.NewCertPool()}
	client.RootCAs.AddCert(must(x509.ParseCertificate(certificate)))
	repeat("TLS handshake", 20, func() {
		near, far := net.Pipe()
		done := make(chan error)
		go func() { done <- tls.Server(far, server).Handshake() }()
		must(0, tls.Client(near, client).Handshake())
		must(0, <-done)
	})
}

var sink float64

func main() {
	runtime.GOMAXPROCS(1)
	text := make([]byte, 8<<10)
	digest := sha256.Sum256(text)
	repeat("SHA-256 of 8 KB", 2000, func() { digest = sha256.Sum256(text) })
	repeat("SHA-256 of 32 bytes", 100_000, func() { digest = sha256.Sum256(digest[:]) })
	gcm := must(cipher.NewGCM(must(aes.NewCipher(digest[:16]))))
	sealed := make([]byte, 0, len(text)+gcm.Overhead())
	repeat("AES-GCM of 8 KB", 5000, func() { gcm.Seal(sealed, digest[:12], text, nil) })
	repeat("CRC-32 of 8 KB", 50_000, func() { text[0] = byte(crc32.ChecksumIEEE(text)) })

	key := must(ecdsa.GenerateKey(elliptic.P256(), rand.Reader))
	var signature []byte
	repeat("P-256 signing", 300, func() { signature = must(ecdsa.SignASN1(rand.Reader, key, digest[:])) })
	repeat("P-256 verifying", 200, func() { ecdsa.VerifyASN1(&key.PublicKey, digest[:], signature) })
	rsaKey := must(rsa.GenerateKey(rand.Reader, 2048))
	repeat("RSA-2048 signing", 15, func() { signature = must(rsa.SignPKCS1v15(nil, rsaKey, crypto.SHA256, digest[:])) })
	repeat("RSA-2048 verifying", 400, func() { rsa.VerifyPKCS1v15(&rsaKey.PublicKey, crypto.SHA256, digest[:], signature) })
	repeat("big.Int.Exp", 4, func() { new(big.Int).Exp(rsaKey.Primes[0], rsaKey.D, rsaKey.N) })
	handshakes(key)

	measure("math.Exp", 2_000_000, func(count int) {
		sum := 0.0
		for i := range count {
			sum += math.Exp(float64(i) * 1e-6)
		}
		sink = sum
	})
	measure("math.FMA", 10_000_000, func(count int) {
		sum := 0.0
		for i := range count {
			sum += math.FMA(float64(i), 1e-6, 0.5)
		}
		sink = sum
	})
}
