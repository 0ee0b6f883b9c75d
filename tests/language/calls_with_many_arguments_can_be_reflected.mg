// However many arguments a function has, they reach it from a direct call, an interface and reflect.
package main

import (
	"fmt"
	"reflect"
	"runtime"
)

type words struct{ a, b, c, d, e, f string }
type large [20]int
type joiner struct{ name string }

type wide func(a, b, c words, f float32, l large, d, e, g, h words, last *int) (string, large)

func (j joiner) Join(a, b, c words, f float32, l large, d, e, g, h words, last *int) (string, large) {
	runtime.GC()
	l[0]++
	return fmt.Sprint(j.name, a.a, b.f, c.c, f, l[19], d.a, e.b, g.e, h.f, *last), l
}

func numbers(a, b, c, d, e, f, g, h int8, s, t, u, v, w, x, y, z float32, more float64, flag bool) string {
	return fmt.Sprint(a, g, h, s, z, more, flag)
}

func call(f wide) {
	w := func(n int) words { s := fmt.Sprint("w", n); return words{s, s, s, s, s, s} }
	l := large{19: 7}
	text, result := f(w(1), w(2), w(3), 1.5, l, w(4), w(5), w(6), w(7), new(8))
	fmt.Println(text, l[0], result[0])
}

// through returns a function that calls f by reflection.
func through[F any](f reflect.Value, first ...reflect.Value) F {
	body := func(in []reflect.Value) []reflect.Value { return f.Call(append(first, in...)) }
	return reflect.MakeFunc(reflect.TypeFor[F](), body).Interface().(F)
}

func main() {
	j := joiner{"j"}
	call(j.Join)
	call(through[wide](reflect.ValueOf(j.Join)))
	call(through[wide](reflect.ValueOf(joiner.Join), reflect.ValueOf(j)))
	call(through[wide](reflect.ValueOf(j).Method(0)))
	call(through[wide](reflect.TypeOf(j).Method(0).Func, reflect.ValueOf(j)))
	call(through[wide](reflect.TypeOf(&j).Method(0).Func, reflect.ValueOf(&j)))
	call(reflect.ValueOf(&j).Method(0).Convert(reflect.TypeFor[wide]()).Interface().(wide))

	made := numbers
	reflect.ValueOf(&made).Elem().Set(reflect.MakeFunc(reflect.TypeOf(numbers), reflect.ValueOf(numbers).Call))
	fmt.Println(made(1, 2, 3, 4, 5, 6, -7, -8, 0.5, 0, 0, 0, 0, 0, 0, 7.5, 8.25, true))
}
