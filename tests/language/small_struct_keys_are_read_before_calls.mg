// Go copies a map's key before the calls beside it if the key is a struct or an array that fits in registers.
package main

import "fmt"

var (
	word  = struct{ n int32 }{1}
	bytes = [8]byte{1}
	text  = struct{ s string }{"old"}
	wide  = [3]int32{1}
)

//go:noinline
func change() int {
	word.n, bytes[0], text.s, wide[0] = word.n+1, bytes[0]+1, text.s+"er", wide[0]+1
	return 0
}

func main() {
	a, b, c, d := map[struct{ n int32 }]int{}, map[[8]byte]int{}, map[struct{ s string }]int{}, map[[3]int32]int{}
	a[word] = change()
	b[bytes] = change()
	c[text] = change()
	d[wide] = change()
	fmt.Println(a, b, c, d)
}
