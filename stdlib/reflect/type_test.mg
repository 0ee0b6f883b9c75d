package reflect_test

import (
	"fmt"
	"io"
	. "reflect"
	"runtime"
	"testing"
)

type (
	base  struct{ ID, Clash int }
	other struct{ Clash, Only int }
	outer struct {
		base
		*other
		Name   string `json:"name,omitempty" escaped:"a\"b" empty:""`
		hidden int
	}
	count int
)

func (c count) String() string  { return fmt.Sprint("#", int(c)) }
func (c *count) Add(n ...count) { *c += count(len(n)) }
func (c count) private()        {}

func expect(t *testing.T, want string, got ...any) {
	t.Helper()
	if text := fmt.Sprintln(got...); text != want+"\n" {
		t.Errorf("got  %swant %s", text, want)
	}
}

func panicOf(f func()) (value any) {
	defer func() { value = recover() }()
	f()
	return nil
}

func TestDescribingTypes(t *testing.T) {
	c, p := TypeFor[count](), TypeFor[*count]()
	expect(t, "count int 64 1 2  true", c.Name(), c.Kind(), c.Bits(), c.NumMethod(), p.NumMethod(), p.Name(), p.Elem() == c)
	expect(t, "Add func(*reflect_test.count, ...reflect_test.count)", p.Method(0).Name, p.Method(0).Type)
	expect(t, "true false true", c.Implements(TypeFor[fmt.Stringer]()), c.AssignableTo(TypeFor[int]()), c.ConvertibleTo(TypeFor[string]()))
	expect(t, "true false", TypeFor[io.ReadCloser]().Implements(TypeFor[io.Reader]()), TypeFor[io.Reader]().Implements(TypeFor[io.ReadCloser]()))
	expect(t, "true false", TypeFor[chan int]().AssignableTo(TypeFor[<-chan int]()), TypeFor[<-chan int]().AssignableTo(TypeFor[chan int]()))
	expect(t, "true false true", TypeFor[int8]().OverflowInt(128), TypeFor[uint64]().OverflowUint(1<<63), TypeFor[float32]().OverflowFloat(1e39))
	expect(t, "reflect: Elem of invalid type int", panicOf(func() { TypeOf(0).Elem() }))
}

func TestFieldsFollowTheRulesOfPromotion(t *testing.T) {
	o := TypeFor[outer]()
	only, _ := o.FieldByName("Only")
	_, clashFound := o.FieldByName("Clash")
	var names []string
	for _, field := range VisibleFields(o) {
		names = append(names, field.Name)
	}
	expect(t, "[1 1] false [base ID other Only Name hidden]", only.Index, clashFound, names)
	tag := o.Field(2).Tag
	_, hasEmpty := tag.Lookup("empty")
	_, hasAbsent := tag.Lookup("absent")
	expect(t, `name,omitempty a"b true false false`, tag.Get("json"), tag.Get("escaped"), hasEmpty, hasAbsent, o.Field(3).IsExported())
}

func TestBuiltTypesAreTheCompiledOnes(t *testing.T) {
	i, s := TypeFor[int](), TypeFor[string]()
	tagged := StructOf([]StructField{{Name: "A", Type: TypeFor[int8](), Tag: "k"}, {Name: "B", Type: s}})
	for built, compiled := range map[Type]any{
		PointerTo(SliceOf(i)):               new([]int),
		ArrayOf(3, s):                       [3]string{},
		MapOf(s, i):                         map[string]int{},
		ChanOf(BothDir, ChanOf(RecvDir, i)): make(chan (<-chan int)),
		FuncOf([]Type{SliceOf(i)}, []Type{s, i}, true): func(...int) (string, int) { return "", 0 },
		tagged: struct {
			A int8 "k"
			B string
		}{},
	} {
		if built != TypeOf(compiled) {
			t.Errorf("%v is not %T", built, compiled)
		}
	}
}

func TestValuesOfBuiltTypesSurviveCollection(t *testing.T) {
	key := StructOf([]StructField{{Name: "Pad", Type: ArrayOf(70, TypeFor[int]())}, {Name: "Names", Type: ArrayOf(2, TypeFor[string]())}})
	keyFor := func(i int) Value {
		k := New(key).Elem()
		k.Field(1).Index(1).SetString(fmt.Sprint("key ", i))
		return k
	}
	m := MakeMap(MapOf(key, TypeFor[*int]()))
	for i := range 200 {
		m.SetMapIndex(keyFor(i), ValueOf(new(i)))
	}
	runtime.GC()
	for i := range 200 {
		if got := m.MapIndex(keyFor(i)); !got.IsValid() || got.Elem().Int() != int64(i) {
			t.Fatalf("entry %d is %v", i, got)
		}
	}
}
