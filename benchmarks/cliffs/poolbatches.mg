// A sync.Pool with 2, 5 and then 100 objects out at once.
package main

import (
	"fmt"
	"sync"
)

var pool = sync.Pool{New: func() any { return new([8]int) }}

func main() {
	sum := 0
	for _, count := range []int{2, 5, 100} {
		out := make([]*[8]int, count)
		for range 10000000 / count {
			for i := range out {
				out[i] = pool.Get().(*[8]int)
				out[i][0] = i
			}
			for _, object := range out {
				sum += object[0]
				pool.Put(object)
			}
		}
	}
	fmt.Println(sum)
}
