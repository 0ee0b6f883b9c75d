// Each operation that a type set allows does, in every instance, what it does for that type.
package main

import (
	"fmt"
	"iter"
	"reflect"
	"unsafe"
)

type Num interface {
	~int8 | ~uint16 | ~float32 | ~complex64 | ~int
}

func poly[T Num](x T) T                                                { return x*x*3 + 100 - T(2) }
func conv[A, B ~int8 | ~uint32 | ~float32 | ~float64 | ~uint64](a A) B { return B(a) }
func str[T ~string | ~[]byte](t T) (string, byte, T, int) {
	return string(t), t[1], t[1:], copy(make([]byte, 9), t)
}
func app[T ~string | ~[]byte](t T) []byte                              { return append([]byte("x"), t...) }
func toS[T rune | []rune | []byte | string | byte](t T) string         { return string(t) }
func fromS[T []rune | []byte | string]() T                             { return T("héj") }
func idx[T [3]int | []int | *[3]int](t T) int                          { return t[2] + len(t) + cap(t) }
func ln[T map[int]int | chan int | string | [4]int](t T) int           { return len(t) }
func half[T int | float64](t T) T                                      { return t / 2 }
func third[T float32 | float64]() T                                    { return 1.0 / 3 }
func shl[T int8 | uint64](n int) T                                     { return 1 << n }
func zero[T any]() (t T)                                               { return }
func isNil[T *int | []int | map[int]int | func() | chan int](t T) bool { return t == nil }
func nilOf[T *int | []int | unsafe.Pointer]() T                        { return T(nil) }
func eq[T comparable](a, b T) bool                                     { return a == b }
func eqAny[T comparable](a T, b any) bool                              { return a == b }
func sw[T any](v any) string {
	switch x := v.(type) {
	case T:
		return fmt.Sprintf("T %T", x)
	case int:
		return "int"
	case []T, map[string]T:
		return fmt.Sprintf("many %T", x)
	case func(T) T:
		return "func"
	case nil:
		return "nil"
	}
	return "other"
}
func as[T any](v any) T { return v.(T) }
func sz[T any]() (uintptr, uintptr, uintptr) {
	var s struct {
		a byte
		t T
	}
	return unsafe.Sizeof(s), unsafe.Alignof(s.t), unsafe.Offsetof(s.t)
}

type Str interface{ String() string }
type N int

func (n N) String() string { return fmt.Sprint("N", int(n)) }

type E struct{ Str }
type PE struct{ *N }

func mv[T Str](t T) (func() string, func(T) string) { return t.String, T.String }
func call[T Str](t T) string                        { return t.String() }

type Setter[T any] interface {
	*T
	Set(int)
}

func (n *N) Set(i int) { *n = N(i) }
func mk[T any, P Setter[T]]() T {
	var t T
	f := P(&t).Set
	f(3)
	P.Set(&t, 4)
	return t
}

type Tree[K comparable, V any] struct {
	l, r *Tree[K, V]
	k    K
	v    V
}

func (t *Tree[A, _]) All() iter.Seq[A] {
	return func(y func(A) bool) {
		if t == nil {
			return
		}
		for k := range t.l.All() {
			if !y(k) {
				return
			}
		}
		if y(t.k) {
			t.r.All()(y)
		}
	}
}

type Box[T any] struct{ V T }

func (b Box[T]) Get() T { return b.V }

type Emb[T any] struct {
	Box[T]
	*Tree[string, T]
}
type Al[T any] = map[string]Box[T]
type Set[T comparable] = map[T]struct{}

func local[T any]() any {
	type L struct{ x T }
	type M struct{ l []L }
	return func() any { return M{} }()
}
func lit[T ~struct{ a, b int }]() T { return T{a: 1, b: 2} }
func lits[S ~[]E, E any](e E) S     { return S{2: e} }
func plit[P *struct{ a int }]() []P { return []P{{1}} }
func mapl[M ~map[K]V, K comparable, V any](k K, v V) M {
	m := make(M)
	m[k] = v
	clear(m)
	return M{k: v}
}
func ch[C ~chan E | ~<-chan E, E any](c C) (r []E) {
	for e := range c {
		r = append(r, e)
	}
	return
}
func fn[F ~func(int, ...string) int](f F) int { defer f(0); return f(1, "a", "b") }
func rng[T ~uint8](n T) (s T) {
	for i := range n {
		s += i
	}
	return
}
func ptr[T any](v T) *T                      { return new(v) }
func mm[T ~string | ~float64](a ...T) (T, T) { return min(a[0], a[1], a[2]), max(a[0], a[1], a[2]) }
func swc[T int8 | float64](t T) string {
	switch t {
	case 1:
		return "1"
	case 2, 3:
		return "23"
	}
	return "d"
}
func toArr[S ~[]int, A [2]int | *[2]int | []int](s S) A { return A(s) }
func toI[T Str](t T) Str                                { return t }
func rec[T any](n int, t T) string {
	if n == 0 {
		return fmt.Sprintf("%T", t)
	}
	return rec(n-1, t)
}

type F[T any] func(T) F[T]
type Adder[A Adder[A]] interface{ Add(A) A }

