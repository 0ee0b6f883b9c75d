// Loops, switches, selects, labels and the scope of what they declare.
// also: O0
package main

import "fmt"

func say[T any](value T) T {
	fmt.Print(value, " ")
	return value
}

func loopVariables() {
	var seen []func() int
	for i, get := 0, (func() int)(nil); i < 5; i, get = i+1, func() int { return i } {
		if get != nil {
			seen = append(seen, get)
		}
		if i == 1 {
			i++
			continue
		}
		seen = append(seen, func() int { i += 10; return i })
	}
	for _, f := range seen {
		say(f())
	}
	var pointers []*int
	for i := 0; func() bool { pointers = append(pointers, &i); return i < 2 }(); i++ {
	}
	n := 0
again:
	var fresh [2]int
	fresh[n%2] += n
	pointers = append(pointers, &fresh[0])
	if n++; n < 4 {
		goto again
	}
	for _, p := range pointers {
		say(*p)
	}
	for range 2 {
		var zeroed [3]int
		zeroed[n%3]++
		say(zeroed)
	}
	fmt.Println()
}

func ranges() {
	a := [3]int{1, 2, 3}
	for i, v := range a {
		a[2] = 10 + i
		say(v)
	}
	for i, v := range &a {
		a[2] = 20 + i
		say(v)
	}
	s := []int{1, 2}
	for i, v := range s {
		s[1] = 5
		s = append(s, i)
		say(v)
	}
	var none *[2]int
	for i := range none {
		say(i)
	}
	for i := range *none {
		say(i)
	}
	for i, r := range "a\xffé\xed\xa0\x80\xf0\x9f" {
		fmt.Print(i, ":", r, " ")
	}
	var small uint8
	for small = range 255 {
	}
	limit := 3
	for i := range limit {
		limit = 0
		i += 5
		say(i)
	}
	for range int8(-3) {
		say("never")
	}
	var key, element any
	for key, element = range map[string]float32{"k": 1.5} {
	}
	m := map[int]bool{1: true, 2: true, 3: true}
	visits := 0
	for range m {
		visits++
		clear(m)
	}
	fmt.Println(small, key, element, visits)
}

func switches() {
	for n := range 4 {
		switch n {
		case say(0), say(1):
			fallthrough
		default:
			say("default")
			if n == 1 {
				break
			}
			fallthrough
		case say(2):
			say("two")
		}
	}
	x := 1
	switch x {
	case func() int { x = 2; return 2 }():
		say("tag read late")
	case 1:
		say("tag read once")
	}
	switch any(int8(1)) {
	case 1, "a", nil:
		say("wrong")
	case int8(1):
		say("int8")
	}
	switch 2.0 {
	case any(2):
		say("wrong")
	case any(2.0):
		say("float")
	}
	switch f := switches; f {
	case nil:
		say("wrong")
	}
	switch [2]string{"a"} {
	case [2]string{"a", ""}:
		say("array")
	}
	switch say(false) {
	case x > 5:
		say("false matches")
	}
	switch say("no cases") {
	}
	fmt.Println()

	for _, v := range []any{nil, 1, "s", (*int)(nil), fmt.Errorf("e"), []int{}, func() {}} {
		switch v := v.(type) {
		default:
			fmt.Printf("default:%T ", v)
		case nil, *int:
			say(v == nil)
		case int:
			defer func() { fmt.Println("captured", v) }()
			v++
		case interface{ Error() string }:
			say(v.Error())
		case string, []int:
			v = 0.5
			say(v)
		}
	}
}

func selects() {
	ready, none := make(chan int, 1), chan int(nil)
	channel := func(name string, c chan int) chan int { say(name); return c }
	var got [2]any
	ready <- 7
	select {
	case channel("a", none) <- say(1):
	case got[say(0)], got[say(1)] = <-channel("b", ready):
	case got[say(0)] = <-channel("c", none):
	}
	boxes := make(chan any, 1)
	select {
	case boxes <- 2.5:
	default:
	}
	close(ready)
outer:
	for i := 0; ; i++ {
	inner:
		select {
		case v, ok := (<-ready):
			for {
				switch {
				case i == 0:
					continue outer
				case i == 1:
					break inner
				}
				fmt.Println(got, <-boxes, v, ok)
				break outer
			}
		}
		say("after select")
	}
}

func scopes() {
	x := 1
	if x := x + 1; x > 5 {
	} else if x := x * 2; x > 5 {
	} else {
		x, y := x+1, x
		x, z := y, x
		fmt.Println(x, y, z)
	}
	type int string
	true, nil, len := false, int("n"), func(int) int { return "shadowed" }
	fmt.Println(x, true, len(nil))
x:
	for {
		break x
	}
}

func main() {
	loopVariables()
	ranges()
	switches()
	selects()
	scopes()
}
