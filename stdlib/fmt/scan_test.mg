package fmt_test

import (
	"fmt"
	"io"
	"reflect"
	"strings"
	"testing"
	"unicode"
)

type letters string

func (l *letters) Scan(state fmt.ScanState, verb rune) error {
	token, err := state.Token(true, unicode.IsLetter)
	*l = letters(string(verb) + ":" + string(token))
	return err
}

func TestSscanf(t *testing.T) {
	for _, c := range []struct {
		input, format string
		want          []any
		err           string
	}{
		{"-12 ff 0b11 0_7", "%d %x %v %v", list(-12, uint8(255), 3, 7), ""},
		{"12345", "%2d%3s", list(12, "345"), ""},
		{"a é", "%c %c", list('a', 'é'), ""},
		{"1.5e2,3p2,(1-2i)", "%f,%b,%v", list(150.0, float32(12), 1-2i), ""},
		{"\"a\\tb\" 6869 TRUE", "%q %x %t", list("a\tb", []byte("hi"), true), ""},
		{"1 \r\n 2%", "%d\n%d%%", list(1, 2), ""},
		{" abc1", "%z%d", list(letters("z:abc"), 1), ""},
		{"1\n2", "%d %d", list(1, 0), "newline in input does not match format"},
		{"x", "%d", list(0), "expected integer"},
		{"300", "%d", list(int8(0)), "integer overflow on token 300"},
		{"1;2", "%d,%d", list(1, 0), "input does not match format"},
		{"", "%s", list(""), "EOF"},
		{"1", "%d", list(1, 0), "too many operands"},
	} {
		var pointers, got []any
		for _, value := range c.want {
			pointers = append(pointers, reflect.New(reflect.TypeOf(value)).Interface())
		}
		message := ""
		if _, err := fmt.Sscanf(c.input, c.format, pointers...); err != nil {
			message = err.Error()
		}
		for _, pointer := range pointers {
			got = append(got, reflect.ValueOf(pointer).Elem().Interface())
		}
		if !reflect.DeepEqual(got, c.want) || message != c.err {
			t.Errorf("%q by %q gave %v, %q; want %v, %q", c.input, c.format, got, message, c.want, c.err)
		}
	}
}

func TestOnlyScanCrossesLines(t *testing.T) {
	var a, b int
	if n, err := fmt.Sscan("1\n2", &a, &b); n != 2 || err != nil || b != 2 {
		t.Error(n, err, b)
	}
	if n, err := fmt.Sscanln("1\n2", &a, &b); n != 1 || fmt.Sprint(err) != "unexpected newline" {
		t.Error(n, err)
	}
}

func TestPlainReadersLoseOnlyOneCharacter(t *testing.T) {
	input := strings.NewReader("12\nrest")
	var n int
	fmt.Fscan(struct{ io.Reader }{input}, &n)
	if rest, _ := io.ReadAll(input); n != 12 || string(rest) != "rest" {
		t.Errorf("%d, %q", n, rest)
	}
}
