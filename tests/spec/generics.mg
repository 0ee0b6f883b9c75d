// Type parameters: inference, operations on type sets, and the identity of instances.
// also: O0
package main

import (
	"fmt"
	"unsafe"
)

type Number interface{ ~int8 | ~uint32 | ~float32 }

type Small int8

func (s Small) String() string { return fmt.Sprint("small", int(s)) }
func (s *Small) Set(n int)     { *s = Small(n) }

func average[T Number](a, b T) T         { return (a + b + 1) / 2 }
func convert[To, From Number](x From) To { return To(x) }
func shift[T ~int8 | ~uint64](n int) T   { return 1 << n >> 1 }
func wraps[T ~int8 | ~int64]() T         { return T(100) + T(100) }
func size[T any]() uintptr               { var x struct{ a, b T }; return unsafe.Sizeof(x) }
func head[T ~string | ~[]byte](s T) string {
	return fmt.Sprint(s[0], len(s), append([]byte{}, s[1:]...), string(s))
}
func last[T [2]int | [3]int | []int](s T) int {
	return s[len(s)-1]
}
func equal[T comparable](a, b T) bool { return a == b }
func isNil[T any](x T) bool           { return any(x) == nil }
func first[T any](xs ...T) T          { return xs[0] }
func identity[T any](x T) T           { return x }
func apply[A, B any](a A, f func(A) B) B {
	return f(a)
}

func parse[T any, P interface {
	*T
	Set(int)
}](n int) (x T) {
	set := P.Set
	set(&x, n)
	return x
}

func show[T fmt.Stringer](x T) string {
	bound := x.String
	return bound() + T.String(x)
}

func classify[T any](v any) string {
	switch v.(type) {
	case T:
		return "T"
	case int:
		return "int"
	case []T, map[string]T:
		return "container"
	}
	return "other"
}

func local[T any]() any {
	type inner struct{ value T }
	return func() any { return inner{} }()
}

func unrelated[T any]() any {
	type inner int
	return inner(0)
}

func build[M ~map[K]V, K comparable, V any, C ~chan V](key K, c C) M {
	m := make(M)
	for v := range c {
		m[key] = v
	}
	return m
}

func literal[T ~struct{ x int }, S ~[]*T]() S { return S{{x: 1}, {2}} }

type List[T any] struct {
	next  *List[T]
	value T
}

func (l *List[E]) Push(v E) *List[E] { return &List[E]{l, v} }
func (l *List[_]) Len() int {
	if l == nil {
		return 0
	}
	return 1 + l.next.Len()
}
func (l List[T]) Pair() Pair[T, []T] { return Pair[T, []T]{l.value, nil} }

type Pair[A, B any] struct {
	A A
	B B
}
type Same[T any] = Pair[T, T]
type Stack struct{ *List[string] }

type Adder[A Adder[A]] interface{ Add(A) A }

func (s Small) Add(t Small) Small { return s + t }
func twice[A Adder[A]](a A) A     { return a.Add(a) }

type Source[T any] interface{ Pair() Pair[T, []T] }

func drain[T any](s Source[T]) T { return s.Pair().A }

func even[T any](n int) bool { return n == 0 || odd[T](n-1) }
func odd[T any](n int) bool  { return n != 0 && even[T](n-1) }

var global = apply(3, identity)

func main() {
	fmt.Println(average[Small](100, 100), average[uint32](1, 2), average[float32](1, 1), convert[int8](float32(-2.5)))
	fmt.Println(convert[uint32](Small(-1)), shift[int8](7), shift[uint64](63), wraps[int8](), wraps[int64](), size[int16]())
	fmt.Println(head("ab"), head([]byte("cd")), last([2]int{1, 2}), last([3]int{2: 3}), last([]int{4}))
	fmt.Println(equal[any](1, 1.0), equal(Pair[int, string]{}, Pair[int, string]{}), isNil[error](nil), isNil[*int](nil))
	fmt.Printf("%T %T %T %T\n", first(1, 2.5), first(1, 'a'), first(1, Small(2)), first([]int{}, Ints{}))
	var f func(string) string = identity
	fmt.Println(f("f"), global, parse[Small](5), show(Small(1)), show(new(Small)), show[fmt.Stringer](Small(2)), twice(Small(4)))
	fmt.Println(classify[int](1), classify[string](1), classify[any](1), classify[fmt.Stringer](Small(0)), classify[int]([]int{}))
	fmt.Println(local[int]() == local[int](), local[int]() == local[uint](), unrelated[int]() == unrelated[uint]())
	fmt.Printf("%T %T %T\n", local[Small](), Same[map[string]*Small]{}, List[struct{ X any }]{}.Pair())

	c := make(chan float64, 1)
	c <- 1.5
	close(c)
	fmt.Println(build[map[string]float64]("k", c), *literal[struct{ x int }, []*struct{ x int }]()[1])
	stack := Stack{}
	stack.List = stack.Push("a").Push("b")
	fmt.Println(any(stack).(interface{ Len() int }).Len(), drain(stack), (*List[string]).Len(stack.next), even[Stack](7))
	fmt.Println(any(Same[int]{}) == any(Pair[int, int]{}))

	defer func() { fmt.Println(recover()) }()
	equal[any]([]int{}, []int{})
}

type Ints []int
