// Literals, slicing, maps, comparison, conversions and the built-in functions.
// also: O0
package main

import (
	"fmt"
	"math"
	"unsafe"
)

//go:noinline
func id[T any](x T) T { return x }

func try(f func()) {
	defer func() { fmt.Println(recover()) }()
	f()
}

type point struct{ x, y int }

type padded struct {
	a int8
	_ int16
	b int64
	f float32
	s string
	z struct{}
}

func literals() {
	fmt.Println([...]string{5: "f", "g", 1: "b", "c"}, len([]int{99: 1}), [][]point{{{1, 2}}, nil, {1: {y: 3}}})
	fmt.Println(*[]*point{{1, 2}}[0], map[point]*[]int{{1, 2}: {3}}[point{1, 2}], map[[1]int]string{{1}: "a"})
	var made []*point
	var slices [][]int
	for range 2 {
		made, slices = append(made, &point{}), append(slices, []int{1, 2})
	}
	made[0].x, slices[0][0] = 5, 5
	fmt.Println(*made[1], slices, []int{} == nil, map[int]int{} == nil, id([3]int{1, 2, 3})[id(1)], *new(id(4) + 1))
	fmt.Println(map[int]string{id(1): "first", id(1): "last"})
}

func slicing() {
	a := [5]int{0, 1, 2, 3, 4}
	s := a[1:2:4]
	fmt.Println(s[:3], cap(s[1:]), (&a)[id(uint8(3)):], s[3:3], []int(nil)[0:0] == nil, a[5:] == nil)
	_ = append(s, 9)
	_ = append(s, 7, 7, 7)
	copy(a[1:], a[:])
	fmt.Println(a, append(a[:1], a[2:]...), append([]byte("a"), "bc"...), copy(make([]byte, 2), "xyz"))
	clear(a[3:])
	fmt.Println(a, append([]int(nil)) == nil, append([]int(nil), []int{}...) == nil, len(append(make([]struct{}, 1<<40), struct{}{})))
	fmt.Println([2]int(a[1:]), (*[0]int)([]int(nil)) == nil, (*[0]int)([]int{}) == nil, &(*[1]int)(s)[0] == &a[1])

	try(func() { _ = s[id(1)] })
	try(func() { _ = s[id(int8(-1))] })
	try(func() { _ = s[id(uint64(1<<63))] })
	try(func() { _ = s[id(2):] })
	try(func() { _ = s[:id(4)] })
	try(func() { _ = a[:id(6)] })
	try(func() { _ = s[id(-1):] })
	try(func() { _ = s[:id(3):id(2)] })
	try(func() { _ = s[id(2):id(1):2] })
	try(func() { _ = a[:1:id(6)] })
	try(func() { _ = "abc"[id(4):] })
	try(func() { _ = [2]int(s) })
	try(func() { var p *[3]int; _ = p[:] })
	try(func() { _ = &id((*[1 << 28]int)(nil))[1<<27] })
	try(func() { _ = *id((*struct{})(nil)) })
	try(func() { _ = &*id((*int)(nil)) })
	try(func() { _ = make([]int, id(-1)) })
	try(func() { _ = make([]int, id(2), id(1)) })
	try(func() { _ = make([]int, id(uint64(1<<62))) })
	try(func() { _ = make(chan int, id(-1)) })
	try(func() { _ = make(map[int]int, id(-1)) })
	try(func() { _ = append(make([]struct{}, id(math.MaxInt)), struct{}{}) })
}

func maps() {
	nan, negativeZero := math.NaN(), math.Copysign(0, -1)
	floats := map[float64]int{0: 1}
	floats[nan]++
	floats[nan]++
	floats[negativeZero]++
	delete(floats, nan)
	fmt.Println(floats, floats[nan])
	clear(floats)

	keys := map[any]int{1: 1, int8(1): 2, nil: 3, [2]any{"a", 0.0}: 4, padded{s: "ab"}: 5, 0i: 6}
	fmt.Println(len(floats), keys[int8(1)], keys[nil], keys[[2]any{"a", negativeZero}], keys[padded{s: id("a") + "b"}])
	fmt.Println(keys[complex(negativeZero, negativeZero)], map[struct{}]struct{}{{}: {}}, map[[0]int]bool{{}: true}[[0]int{}])
	var none map[any][200]int
	delete(none, 1)
	fmt.Println(none[1][199], len(none))
	try(func() { _ = none[[]int{}] })
	try(func() { delete(keys, [1]any{func() {}}) })

	big := map[[40]int][40]string{}
	for i := range 50 {
		big[[40]int{39: i}] = [40]string{39: fmt.Sprint(i)}
	}
	nested := map[string]map[string][]point{"a": {"b": {{}}}}
	nested["a"]["b"][0].y++
	fmt.Println(big[[40]int{39: 42}][39], nested)
}

func comparisons() {
	var x, y padded
	*(*[4]byte)(unsafe.Pointer(&x)) = [4]byte{0, 1, 2, 3}
	fmt.Println(x == y, any(x) == any(y), map[padded]bool{x: true}[y], [3]padded{x} == [3]padded{y})
	x.f = float32(math.NaN())
	boxed := any(x)
	fmt.Println(x == x, boxed == boxed, [0]float64{} == id([0]float64{}), "a\x00" > id("a"), id("\xff") > "a", id("") < "")
	fmt.Println(unsafe.Sizeof(x), unsafe.Offsetof(x.s), unsafe.Alignof(complex64(0)), unsafe.Sizeof([3]struct {
		a int32
		b int8
	}{}))
}

func conversions() {
	type myByte byte
	type myRune rune
	type text string
	fmt.Printf("%q %q %q %q\n", string(id(rune(-1))), string(id([]rune{0xd800, 'é'})), text([]myByte{65}), string([]myRune{66}))
	fmt.Println([]rune(id("a\xc3\xe4\xb8")), []myByte(text("é")), []byte(id("")) == nil, string(id(byte(200))))
	bytes := []byte("abc")
	s := string(bytes)
	m := map[string]int{string(bytes): 1}
	joined := string(bytes) + func() string { bytes[0] = 'x'; return "" }()
	for i, b := range []byte(s) {
		bytes[i] = b - 32
	}
	fmt.Println(s, m, len(joined), string(bytes), unsafe.String(&bytes[1], 2), unsafe.Slice(unsafe.StringData(s), 2))
	fmt.Println(*(*byte)(unsafe.Add(unsafe.Pointer(unsafe.SliceData(bytes)), int8(2))), unsafe.Slice((*int)(nil), 0) == nil)
	try(func() { _ = unsafe.Slice((*int)(nil), id(1)) })
	try(func() { _ = unsafe.String(&bytes[0], id(-1)) })
}

func variadic(first any, rest ...any) { fmt.Println(first, rest == nil, len(rest)) }
func three() (int, string, error)     { return 1, "", nil }

func main() {
	literals()
	slicing()
	maps()
	comparisons()
	conversions()
	variadic(three())
	variadic(0)
	variadic(0, nil)
	variadic(0, nil...)
	variadic(0, []any{1, 2})
	fmt.Println(append(func() ([]any, int, string) { return nil, 1, "s" }()), complex(func() (a, b float32) { return 1, 2 }()))
}
