// sort.Slice swaps elements of every shape, and the collector sees each pointer that it moves.
// also: stress
package main

import (
	"fmt"
	"sort"
)

func check[T any](make func(int) T, key func(T) int) {
	var list []T
	for i := range 3000 {
		list = append(list, make(i*7%100))
	}
	sort.Slice(list, func(i, j int) bool { _ = fmt.Sprint(i); return key(list[i]) < key(list[j]) })
	for i, element := range list {
		if key(element) != i/30 {
			panic(fmt.Sprintf("%T: %v at %d", element, element, i))
		}
	}
	fmt.Printf("%T\n", list)
}

type mixed struct {
	n int
	p *int
	s []int
}

func main() {
	check(func(n int) byte { return byte(n) }, func(b byte) int { return int(b) })
	check(func(n int) [3]int32 { return [3]int32{2: int32(n)} }, func(a [3]int32) int { return int(a[2]) })
	check(func(n int) [2]int { return [2]int{1: n} }, func(a [2]int) int { return a[1] })
	check(func(n int) *int { return &n }, func(p *int) int { return *p })
	check(func(n int) string { return string(rune(n)) }, func(s string) int { return int(s[0]) })
	check(func(n int) mixed { return mixed{n, &n, []int{n}} }, func(m mixed) int { return m.n + *m.p - m.s[0] })
	check(func(n int) [2]mixed { return [2]mixed{1: {p: &n}} }, func(a [2]mixed) int { return *a[1].p })
}