func (n N) Add(m N) N                         { return n + m }
func dbl[A Adder[A]](a A) A                   { return a.Add(a) }
func apply[A, B any](a A, f func(A) B) B      { return f(a) }
func id[T any](t T) T                         { return t }
func cplx[T complex64 | complex128](t T) T    { return t*1i + 0.1 }
func neg[T int8 | float32 | complex64](t T) T { t++; t -= 1; return -t }
func deferG[T any](t T) (r T) {
	defer func() {
		if v, ok := recover().(T); ok {
			r = v
		}
	}()
	panic(t)
}

func main() {
	fmt.Println(poly[int8](9), poly[uint16](300), poly[float32](.1), poly[complex64](1i), poly(N(2)))
	fmt.Println(conv[int8, uint32](-1), conv[float32, float64](.1), conv[uint64, float32](1<<63+12345), conv[float64, int8](-3.9), conv[int8, uint64](-2))
	fmt.Println(str("abc"))
	fmt.Println(str([]byte("abc")))
	fmt.Println(app("ab"), app([]byte{1}), toS('é'), toS([]rune{65}), toS([]byte{66}), toS("c"), toS(byte(200)))
	fmt.Println(fromS[[]rune](), fromS[[]byte](), fromS[string]())
	fmt.Println(idx([3]int{1, 2, 3}), idx([]int{1, 2, 3, 4}), idx(&[3]int{4, 5, 6}), ln("ab"), ln([4]int{}), ln(map[int]int(nil)), ln(make(chan int)))
	try("idx nil", func() { idx((*[3]int)(nil)) })
	fmt.Println(half(3), half(3.0), third[float32](), third[float64](), shl[int8](7), shl[uint64](63), shl[int8](9))
	fmt.Println(zero[any](), zero[[30]string](), zero[struct{}](), isNil([]int{}), isNil[func()](nil), nilOf[[]int]() == nil, nilOf[unsafe.Pointer]())
	try("eq", func() {
		fmt.Println(eq[any](1, 1), eq[Str](N(1), N(1)), eqAny(1, 1), eqAny[any](nil, nil), eqAny[Str](N(1), N(1)))
		eq[any]([]int{}, []int{})
	})
	fmt.Println(sw[int](1), sw[string](1), sw[any](1), sw[any](nil), sw[Str](N(1)), sw[int]([]int{}), sw[error](nil), sw[N](id[N]))
	try("as", func() { as[Str](1) })
	try("as", func() { as[int](nil) })
	try("as", func() { as[any](nil) })
	try("as", func() { as[Box[N]](Box[int]{}) })
	fmt.Println(sz[struct{}]())
	fmt.Println(sz[complex64]())
	fmt.Println(sz[[0]int64]())
	n := N(4)
	for _, s := range []Str{n, &n, E{n}, PE{&n}, &E{&n}} {
		f, g := mv(s)
		fmt.Println(f(), g(s), call(s))
	}
	f, g := mv(&n)
	fmt.Println(f(), g(&n), call(E{n}), call(PE{&n}), mk[N]())
	try("nil mv", func() { mv[Str](nil); fmt.Println("ok") })
	t := &Tree[string, int]{k: "b", l: &Tree[string, int]{k: "a"}, r: &Tree[string, int]{k: "c"}}
	e := Emb[int]{Box[int]{3}, t}
	for k := range e.All() {
		fmt.Println(k, e.Get(), Emb[int].Get(e), (*Emb[int]).Get(&e), any(e).(interface{ Get() int }).Get())
	}
	fmt.Printf("%T %T %T %T %T\n", Al[N]{}, Set[Box[*N]]{}, local[int](), local[Box[error]](), Box[struct{ x Box[func(...int)] }]{})
	fmt.Println(local[int]() == nil, reflect.TypeOf(local[int]()) == reflect.TypeOf(local[int]()), reflect.TypeOf(local[int]()) == reflect.TypeOf(local[N]()))
	fmt.Println(lit[struct{ a, b int }](), lits[[]string]("x"), *plit()[0], mapl[map[N]bool](1, true))
	c := make(chan N, 2)
	c <- 1
	close(c)
	fmt.Println(ch(c), fn(func(a int, s ...string) int { return a + len(s) }), rng(uint8(255)), *ptr("s"), **ptr(ptr(2.5)))
	fmt.Println(mm("b", "a", "c"))
	z := 0.0
	fmt.Println(mm(z, -z, 0))
	fmt.Println(mm(1, z/z, 3))
	fmt.Println(swc[int8](3), swc(1.0), swc(1.5), toArr[[]int, [2]int]([]int{1, 2, 3}), *toArr[[]int, *[2]int]([]int{1, 2}), toArr[[]int, []int](nil))
	fmt.Println(toI[Str](nil) == nil, toI[*N](nil) == nil, rec(2, F[int](nil)), dbl(N(2)), apply(2, id), apply("s", ptr) != nil)
	var h func(string) string = id
	fmt.Println(h("h"), cplx[complex64](1), cplx(2i), neg[int8](-128), neg[float32](0), neg[complex64](0), deferG(7), deferG([15]string{3: "x"}), deferG[error](nil))
}

func try(name string, f func()) {
	defer func() {
		if r := recover(); r != nil {
			fmt.Println(name, "panics:", r)
		}
	}()
	fmt.Print(name, ": ")
	f()
}
