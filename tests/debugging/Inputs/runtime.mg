package main

import "sort"

var first, second, numbers = make(chan int), make(chan int), []int{2, 1}

func main() {
	sort.Ints(numbers)
	close(first)
	close(second)
}
