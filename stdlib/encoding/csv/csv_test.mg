package csv_test

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"slices"
	"strings"
	"testing"
)

// expect compares the printed form of some results.
func expect(t *testing.T, want string, got ...any) {
	t.Helper()
	if text := strings.TrimSuffix(fmt.Sprintln(got...), "\n"); text != want {
		t.Errorf("got %s, want %s", text, want)
	}
}

func TestRoundTrip(t *testing.T) {
	records := [][]string{{"a,b", "", `say "hi"`}, {" x", "two\nlines", strings.Repeat("long", 3000)}}
	var text bytes.Buffer
	w := csv.NewWriter(&text)
	w.UseCRLF = true
	w.WriteAll(records)
	expect(t, "\"a,b\",,\"say \"\"hi\"\"\"\r\n\" x\"", text.String()[:25])
	back, err := csv.NewReader(&text).ReadAll()
	expect(t, "true <nil>", slices.EqualFunc(back, records, slices.Equal), err)
}

func TestOptionsAndMistakes(t *testing.T) {
	r := csv.NewReader(strings.NewReader("#note\n\na;  \"b\"c\";d\"e"))
	r.Comma, r.Comment, r.LazyQuotes, r.TrimLeadingSpace = ';', '#', true, true
	record, err := r.Read()
	line, column := r.FieldPos(1)
	expect(t, `[a b"c d"e] <nil> 3 5`, record, err, line, column)
	for text, want := range map[string]string{
		"a,b\nc":    "record on line 2: wrong number of fields",
		`a,b"`:      `parse error on line 1, column 4: bare " in non-quoted-field`,
		"\"a\nb\"c": `record on line 1; parse error on line 2, column 2: extraneous or missing " in quoted-field`,
	} {
		_, err := csv.NewReader(strings.NewReader(text)).ReadAll()
		expect(t, want, err)
	}
}
