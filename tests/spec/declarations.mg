// Declarations that are legal but seldom written.
// also: O0
package main

import (
	"fmt"
	. "strings"
	"unsafe"
)

func _()        {}
func _(int)     {}
func _[T any]() {}

type _ int
type Blank struct{ _, _ int }

func (Blank) _()    {}
func (_ *Blank) _() {}
func (b Blank) M()  {}
func (Blank) init() {}
func (Blank) main() {}

type (
	Slice   []Slice
	Dict    map[string]Dict
	Pointer *Pointer
	Func    func(Func) Func
	Chan    chan Chan
	Array   [2]*Array
	Iface   interface{ Next(Iface) []Iface }
	Sized   struct {
		pad [unsafe.Sizeof(uintptr(0))]byte
	}
	Bool    bool
	Text    string
	Twin    Blank
	Alias   = *Blank
	Nothing [0][1 << 30]int
)

var (
	_, _          = fmt.Print("blank initialiser\n")
	a, b, c       = c + 1, a * 2, 1
	table         = map[string]func() int{"len": func() int { return len(names) }}
	names         = []string{3: "d"}
	boxed     any = &[]any{1, Text("t"), [1]any{2.5}, &a}
	method        = Blank{}.M
	window        = array[1:3]
	array         = [...]int8{1, 2, 3, 4}
	field         = &record.inner[1]
	record        = struct{ inner [2]Text }{[2]Text{1: "in"}}
	instance      = first[Bool]
	bytes         = []byte("abc")
	world, 世界     = "x", 'y'
)

func first[T any](x, _ T) (_ T) { return x }

func unnamed(int, string, ...float64) (_ int, _ error) { return }

func zeroSized(a struct{}, n int, b [0]string, c Nothing) (struct{}, int, [0]string) { return a, n, b }

func manyArguments(a, b, c, d, e, f, g, h int8, i, j, k, l, m, n, o, p, q float32, r, s, t string, u [1]bool) (
	string, float32, float32, float32, float32, float32, int8, int8, int8, int8, int8, [1]bool) {
	return r + s + t, q, p, o + n + m, l + k, j + i, h, g, f + e, d + c, b + a, u
}

func endless() int {
	for {
		select {
		default:
			switch {
			default:
				goto out
			}
		}
	}
out:
	{
		return 1
		panic("unreachable")
	}
}

func recursiveTypes() {
	var p Pointer
	p = &p
	var f Func
	f = func(Func) Func { return f }
	ch := make(Chan, 1)
	ch <- ch
	fmt.Println(Slice{{}, {{}, nil}}, Dict{"a": {"b": nil}}, ***p == p, f(f)(nil) != nil, <-ch == ch, Array{{}}[0][1] == nil)
	type list struct {
		*list
		n int
	}
	fmt.Printf("%v %T %T %T\n", list{&list{nil, 1}, 2}.list.n, new(Iface), Alias(nil), struct {
		error
		*Text
		int `a:"b"`
	}{})
}

func main() {
	var truth Bool = a < b
	truth = truth && !(a == b)
	method()
	window[0], bytes[0] = 9, 'x'
	fmt.Println(a, b, c, truth, table["len"](), (*boxed.(*[]any))[:3], array, cap(window), *field, instance(true, false))
	fmt.Println(ToUpper(string(bytes)), world, 世界, Twin(Blank{1, 2}), Blank{1, 2} == Blank{3, 4}, len(Sized{}.pad), endless())
	fmt.Println(unnamed(1, ""))
	fmt.Println(zeroSized(struct{}{}, 5, [0]string{}, Nothing{}))
	call := []any{manyArguments}[0].(func(_, _, _, _, _, _, _, _ int8, _, _, _, _, _, _, _, _, _ float32, _, _, _ string, _ [1]bool) (
		string, float32, float32, float32, float32, float32, int8, int8, int8, int8, int8, [1]bool))
	fmt.Println(call(1, 2, 3, 4, 5, 6, 7, -8, 1, 2, 3, 4, 5, 6, 7, 8, 9, "r", "s", "t", [1]bool{true}))
	recursiveTypes()

	(a), (b) = (b), (a)
	(_) = 1
	(func() {})()
	(fmt.Println)((a), (len)("ab"), (*int)(&b) == &b, (func())(nil) == nil, ([]int)(nil) == nil)
	const iota = iota + 5
	for range [0]int{} {
	}
	for _ = range 1 {
	}
	for _, _ = range "a" {
	}
	switch _ = 1; interface{}(nil).(type) {
	}
	if false {
		fmt.Println(1 / a)
	} else if const_ := iota; true {
		fmt.Println(const_)
	}
}
