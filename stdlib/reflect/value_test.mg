package reflect_test

import (
	"fmt"
	"maps"
	"math"
	. "reflect"
	"slices"
	"testing"
)

func TestWhatCanBeSet(t *testing.T) {
	var o outer
	v := ValueOf(&o).Elem()
	v.FieldByName("ID").SetInt(7)
	before := v.Field(2).Interface()
	v.Field(2).Set(ValueOf("x"))
	expect(t, "7 x true false false", o.ID, o.Name, before == "", v.Field(0).CanSet(), v.Field(3).CanInterface())
	expect(t, "reflect: reflect.Value.SetInt using value obtained using unexported field", panicOf(func() { v.Field(3).SetInt(1) }))
	expect(t, "reflect: reflect.Value.SetInt using unaddressable value", panicOf(func() { ValueOf(1).SetInt(1) }))
	expect(t, "reflect.Set: value of type int is not assignable to type string", panicOf(func() { v.Field(2).Set(ValueOf(1)) }))
	expect(t, "reflect: call of reflect.Value.Int on zero Value", panicOf(func() { Value{}.Int() }))

	var stringer fmt.Stringer
	ValueOf(&stringer).Elem().Set(ValueOf(count(3)))
	expect(t, "#3", stringer)
	expect(t, "false true true", v.IsZero(), ValueOf(outer{}).IsZero(), ValueOf(math.Copysign(0, -1)).IsZero())
}

func TestAStructOfOnePointer(t *testing.T) {
	n := 5
	v := ValueOf(struct{ P [1]*int }{[1]*int{&n}})
	v.Field(0).Index(0).Elem().SetInt(6)
	variable := New(v.Type()).Elem()
	variable.Set(v)
	expect(t, "6 true", n, variable.Interface() == v.Interface())
}

func TestSlicesAndMaps(t *testing.T) {
	s := AppendSlice(Append(Zero(TypeFor[[]int]()), ValueOf(1), ValueOf(2)), ValueOf([]int{3, 4}))
	Swapper(s.Interface())(0, 3)
	expect(t, "[4 2 3 1] [2 3] 2 bc", s, s.Slice(1, 3), s.Slice3(1, 2, 3).Cap(), ValueOf("abc").Slice(1, 3))
	var array [2]byte
	expect(t, "2 [97 98]", Copy(ValueOf(&array).Elem(), ValueOf("abc")), array[:])

	m := ValueOf(map[any]string{1: "a", 2: "b"})
	m.SetMapIndex(ValueOf(1), Value{})
	m.SetMapIndex(ValueOf("k"), ValueOf("c"))
	seen := map[string]any{}
	for key, elem := range m.Seq2() {
		seen[elem.String()] = key.Interface()
	}
	expect(t, "map[b:2 c:k] false", seen, m.MapIndex(ValueOf(1)).IsValid())
}

func TestConvert(t *testing.T) {
	convert := func(from, to any) any { return ValueOf(from).Convert(TypeOf(to)).Interface() }
	expect(t, "44 -1 #2 A [104 105] [1 2]", convert(300, uint8(0)), convert(-1.5, 0), convert(2, count(0)), convert(65, ""),
		convert("hi", []byte{}), convert([]int{1, 2, 3}, [2]int{}))
	expect(t, "false false", ValueOf([]int{1}).CanConvert(TypeFor[[2]int]()), ValueOf("1").CanConvert(TypeFor[int]()))
}

func TestDeepEqual(t *testing.T) {
	type ring struct {
		next  *ring
		value int
	}
	makeRing := func(last int) *ring {
		end := &ring{value: last}
		first := end
		for range 100 {
			first = &ring{next: first}
		}
		end.next = first
		return first
	}
	nested := func(x any) any { return map[string][]any{"k": {&outer{hidden: 1}, x}} }
	expect(t, "true true true", DeepEqual(makeRing(1), makeRing(1)), DeepEqual(nested(1), nested(1)), DeepEqual(nil, nil))
	for _, pair := range [][2]any{
		{makeRing(1), makeRing(2)}, {nested(1), nested(int8(1))}, {[]int(nil), []int{}}, {math.NaN(), math.NaN()},
		{makeRing, makeRing}, {map[int]int{1: 0}, map[int]int{2: 0}}, {[]byte("ab"), []byte("ac")},
	} {
		if DeepEqual(pair[0], pair[1]) {
			t.Errorf("two different %T are equal", pair[0])
		}
	}
}

