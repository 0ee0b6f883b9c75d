// Keys of every short length are told apart by each of their bytes.
package main

import (
	"fmt"
	"strings"
)

func main() {
	m := map[string]int{}
	each := func(visit func(key string, number int)) {
		number := 0
		for length := range 40 {
			visit(strings.Repeat("a", length), number)
			number++
			for at := range length {
				for c := byte('b'); c <= 'z'; c++ {
					key := []byte(strings.Repeat("a", length))
					key[at] = c
					visit(string(key), number)
					number++
				}
			}
		}
	}
	each(func(key string, number int) { m[key] = number })
	wrong := 0
	each(func(key string, number int) {
		if m[key] != number {
			wrong++
		}
	})
	fmt.Println(len(m), wrong)
}
