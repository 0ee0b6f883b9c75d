// Channel operations and go statements, with elements and arguments of every shape.
// also: O0 stress
package main

import "fmt"

func try(f func()) {
	defer func() { fmt.Println(recover()) }()
	f()
}

// roundTrip passes a value by each of the ways that a send can meet a receive, then receives after close.
func roundTrip[T any](value T) {
	direct, buffered := make(chan T), make(chan T, 2)
	go func(in <-chan T, out chan<- T) {
		for v := range in {
			select {
			case out <- v:
			case (chan T)(nil) <- v:
			}
		}
		close(out)
	}(buffered, direct)
	buffered <- value
	got := <-direct
	select {
	case buffered <- got:
	case <-direct:
	}
	close(buffered)
	var ok bool
	select {
	case got, ok = <-direct:
	case <-make(chan T):
	}
	fmt.Print(got, ok, " ")
	got, ok = <-direct
	fmt.Println(got, ok)
}

type worker struct {
	id   [5]int
	done chan string
}

func (w worker) report(extra ...int) { w.done <- fmt.Sprint(w.id, extra) }

func two() (int, int) { return 1, 2 }

func goStatements() {
	w := worker{done: make(chan string)}
	for i := range 2 {
		w.id[4] = i
		go w.report(two())
		w.id[4] = -1
		fmt.Println(<-w.done)
	}
	var reporter interface{ report(...int) } = &w
	go reporter.report()
	reporter = nil
	fmt.Println(<-w.done)
	go close(w.done)
	fmt.Println(len(<-w.done))
}

func main() {
	roundTrip(struct{}{})
	roundTrip(true)
	roundTrip([3]int8{1, 2, 3})
	roundTrip(complex64(1i))
	roundTrip(any("boxed"))
	roundTrip([9][]string{8: {"deep"}})
	goStatements()

	nested := make(chan chan<- int, 1)
	inner := make(chan int, 3)
	nested <- inner
	<-nested <- 4
	inner <- <-inner + 1
	var none chan int
	fmt.Println(len(inner), cap(inner), len(none), cap(none), (<-chan int)(inner) == inner, -<-inner)

	counts := map[bool]int{}
	close(inner)
	for range 200 {
		select {
		case <-inner:
			counts[true]++
		case _, _ = <-inner:
			counts[false]++
		}
	}
	select {
	case counts[true] = <-none:
	default:
		fmt.Println(len(counts))
	}

	try(func() { inner <- 1 })
	try(func() { close(inner) })
	try(func() { close(none) })
	try(func() {
		select {
		case inner <- 1:
		default:
		}
	})
	try(func() { c := make(chan int); go close(c); c <- 1 })
}
