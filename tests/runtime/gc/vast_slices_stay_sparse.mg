// A vast slice that is touched only here and there takes little memory.

// max-rss-mb: 50
package main

var table []byte

func main() {
	table = make([]byte, 512<<20)
	for i := 0; i < len(table); i += 1 << 20 {
		table[i] = 1
	}
}
