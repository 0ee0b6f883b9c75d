// Method sets, embedding, method values and the identity of types in interfaces.
// also: O0
package main

import "fmt"

type Counter struct{ n int }

func (c Counter) Get() int { return c.n }
func (c *Counter) Add(by ...int) {
	for _, n := range by {
		c.n += n
	}
}

type Getter interface{ Get() int }
type Adder interface {
	Getter
	Add(...int)
}

type ByValue struct {
	pad string
	Counter
}
type ByPointer struct{ *ByValue }
type ByInterface struct{ Getter }
type Shadowed struct {
	ByValue
	Get string
}
type Ambiguous struct {
	ByInterface
	Counter2
}
type Counter2 struct{ Counter }

type Func func() int
type Map map[int]int
type Chan chan int
type OnePointer struct{ p *int }
type OneElement [1]*int
type Empty struct{}
type Big [20]float32

func (f Func) Get() int       { return f() }
func (m Map) Get() int        { return len(m) }
func (c Chan) Get() int       { return cap(c) }
func (o OnePointer) Get() int { return *o.p }
func (o OneElement) Get() int { return *o[0] }
func (Empty) Get() int        { return -1 }
func (b Big) Get() int        { b[19]++; return int(b[19]) }

func (b Big) Many(i int8, f float32, s string, c complex64, e any) (Big, string, float32, int8, any, complex64, bool) {
	return b, s, f, i, e, c, true
}

func try(f func()) {
	defer func() { fmt.Println(recover()) }()
	f()
}

func methodValues() {
	c := Counter{1}
	get, add := c.Get, c.Add
	var g Getter = &c
	late := g.Get
	g = nil
	add(1, 2)
	(*Counter).Add(&c, []int{3}...)
	fmt.Println(get(), late(), Counter.Get(c), (*Counter).Get(&c), Getter.Get(c), Adder.Get(&c))

	p := ByPointer{&ByValue{Counter: c}}
	ByPointer.Add(p, 10)
	fmt.Println((*ByPointer).Get(&p), struct{ Getter }.Get(struct{ Getter }{p}), interface{ Get() int }.Get(p))
	many := any(struct{ *Big }{&Big{1}}).(interface {
		Many(int8, float32, string, complex64, any) (Big, string, float32, int8, any, complex64, bool)
	}).Many
	fmt.Println(many(-1, 2.5, "s", 3i, 'e'))

	var none *Counter
	try(func() { _ = none.Add })
	try(func() { _ = none.Get })
	try(func() { _ = g.Get })
	try(func() { ByPointer{}.Add() })
	try(func() { ByInterface{}.Get() })
}

func methodSets() {
	seven := 7
	for _, v := range []any{
		Counter{1}, &Counter{2}, ByValue{}, &ByValue{}, ByPointer{&ByValue{}}, ByInterface{Empty{}}, Shadowed{},
		&Shadowed{}, Ambiguous{}, struct{ *Counter }{&Counter{3}}, new(Getter), Func(func() int { return 4 }),
		Map{1: 1}, &Map{}, make(Chan, 5), OnePointer{&seven}, &OnePointer{&seven}, OneElement{&seven}, Big{}, &Big{},
	} {
		_, adds := v.(Adder)
		if g, ok := v.(Getter); ok {
			fmt.Printf("%T %v %d %d\n", v, adds, g.Get(), g.Get())
		} else {
			fmt.Printf("%T %v\n", v, adds)
		}
	}
}

func local1() any { type T int; return T(1) }
func local2() any { type T int; return T(1) }

func identity() {
	type alias = Counter
	type tagged = struct {
		n int `tag`
	}
	plain := struct{ n int }{1}
	fmt.Println(local1() == local1(), local1() == local2(), any(alias{}) == any(Counter{}), any(byte(1)) == any(uint8(1)))
	fmt.Println(any(plain) == any(tagged(plain)), any(plain) == any(Counter(plain)), plain == Counter{1})
	fmt.Println(any(struct{ alias }{}) == any(struct{ Counter }{}), any((chan int)(nil)) == any((<-chan int)(nil)))
	fmt.Println(Getter(Counter{1}) == any(Counter{1}), Getter(Counter{1}) == Counter{1}, Getter((*Counter)(nil)) == nil)
	fmt.Printf("%T | %T | %T\n", tagged{}, make(chan (<-chan func(...int) (a, b error))), new(interface{ Adder }))

	try(func() { _ = local1().(Getter) })
	try(func() { _ = Getter(Empty{}).(Counter) })
	try(func() { _ = Getter(nil).(Counter) })
	try(func() { _ = Getter(nil).(any) })
	try(func() { type T int; _ = local1().(T) })
	try(func() { _ = any(Map{}) == any(Map{}) })
	try(func() { _ = any(Map{}) == any(Func(nil)) })
	try(func() { _ = [2]any{1, Map{}} == [2]any{2, Map{}} })
	try(func() { _ = ByInterface{Map{}} == ByInterface{Map{}} })
}

func main() {
	methodValues()
	methodSets()
	identity()
}
