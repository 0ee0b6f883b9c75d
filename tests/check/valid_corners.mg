// Programs that look wrong, and are right.
// RUN: %mgo check %s
package main

import "unsafe"

// Types may refer to themselves through anything but value.
type (
	tree     struct{ children []tree }
	function func(function) function
	channel  chan channel
	pointer  *pointer
	keyed    map[*keyed]keyed
	visitor  interface{ visit(node) }
	node     interface {
		visitor
		accept(visitor) node
	}
	link[T any] struct{ next *T }
	linked      link[linked]
	alias       = *aliased
	aliased     struct{ a alias }
	padded      struct {
		other *small
		pad   [unsafe.Sizeof(small{})]byte
	}
	small struct{ p *padded }
)

func (alias) method() {}

var _ interface{ method() } = &aliased{}

// Constraints may mention what they constrain.
type adder[A adder[A]] interface{ add(A) A }
type ordered[T interface{ less(T) bool }] []T
type graph[N vertex[E], E edge[N]] struct{}
type vertex[E any] interface{ edges() []E }
type edge[N any] interface{ ends() (N, N) }
type money int

func (m money) add(n money) money { return m + n }
func (m money) less(n money) bool { return m < n }
func sum[A adder[A]](a, b A) A    { return a.add(b) }

var _ = ordered[money]{sum(money(1), 2)}

type set[K comparable] = map[K]struct{}

func keys[M ~map[K]V, K comparable, V any](M) []K { return nil }

var _ []any = keys(set[any]{})

// Inference.
type getter[T any] interface{ get() T }
type cell[T any] struct{ value T }

func (c cell[_]) ignore() {}
func (c *cell[U]) get() U { return c.value }
func (c *cell[U]) set(U)  {}

func id[T any](x T) T                                    { return x }
func last[T any](xs ...T) T                              { return xs[len(xs)-1] }
func read[T any](g getter[T]) T                          { return g.get() }
func drain[T any](c <-chan T) T                          { return <-c }
func apply[A, B any](a A, f func(A) B) B                 { return f(a) }
func compose[A, B, C any](func(A) B, func(B) C, A) (c C) { return }
func fresh[T any, P interface {
	*T
	set(int)
}]() P {
	return new(T)
}
func swap[A, B any](a A, b B, n int) {
	if n > 0 {
		swap(b, a, n-1)
	}
}
func pair() (int, int) { return 1, 2 }

type ints []int

func inferred() func(string) string {
	var _ float64 = last(1, 2.5, 'a')
	var _ rune = last(1, 'a')
	var _ int = last(pair())
	var _ int = read(&cell[int]{})
	var _ int = drain(make(chan int))
	var _ string = apply("", id)
	var _ bool = compose(id, id, true)
	var _ *cell[int] = fresh[cell[int]]()
	var named = last([]int{}, ints{})
	var _ *ints = &named
	var f func(int) int
	f, _ = id, f
	return id
}

func generic[B ~string | ~[]byte, N ~int8 | ~float32, C chan int | <-chan int, S ~struct{ x int }](b B, n N, c C) {
	_ = append([]byte{b[0]}, b[1:]...)
	_ = copy([]byte{}, b) + len(b)
	_ = B("text")
	_ = -n*2 + N(1.0) + min(n, 1)
	for range c {
	}
	_ = []S{{x: 1}}
	type local[T any] struct {
		n N
		t T
	}
	_ = local[B]{n, b}
	_ = unsafe.Sizeof(n)
}

// Constants are exact. Each index is 0 only if the value is right.
const (
	huge  = 1 << 500
	third = 1.0 / 3
	a, b  = iota, 1 << iota
	c, d
)

var check [1]int
var (
	_ = check[huge>>499-2]
	_ = check[third*3-1]
	_ = check[7/2-3]
	_ = check[-7%3+1]
	_ = check[1e5000/1e4999-10]
	_ = check[c-3+d-8]
	_ = check[^uint8(1)-254]
	_ = check[int(real(2i*2i))+4]
	_ = check[0x1p-2*4-1]
	_ = check[0o17+017+0b1+1_0-41]
	_ = check[len("é"+string(rune(-1)))-5]
	_ = check[len([...]int{5: 1, 2})-7]
	_ = check[int(float32(16777217)-16777216)]
	_ = check[max(1, 2.5, 'a')-97]
	_ = check[unsafe.Sizeof(struct {
		a int32
		b struct{}
	}{})-8]
)

type truth bool

func statements(n uint, m map[string]int, i any) (int int, err error) {
	var _ int8 = 1.0 << n
	_ = uint64(1<<n) + 1<<63
	_ = check[1.0<<n]
	var ok truth
	int, ok = m[""]
	ok = n > 0 && ok
	_ = struct {
		x byte `tag`
	}(struct{ x uint8 }{})
	_ = []*cell[bool]{{true}, nil}
	_ = map[[1]bool]*ints{{true}: {1}}
	_ = new(n + 1)
	switch v := i.(type) {
	case nil, bool:
	case error:
		err = v
	}
	switch {
	case true:
		fallthrough
	case true:
	}
	var small uint8
	for small = range 255 {
		_ = small
	}
	goto end
	{
		hidden := 1
		_ = hidden
	}
end:
	for {
		select {
		default:
			break
		}
	}
}

func _()    {}
func _()    {}
func init() {}
func init() {}
func main() {}
