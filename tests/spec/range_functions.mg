// Control flow through the body of a range over a function.
// also: O0 stress
package main

import "fmt"

func count(n int) func(func(int) bool) {
	return func(yield func(int) bool) {
		defer fmt.Print("end", n, " ")
		for i := 0; i < n && yield(i); i++ {
		}
	}
}

func try(f func()) {
	defer func() { fmt.Println(recover()) }()
	f()
}

func jumps(how int) (result string, big [6]int) {
	defer func() { result += "!" }()
outer:
	for i := range count(2) {
		for plain := 0; plain < 2; plain++ {
			for j := range count(3) {
				defer fmt.Print("d", i, j, " ")
				switch how {
				case 0:
					break outer
				case 1:
					continue outer
				case 2:
					goto done
				case 3:
					return "returned", [6]int{5: j + 1}
				case 4:
					result = "bare"
					return
				}
				if j == 0 {
					goto skip
				}
				break
			skip:
			}
			break
		}
	}
	result = "fell out"
done:
	return result + ".", big
}

func recovers() (n int) {
	for i := range count(3) {
		defer func() { n += 10; recover() }()
		if n = i; i == 1 {
			panic("body")
		}
	}
	return -1
}

func elsewhere(yield func() bool) {
	done := make(chan bool)
	go func() { done <- yield() }()
	<-done
}

func returnsFromElsewhere() int {
	for range elsewhere {
		defer fmt.Print("deferred from another goroutine ")
		return 7
	}
	return 0
}

type tree[T any] struct {
	left, right *tree[T]
	value       T
}

func (t *tree[T]) all(yield func(int, T) bool) {
	if t == nil {
		return
	}
	for depth, v := range t.left.all {
		if !yield(depth+1, v) {
			return
		}
	}
	if yield(0, t.value) {
		t.right.all(yield)
	}
}

func misuse() {
	try(func() {
		for range func(yield func() bool) { yield(); yield() } {
			break
		}
	})
	try(func() {
		var saved func() bool
		for range func(yield func() bool) { saved = yield } {
		}
		saved()
	})
	swallow := func(yield func() bool) { defer func() { recover() }(); yield() }
	try(func() {
		for range swallow {
			panic("lost")
		}
	})
	try(func() {
		for range func(yield func() bool) { swallow(yield); yield() } {
			panic("lost")
		}
	})
}

func main() {
	for how := range 6 {
		fmt.Println(jumps(how))
	}
	fmt.Println(recovers())
	fmt.Println(returnsFromElsewhere())

	var pair [2]any
	t := &tree[string]{left: &tree[string]{value: "l"}, value: "m", right: &tree[string]{value: "r"}}
	for pair[0], pair[1] = range t.all {
		fmt.Print(pair)
	}
	var getters []func() int
	for depth := range t.all {
		getters = append(getters, func() int { return depth })
	}
	fmt.Println(getters[0](), getters[1]())
	misuse()
}
