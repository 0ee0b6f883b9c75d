package main

import (
	"errors"
	"runtime"
	"sort"
	"time"
)

type Point struct {
	X, Y  int
	Label string
}

var calls = 7
var names = []string{"ann", "bob"}

//go:noinline
func area(p Point, scale float64, tags []string) int {
	width := p.X * 2
	calls++
	return width*p.Y*int(scale) + len(tags) + len(p.Label)
}

//go:noinline
func waits(c chan int) int {
	total := <-c
	time.Sleep(time.Millisecond)
	runtime.GC()
	return total
}

func main() {
	numbers := []int{3, 1, 2}
	origin := &Point{1, 2, "origin"}
	var boxed, none any = Point{5, 6, "boxed"}, nil
	err := errors.New("bad")
	for i := range 2 {
		inner := i + 10
		origin.X += area(Point{inner, calls, names[i]}, float64(calls)/2, names[i:])
	}
	sort.Slice(numbers, func(a, b int) bool {
		return numbers[a] < numbers[b]
	})
	c := make(chan int)
	go func() {
		time.Sleep(time.Millisecond)
		c <- 5
		for { // Only SIGURG can stop this for the collector.
		}
	}()
	println(waits(c), origin, boxed, none, err)
	println(numbers[calls])
}
