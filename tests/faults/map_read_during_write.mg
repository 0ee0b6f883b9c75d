// Reading a map while another goroutine writes to it is detected and fatal.

// env: GOMAXPROCS=4
// exit: 2
// stderr: ^fatal error: concurrent map read and map write$
package main

var sink int

func main() {
	shared := map[int]int{}
	for i := range 1000 {
		shared[i] = i
	}
	go func() {
		for i := 0; ; i++ {
			shared[i%1000] = i
		}
	}()
	for i := 0; ; i++ {
		sink += shared[i%1000]
	}
}
