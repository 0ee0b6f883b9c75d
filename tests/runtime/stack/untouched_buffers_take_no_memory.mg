// Goroutines that park in a function with a large array, which they never use, take memory only for its two ends.

// max-rss-mb: 180
package main

//go:noinline
func use(b []byte, at int) byte {
	b[at%len(b)]++
	return b[at*7%len(b)]
}

//go:noinline
func handle(parked, gate chan byte) {
	var header [4]byte
	parked <- use(header[:], len(gate))
	if at := <-gate; at != 0 {
		var dump [32 << 10]byte
		parked <- use(dump[:], int(at))
	}
	parked <- use(header[:], len(gate))
}

func main() {
	const count = 8000
	parked, gate := make(chan byte), make(chan byte)
	for range count {
		go handle(parked, gate)
		<-parked
	}
	close(gate)
	for range count {
		<-parked
	}
}
