// Initialisation, the order of evaluation, and the two phases of an assignment.
// also: O0
package main

import "fmt"

func say[T any](label string, value T) T {
	fmt.Print(label, " ")
	return value
}

var (
	total         = say("total", left+viaMethod())
	left, right   = pair()
	_             = say("blank", 0)
	hidden        = say("hidden", 5)
	value, exists = table["k"]
	table         = map[string]int{"k": say("table", right)}
	cycle         = &node{name: "static", next: &node{name: "tail"}}
	alias         = &cycle.next.name
	copied        = grid
	grid          = [...][2]int{2: {1: 7}, {8}}
)

type node struct {
	name string
	next *node
}

type reader struct{}

func (reader) read() int { return hidden }
func viaMethod() int     { return reader.read(reader{}) }
func pair() (int, int)   { return say("pair", 1), 2 }

func init() { grid[2][1]++; say("init1", 0) }
func init() { fmt.Println("init2", total, value, exists, *alias, copied, grid) }

func try(f func()) {
	defer func() { fmt.Println(recover()) }()
	f()
}

func calls() {
	s, m := []int{0, 0, 0}, map[int]int{}
	c := make(chan int, 2)
	c <- 1
	say("s", s)[say("i", 0)], say("m", m)[say("k", 1)] = say("x", 1)+<-c, say("y", 2)
	say("s", s)[say("once", 1)] += say("z", 3)
	say("m", m)[say("once", 1)]++
	say("f", func(...int) {})(say("a", 1), say("b", 2))
	say("c", c) <- say("v", 1)
	_ = say("l", false) && say("never", true) || say("r", true)
	_ = map[int]int{say("k1", 1): say("v1", 1), say("k2", 2): say("v2", 2)}
	_ = [...]int{2: say("first", 1), 0: say("second", 2)}
	_ = node{next: say("next", cycle), name: say("name", "")}
	_ = say("base", s)[say("lo", 0):say("hi", 1):say("max", 2)]
	_ = len([2]int{say("evaluated", 1)})
	fmt.Println(s, m)
}

func assignments() {
	i, s := 0, []int{0, 1, 2}
	i, s[i] = 1, 9
	s[0], s[0] = 1, 2
	old := s
	s, s[1] = nil, 7
	fmt.Println(i, s, old)

	p := &node{name: "a", next: &node{name: "b"}}
	first := p
	p, p.name, p.next = p.next, "c", nil
	fmt.Println(*first, *p)

	a := [3]int{1, 2, 3}
	a = [3]int{a[2], a[0], a[1]}
	type point struct{ x, y int }
	q := point{1, 2}
	q = point{q.y, q.x}
	b := [2][3]int{a, {7}}
	b[0], b[1] = b[1], b[0]
	pointer := &q
	*pointer = point{y: q.x}
	fmt.Println(a, q, b)

	x := []int{3, 5, 7}
	i = 2
	for i, x[i] = range x {
		break
	}
	fmt.Println(i, x)

	type flag bool
	var boxed any
	var ok flag
	boxed, ok = map[int]point{1: q}[1]
	fmt.Println(boxed, ok)
	var truth any
	q, truth = any(1).(point)
	fmt.Println(q, truth)

	m := map[string][]int{}
	zero := 0
	try(func() { m["a"] = append(m["a"], 1/zero) })
	try(func() { m["b"] = x[zero+5:] })
	try(func() { x[0], x[9] = 100, 200 })
	try(func() { var p *point; p.x = say("right side first", 1) })
	try(func() { var m map[int]int; m[say("key", 1)] = say("value", 1) })
	fmt.Println(m, x)

	grown := map[int]int{}
	grown[0] += func() int {
		for k := 1; k < 100; k++ {
			grown[k] = k
		}
		return 5
	}()
	fmt.Println(grown[0], len(grown))
}

func swapped() (a, b [2]int) {
	a, b = [2]int{1}, [2]int{2}
	return b, a
}

func mutate(a [40]int, p *[40]int) int {
	p[0] = 5
	a[1] = 6
	return a[0]
}

func rotate(a *[9]int) (r [9]int) {
	for i := range r {
		r[i] = a[(i+1)%9]
	}
	return
}

func abandon() (r [9]int) {
	r[0] = 99
	panic("abandoned")
}

func copies() {
	fmt.Println(swapped())
	var big [40]int
	fmt.Println(mutate(big, &big), big[:2])
	nine := [9]int{1, 2, 3, 4, 5, 6, 7, 8, 9}
	nine = rotate(&nine)
	try(func() { nine = abandon() })
	boxed := any(nine)
	nine[0] = 0
	fmt.Println(nine, boxed)

	n := 1
	bump := func() int { n++; return n }
	fmt.Println([]int{n, bump(), n}, n+bump())
}

func main() {
	calls()
	assignments()
	copies()
}
