package fmt_test

import (
	"errors"
	"fmt"
	"io"
	"math"
	"reflect"
	"strings"
	"testing"
)

type (
	level     int
	echo      struct{}
	explosive struct{}
	node      struct{ name string }
	record    struct {
		Level  level
		hidden level
		Next   *record
		Data   []byte
		Any    any
	}
)

func (l level) String() string             { return "L" + fmt.Sprint(int(l)) }
func (echo) Format(f fmt.State, verb rune) { io.WriteString(f, fmt.FormatString(f, verb)) }
func (explosive) Error() string            { panic("boom") }
func (n *node) String() string             { return n.name }
func (n *node) GoString() string           { return "node()" }

func list(operands ...any) []any { return operands }

func TestSprintf(t *testing.T) {
	sample := record{1, 2, nil, []byte("hi"), level(3)}
	for _, c := range []struct {
		format   string
		operands []any
		want     string
	}{
		{"%d|%5d|%-5d|%05d|%+d|% d|%.3d|%5.0d|", list(1, 2, 3, -4, 5, 6, 7, 0), "1|    2|3    |-0004|+5| 6|007|     |"},
		{"%b %#o %O %#x %#06X %#v", list(5, 8, 8, -255, 171, uint8(9)), "101 010 0o10 -0xff 0X0000AB 0x9"},
		{"%d %d", list(int64(math.MinInt64), uint64(math.MaxUint64)), "-9223372036854775808 18446744073709551615"},
		{"%c %q %+q %U %#U %c", list('世', '世', '世', 65, '世', -1), `世 '世' '\u4e16' U+0041 U+4E16 '世' ` + "\ufffd"},
		{"%v %v %.2f %e %08.2f %#g", list(1e6, float32(0.1), 2.675, 1234.5, -1.5, 1.0), "1e+06 0.1 2.67 1.234500e+03 -0001.50 1.00000"},
		{"%05f|%+f|% f|%v", list(math.Inf(1), math.NaN(), math.Inf(1), math.Copysign(0, -1)), " +Inf|+NaN| Inf|-0"},
		{"%v %5.1f", list(1+2i, complex64(-1i)), "(1+2i) (  0.0 -1.0i)"},
		{"%5s|%-5s|%.2s|%q|%#q|%+q", list("é", "b", "日本語", "\n", "a\\", "é"), "    é|b    |日本|\"\\n\"|`a\\`|\"\\u00e9\""},
		{"%x|% X|%# x|%s", list("hi", []byte{1, 171}, [2]byte{1, 2}, []byte("ok")), "6869|01 AB|0x01 0x02|ok"},
		{"%t %6v %T %T", list(true, nil, sample, nil), "true  <nil> fmt_test.record <nil>"},
		{"%v", list(sample), "{L1 2 <nil> [104 105] L3}"},
		{"%+v", list(&sample), "&{Level:L1 hidden:2 Next:<nil> Data:[104 105] Any:L3}"},
		{"%#v", list(record{}), "fmt_test.record{Level:0, hidden:0, Next:(*fmt_test.record)(nil), Data:[]uint8(nil), Any:interface {}(nil)}"},
		{"%#v %#v %#v", list([]byte{1}, map[string]int{"a": 1}, &node{}), `[]byte{0x1} map[string]int{"a":1} node()`},
		{"%v", list(map[[2]float64]bool{{2, 1}: true, {1, 3}: false, {math.NaN(), 0}: true}), "map[[NaN 0]:true [1 3]:false [2 1]:true]"},
		{"%d %3s %x %2d", list(level(1), level(2), level(3), []int{1, 2}), "1  L2 4c33 [ 1  2]"},
		{"%+-8.2z %#v", list(echo{}, echo{}), "%+-8.2z %#v"},
		{"%v %s", list((*node)(nil), explosive{}), "<nil> %!s(PANIC=Error method: boom)"},
		{"%v %v", list(reflect.ValueOf(sample).Field(0), reflect.ValueOf(sample).Field(1)), "L1 2"},
		{"%[2]d %[1]d %d|%*d|%-*.*f", list(1, 2, 3, 4, 5, 1, 0.25), "2 1 2|  4|0.2  "},
		{"%z %d %d", list(1, "s"), "%!z(int=1) %!d(string=s) %!d(MISSING)"},
		{"%% %w", list(io.EOF, nil, 2), "% %!w(*errors.errorString=&{EOF})%!(EXTRA <nil>, int=2)"},
		{"%*d %.*d %[9]d %", list("w", 1, -1, 2), "%!(BADWIDTH)1 %!(BADPREC)2 %!d(BADINDEX) %!(NOVERB)"},
		{"%300d", list(1), strings.Repeat(" ", 299) + "1"},
	} {
		if got := fmt.Sprintf(c.format, c.operands...); got != c.want {
			t.Errorf("%q gave\n%s, want\n%s", c.format, got, c.want)
		}
	}
}

func TestSpacesBetweenOperands(t *testing.T) {
	var out strings.Builder
	fmt.Fprint(&out, 1, 2, "a", "b", 3, nil)
	fmt.Fprintln(&out, "a", "b")
	if got := string(fmt.Append([]byte(out.String()), 4)); got != "1 2ab3 <nil>a b\n4" {
		t.Errorf("%q", got)
	}
}

func TestErrorfWraps(t *testing.T) {
	one, two := fmt.Errorf("a: %w", io.EOF), fmt.Errorf("%[2]w %[1]w %[2]w", io.EOF, io.ErrShortWrite)
	if errors.Unwrap(one) != io.EOF || errors.Unwrap(fmt.Errorf("%v", io.EOF)) != nil {
		t.Error("only %w should wrap")
	}
	if got := two.(interface{ Unwrap() []error }).Unwrap(); !reflect.DeepEqual(got, []error{io.EOF, io.ErrShortWrite}) {
		t.Error(got)
	}
}
