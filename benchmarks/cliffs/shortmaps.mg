// Many maps with int keys, each of which grows to at most 60 entries and is dropped.
package main

import "fmt"

//go:noinline
func distinct(from, count int) int {
	seen := map[int]int{}
	for i := range count {
		seen[from+i*31]++
	}
	return len(seen) + seen[from]
}

func main() {
	sum := 0
	for i := range 2000000 {
		sum += distinct(i, 1+i%8)
	}
	for i := range 150000 {
		sum += distinct(i, 9+i%52)
	}
	fmt.Println(sum)
}
