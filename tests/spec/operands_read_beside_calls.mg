// Where the specification leaves open whether an operand is read before or after a call, mgo chooses as Go does.
package main

import (
	"fmt"
	"unsafe"
)

type pair struct{ a, b int }
type wrapped struct{ s string }
type flag bool
type speaker interface{ say(int) int }
type voice int

func (v voice) say(int) int { return int(v) }

type state struct {
	n       int
	small   uint8
	on      bool
	text    string
	bytes   []byte
	pair    pair
	boxed   any
	pointer any
	table   map[int][]int
	call    func(int) int
	speaker speaker
}

var (
	s        *state
	n        int
	one, two = 1, 2
	byPair   = map[pair]int{{1, 0}: 1, {2, 0}: 2}
	byByte   = map[uint8]int{1: 1, 2: 2}
	byInt    = map[int]int{1: 1, 2: 2}
	byAny    = map[any]int{1: 1, 2: 2}
	byText   = map[string]int{"1": 1, "2": 2}
	pairs    = map[int]pair{1: {1, 0}, 2: {2, 0}}
)

//go:noinline
func set(to int) int {
	digit := string(rune('0' + to))
	n = to
	*s = state{to, uint8(to), to == 2, digit, []byte(digit), pair{to, 0}, to, [...]*int{nil, &one, &two}[to],
		map[int][]int{}, func(int) int { return to }, voice(to)}
	return 0
}

// Every operand gives 1 before this call and 2 after it.
//
//go:noinline
func change() int { return set(2) }

//go:noinline
func current() *state { return s }

func number(v any) int {
	switch v := v.(type) {
	case int:
		return v
	case uint8:
		return int(v)
	case bool:
		if v {
			return 2
		}
		return 1
	case flag:
		return number(bool(v))
	case string:
		return int(v[0] - '0')
	case wrapped:
		return number(v.s)
	case pair:
		return v.a
	case *pair:
		return v.a
	case [1]byte:
		return int(v[0] - '0')
	}
	panic("unknown type")
}

func show(name string, value int) {
	fmt.Println(name, [...]string{"?", "before", "after"}[value])
	set(1)
}

func first[T any](v T, _ int) T          { return v }
func boxed(v any, _ int) int             { return number(v) }
func variadic(v ...any) int              { return number(v[0]) }
func returned() (any, int)               { return s.small + 0, change() }
func asserted[T any](s *state) T         { return first(s.boxed.(T), change()) }
func bound[T speaker](v T) func(int) int { return v.say }

func conversions() {
	show("int to interface", boxed(s.n+0, change()))
	show("string to interface", boxed(s.text+"", change()))
	show("struct of a string to interface", boxed(wrapped{s.text}, change()))
	show("byte variable to interface", boxed(s.small, change()))
	show("byte to interface", boxed(s.small+0, change()))
	show("bool to interface", boxed(s.n == 2, change()))
	show("converted bool to interface", boxed(flag(s.on), change()))
	show("struct variable to interface", boxed(s.pair, change()))
	show("struct to interface", boxed(pair{s.n, 0}, change()))
	show("pointer to interface", boxed(&pair{s.n, 0}, change()))
	show("map element to interface", boxed(pairs[s.n], change()))
	show("explicit interface", number(first(any(pair{s.n, 0}), change())))
	show("variadic", variadic(s.n == 2, change()))
	show("element", number([]any{s.n == 2, change()}[0]))
	show("field", number(struct{ v, w any }{s.n == 2, change()}.v))
	show("appended", number(append([]any(nil), s.n == 2, change())[0]))
	show("returned", boxed(returned()))
	var target any
	target, _ = s.n == 2, change()
	show("assigned", number(target))
	show("to bytes", int(first([]byte(s.text), change())[0]-'0'))
	show("to runes", int(first([]rune(s.text), change())[0]-'0'))
	show("to string", number(first(string(s.bytes), change())))
	show("to array", number(first([1]byte(s.bytes), change())))
	show("to array to interface", boxed([1]byte(s.bytes), change()))
	show("to array pointer", number(*first((*[1]byte)(s.bytes), change())))
}

func lookUps() {
	show("int key", byInt[s.n+0]+change())
	show("byte variable key", byByte[s.small]+change())
	show("byte key", byByte[s.small+0]+change())
	show("struct variable key", byPair[s.pair]+change())
	show("struct key", byPair[pair{s.n, 0}]+change())
	show("interface key", byAny[s.n]+change())
	show("interface variable key", byAny[s.boxed]+change())
	show("string key", byText[s.text+""]+change())
	show("bytes key", byText[string(s.bytes)]+change())
	show("map literal", first(map[int]int{0: s.n}, change())[0])

	stored := map[pair]int{}
	stored[pair{s.n, 0}] = change()
	for key := range stored {
		show("stored key", key.a)
	}
	table := s.table
	s.table[s.n] = append(s.table[s.n], change())
	show("appended in a map", 2-len(table[1]))
}

func others() {
	show("name as a bound", 3-len("abc"[n:3+change()]))
	show("field as a bound", 3-len("abc"[s.n:3+change()]))
	show("sliced field", number(s.text[change():]))
	show("struct comparison", number(first(pair{s.n, 0} == pair{2, 0}, change())))
	show("variable comparison", number(first(s.pair == pair{2, 0}, change())))
	show("mixed comparison", number(first(pair{s.n, 0} == any(pair{2, 0}), change())))
	show("assertion", s.boxed.(int)+change())
	show("assertion to a pointer", *first(s.pointer.(*int), change()))
	show("assertion to a type parameter", asserted[int](s))
	show("unsafe.String", number(first(unsafe.String(&s.bytes[0], 1), change())))
	show("function", s.call(change()))
	show("function behind a call", current().call(change()))
	show("interface", s.speaker.say(change()))
	show("interface behind a call", current().speaker.say(change()))
	show("receiver behind a call", voice(current().n).say(change()))
}

type echo struct{ *voice }

func panics(f func()) (did bool) {
	defer func() { did = recover() != nil }()
	f()
	return false
}

func methodValues() {
	v := voice(1)
	plain, generic, promoted := (&v).say, bound(&v), bound(echo{&v})
	v = 2
	show("method value", plain(0))
	show("method value of a type parameter", generic(0))
	show("promoted method value of a type parameter", promoted(0))
	fmt.Println("binding nil panics:", panics(func() { bound[*voice](nil) }), panics(func() { bound[speaker](nil) }))
}

func main() {
	s = new(state)
	set(1)
	conversions()
	lookUps()
	others()
	methodValues()
}
