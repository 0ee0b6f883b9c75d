// Many short-lived maps of a few strings, and many lookups in each.
package main

import "fmt"

var names = []string{"id", "name", "content-type", "host", "accept", "user-agent", "x-request-id", "date"}

//go:noinline
func headers(count int) int {
	m := map[string]int{}
	for i, name := range names[:count] {
		m[name] = i
	}
	sum := 0
	for _, name := range names {
		sum += m[name]
	}
	return sum
}

func main() {
	sum := 0
	for i := range 3000000 {
		sum += headers(1 + i%6)
	}
	fmt.Println(sum)
}
