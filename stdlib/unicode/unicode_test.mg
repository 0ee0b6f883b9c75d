package unicode_test

import (
	"fmt"
	"strings"
	"testing"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"
)

// expect compares the printed form of some results.
func expect(t *testing.T, want string, got ...any) {
	t.Helper()
	if text := strings.TrimSuffix(fmt.Sprintln(got...), "\n"); text != want {
		t.Errorf("got %s, want %s", text, want)
	}
}

func TestPredicatesAgreeWithTables(t *testing.T) {
	for r := rune(-1); r <= unicode.MaxRune+1; r += 1 + r>>13&15 {
		for i, c := range []struct {
			is    func(rune) bool
			table *unicode.RangeTable
		}{{unicode.IsLetter, unicode.L}, {unicode.IsDigit, unicode.Nd}, {unicode.IsUpper, unicode.Lu},
			{unicode.IsPunct, unicode.P}, {unicode.IsSpace, unicode.White_Space}, {unicode.IsControl, unicode.Cc}} {
			if c.is(r) != unicode.Is(c.table, r) {
				t.Fatalf("predicate %d of %U", i, r)
			}
		}
	}
	expect(t, "true false true", unicode.In('世', unicode.Scripts["Han"]), unicode.Is(unicode.Greek, 'a'), unicode.Categories["Lu"] == unicode.Upper)
}

func TestCase(t *testing.T) {
	expect(t, "ǄǅǆĀāİ", string([]rune{unicode.ToUpper('ǆ'), unicode.ToTitle('ǆ'), unicode.ToLower('ǅ'), unicode.ToUpper('ā'), unicode.ToLower('Ā'), unicode.TurkishCase.ToUpper('i')}))
	expect(t, "107 8490 75 304 -2", unicode.SimpleFold('K'), unicode.SimpleFold('k'), unicode.SimpleFold('\u212A'), unicode.SimpleFold('İ'), unicode.SimpleFold(-2))
}

func TestEncodingsRoundTrip(t *testing.T) {
	for r := rune(0); r <= unicode.MaxRune; r += 1 + r>>12&31 {
		b := utf8.AppendRune(nil, r)
		first, size := utf8.DecodeRune(b)
		last, _ := utf8.DecodeLastRune(append([]byte{0xE2}, b...))
		wide := utf16.Decode(utf16.Encode([]rune{r}))
		if string(b) != string(r) || size != len(b) || first != last || wide[0] != first || (first == r) != utf8.ValidRune(r) || utf8.FullRune(b[:size-1]) {
			t.Fatalf("%U is % x", r, b)
		}
	}
}

func TestInvalidUTF8(t *testing.T) {
	for _, s := range []string{"\x80", "\xC0\x80", "\xE0\x9F\xBF", "\xED\xA0\x80", "\xF0\x8F\xBF\xBF", "\xF4\x90\x80\x80", "\xF8\x90\x80\x80"} {
		r, size := utf8.DecodeRuneInString(s)
		long := strings.Repeat("a", 20) + s
		expect(t, "65533 1 false true 20", r, size, utf8.ValidString(long), utf8.FullRuneInString(s[:min(2, len(s))]), utf8.RuneCountInString(long)-len(s))
	}
}