// Each signature takes another path through the calling convention, once into compiled code and once out of it.
func TestCallAndMakeFunc(t *testing.T) {
	type mixed struct {
		A int8
		F float32
		S string
		B bool
	}
	type large [20]string
	type floats = [11]float64
	for _, c := range []struct {
		function  any
		arguments []any
	}{
		{func(a int8, b uint16, c bool, d float32) (int8, uint16, bool, float32) { return a, b, c, d }, []any{int8(-1), uint16(2), true, float32(1.5)}},
		{func(m mixed, s []int, c complex64) (mixed, []int, complex64) { return m, s, c }, []any{mixed{-1, 2, "s", true}, []int{1}, complex64(1i)}},
		{func(l large, p *int) (large, *int) { return l, p }, []any{large{19: "z"}, new(3)}},
		{func(a, b, c []byte) (_, _, _ []byte) { return a, b, c }, []any{[]byte{1}, []byte{2}, []byte{3}}},
		{func(f floats, e struct{}, n int) (floats, struct{}, int) { return f, e, n }, []any{floats{1, 10: 2}, struct{}{}, 3}},
		{func(s fmt.Stringer, a any) (fmt.Stringer, any) { return s, a }, []any{count(1), "boxed"}},
	} {
		var in []Value
		for _, argument := range c.arguments {
			in = append(in, ValueOf(argument))
		}
		compiled := ValueOf(c.function)
		for i, result := range MakeFunc(compiled.Type(), compiled.Call).Call(in) {
			if !DeepEqual(result.Interface(), c.arguments[i]) {
				t.Errorf("%T: result %d is %v", c.function, i, result)
			}
		}
	}
	var swap func(string, float64) (float64, string)
	ValueOf(&swap).Elem().Set(MakeFunc(TypeOf(swap), func(in []Value) []Value { return []Value{in[1], in[0]} }))
	f, s := swap("s", 0.5)
	expect(t, "0.5 s", f, s)
	expect(t, "reflect: Call using int as type string", panicOf(func() { ValueOf(swap).Call([]Value{ValueOf(1), ValueOf(1)}) }))
}

func TestMethods(t *testing.T) {
	c := count(1)
	add := ValueOf(&c).MethodByName("Add")
	add.Call([]Value{ValueOf(c), ValueOf(c)})
	add.Interface().(func(...count))(0)
	var stringer fmt.Stringer = c
	expect(t, "#4 #4 #5", c, ValueOf(&stringer).Elem().Method(0).Call(nil)[0], TypeOf(c).Method(0).Func.Call([]Value{ValueOf(c + 1)})[0])
}

type guard struct{}

func (guard) Catch() { recover() }

func TestDeferredReflectedFunctionsCanRecover(t *testing.T) {
	made := MakeFunc(TypeFor[func()](), func([]Value) []Value { recover(); return nil })
	for _, catch := range []Value{made, ValueOf(guard{}).Method(0)} {
		expect(t, "<nil>", panicOf(func() {
			defer catch.Interface().(func())()
			panic("boom")
		}))
	}
}

func TestChannels(t *testing.T) {
	c, idle := MakeChan(TypeFor[chan string](), 1), ValueOf(make(chan int))
	expect(t, "true false", c.TrySend(ValueOf("a")), c.TrySend(ValueOf("b")))
	cases := []SelectCase{{Dir: SelectSend, Chan: idle, Send: ValueOf(1)}, {Dir: SelectDefault}, {Dir: SelectRecv, Chan: c}}
	chosen, value, ok := Select(cases)
	fallback, _, _ := Select(cases)
	expect(t, "2 a true 1", chosen, value, ok, fallback)
	go func() {
		c.Send(ValueOf("c"))
		c.Send(ValueOf("d"))
		c.Close()
	}()
	expect(t, "[c d]", fmt.Sprintf("%s", slices.Collect(c.Seq())))
}

func TestRangingOverFunctionsAndIntegers(t *testing.T) {
	sum := int64(0)
	for _, over := range []any{count(4), maps.Keys(map[int]bool{10: true}), "éa"} {
		for n := range ValueOf(over).Seq() {
			sum += n.Int()
		}
	}
	expect(t, "18", sum)
}
